import NecessaryCore

/// One probe's members in a well-formed report, as the rules of judging read them.
struct ProbeFields: Sendable {
    let probe: ProbeName
    let platform: PhonePlatform
    let members: JSONObject
    let status: ProbeStatus?
    let unread: JSONObject

    init(_ probe: ProbeName, on platform: PhonePlatform, members: JSONObject) {
        self.probe = probe
        self.platform = platform
        self.members = members
        status = members["status"]?.string.flatMap(ProbeStatus.init)
        unread = members["unread"]?.object ?? [:]
    }

    /// `nil` for a probe that the contract does not know, whose members were therefore never checked.
    var rule: ProbeRule? { ReportContract.probes(on: platform)[probe] }

    func count(_ field: String) -> Int64? { members[field]?.integer }
    func flag(_ field: String) -> Bool? { members[field]?.bool }

    func finding(_ code: ContractFinding.Code, _ field: String?, _ detail: String) -> ContractFinding {
        ContractFinding(code, probe: probe, field: field, detail)
    }
}

/// A probe with its gaps and contradictions, which are worked out once and asked for often.
final class JudgedProbe: Sendable {
    let fields: ProbeFields
    let gaps: [ContractFinding]
    let contradictions: [ContractFinding]
    let isWhole: Bool

    init(_ probe: ProbeName, on platform: PhonePlatform, answer: JSONValue) {
        fields = ProbeFields(probe, on: platform, members: answer.object ?? [:])
        (gaps, contradictions) = (fields.gaps, fields.contradictions)
        isWhole = gaps.isEmpty && contradictions.isEmpty && fields.flag("truncated") != true
    }
}
