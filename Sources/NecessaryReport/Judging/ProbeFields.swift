import NecessaryCore

/// One probe's members in a well-formed report, as the rules of judging read them.
struct ProbeFields: Sendable {
    let probe: ProbeName
    let platform: PhonePlatform
    let members: JSONObject

    init(_ probe: ProbeName, on platform: PhonePlatform, members: JSONObject) {
        self.probe = probe
        self.platform = platform
        self.members = members
    }

    /// `nil` for a probe that the contract does not know, whose members were therefore never checked.
    var rule: ProbeRule? { ReportContract.probes(on: platform)[probe] }
    var status: ProbeStatus? { members["status"]?.string.flatMap(ProbeStatus.init) }
    var unread: JSONObject { members["unread"]?.object ?? [:] }

    func count(_ field: String) -> Int64? { members[field]?.integer }
    func flag(_ field: String) -> Bool? { members[field]?.bool }

    func finding(_ code: ContractFinding.Code, _ field: String?, _ detail: String) -> ContractFinding {
        ContractFinding(code, probe: probe, field: field, detail)
    }
}
