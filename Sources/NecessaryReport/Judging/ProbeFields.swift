import NecessaryCore

/// One probe's answer, read in one pass against the probe's rule.
struct ProbeFields: Sendable {
    let probe: ProbeName
    let platform: PhonePlatform
    /// The probe's rule. It is `nil` for a probe that the contract does not know, whose members are therefore never
    /// checked.
    let rule: ProbeRule?
    let members: JSONView
    private(set) var status: ProbeStatus?
    private(set) var unread: JSONView?
    /// Whether it has a field that its rule does not name.
    private(set) var hasOtherFields: Bool = false
    /// A bit for each place in the rule whose field it has. No rule has more than 64.
    private var present: UInt64 = 0

    /// Adds to `faults` each way in which the answer breaks the rule. If there is any, the report must be refused.
    init(
        _ answer: JSONView, to probe: ProbeName, on platform: PhonePlatform, under rule: ProbeRule,
        faults: inout [ContractFinding]
    ) {
        self.probe = probe
        self.platform = platform
        self.rule = rule
        members = answer
        guard let fields = answer.members else {
            faults.append(finding(.wrongType, nil, "is not an object"))
            return
        }
        let first = faults.count
        for field in fields {
            guard let place = rule.place(of: field) else {
                hasOtherFields = true
                continue
            }
            present |= 1 << place
            if place == ProbeRule.placeOfStatus { status = ProbeStatus(field) }
            if place == ProbeRule.placeOfUnread { unread = field }
            if let fault = rule.fields[place].shape.fault(in: field) {
                faults.append(fault.finding(probe: probe, field: field.name))
            }
        }
        if !has(place: ProbeRule.placeOfStatus) {
            faults.insert(finding(.memberMissing, "status", "is missing"), at: first)
        }
    }

    /// The answer to a probe that the contract does not know.
    init(_ answer: JSONView, toUnknown probe: ProbeName, on platform: PhonePlatform) {
        self.probe = probe
        self.platform = platform
        rule = nil
        members = answer
        status = answer["status"].flatMap(ProbeStatus.init)
        unread = answer["unread"]
    }

    func has(place: Int) -> Bool { present >> place & 1 == 1 }

    func count(_ field: String) -> Int64? { members[field]?.integer }

    func flag(_ field: String) -> Bool? { members[field]?.bool }

    func finding(_ code: ContractFinding.Code, _ field: String?, _ detail: String) -> ContractFinding {
        ContractFinding(code, probe: probe, field: field, detail)
    }
}

extension ProbeStatus {
    fileprivate init?(_ field: JSONView) {
        guard let status = Self.allCases.first(where: { field.isString($0.rawValue) }) else { return nil }
        self = status
    }
}

/// A probe with its gaps and contradictions, which are worked out once and asked for often.
final class JudgedProbe: Sendable {
    let fields: ProbeFields
    let gaps: [ContractFinding]
    let contradictions: [ContractFinding]
    let isWhole: Bool

    init(_ fields: ProbeFields) {
        self.fields = fields
        gaps = fields.gaps
        contradictions = fields.contradictions
        isWhole = gaps.isEmpty && contradictions.isEmpty && fields.flag("truncated") != true
    }
}
