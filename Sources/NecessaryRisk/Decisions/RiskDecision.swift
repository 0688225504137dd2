/// A decision, with all that it rested on.
public struct RiskDecision: Sendable {
    /// The decision as it is stored, with its account, installation, review and outcome.
    public let record: RiskDecisionRecord
    /// What the rules knew when they decided.
    public let evidence: RiskEvidence
    /// What each rule made of the evidence, whether or not it was enforced.
    public let results: [RuleResult]
    /// Whether the answer was acted on. If not, ``response`` is what the request would have been answered.
    public let isEnforced: Bool

    /// The action's payee, as its account and as every account has it.
    let payee: PayeeDigests

    /// Whether it was blocked because its account was frozen.
    package var wasFrozen: Bool { (try? JSONValue(parsing: Array(record.grounds.utf8)))?["frozen"] == true }

    /// The ID by which the decision is reviewed, given back or given its outcome.
    public var id: DecisionID { record.id }
    /// The answer: the strictest of the rules that are enforced, unless a review or a freeze has changed it.
    public var response: RiskResponse { record.response }

    init(
        _ record: RiskDecisionRecord, evidence: RiskEvidence, results: [RuleResult], isEnforced: Bool,
        payee: PayeeDigests
    ) {
        self.record = record
        self.payee = payee
        self.evidence = evidence
        self.results = results
        self.isEnforced = isEnforced
    }

    package init(_ record: RiskDecisionRecord) throws {
        guard let grounds = try? JSONValue(parsing: Array(record.grounds.utf8)),
            let evidence = grounds["evidence"].flatMap(RiskEvidence.init(json:))
        else { throw CouldNotCheck(.storeFailed, "the grounds of decision \(record.id) cannot be read") }
        self.init(
            record, evidence: evidence, results: grounds["rules"]?.array?.compactMap(RuleResult.init(json:)) ?? [],
            isEnforced: grounds["observed"] != true,
            payee: PayeeDigests(
                own: grounds["payee"]?.string.flatMap(Bytes32.init(hex:)),
                shared: grounds["shared_payee"]?.string.flatMap(Bytes32.init(hex:))))
    }

    static func grounds(
        _ evidence: RiskEvidence, _ results: [RuleResult], isEnforced: Bool, isFrozen: Bool, payee: PayeeDigests
    ) -> String {
        var json: JSONValue = ["evidence": evidence.json, "rules": .array(results.map(\.json))]
        json["payee"] = payee.own.map { .string($0.hex) }
        json["shared_payee"] = payee.shared.map { .string($0.hex) }
        if !isEnforced { json["observed"] = true }
        if isFrozen { json["frozen"] = true }
        return String(decoding: json.serialized(), as: UTF8.self)
    }
}

struct PayeeDigests: Sendable {
    var own: Bytes32?
    var shared: Bytes32?
}
