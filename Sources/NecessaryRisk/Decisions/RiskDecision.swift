/// A decision, with all that it rested on.
public struct RiskDecision: Sendable {
    public let record: RiskDecisionRecord
    public let evidence: RiskEvidence
    public let results: [RuleResult]
    /// False if the request was only observed, so that ``response`` is what it would have been answered.
    public let isEnforced: Bool

    public var id: DecisionID { record.id }
    /// The strictest answer of the rules that are enforced.
    public var response: RiskResponse { record.response }

    init(_ record: RiskDecisionRecord, evidence: RiskEvidence, results: [RuleResult], isEnforced: Bool) {
        self.record = record
        self.evidence = evidence
        self.results = results
        self.isEnforced = isEnforced
    }

    init(_ record: RiskDecisionRecord) throws {
        guard let grounds = try? JSONValue(parsing: Array(record.grounds.utf8)),
            let evidence = grounds["evidence"].flatMap(RiskEvidence.init(json:))
        else { throw CouldNotCheck(.storeFailed, "the grounds of decision \(record.id) cannot be read") }
        self.init(
            record, evidence: evidence, results: grounds["rules"]?.array?.compactMap(RuleResult.init(json:)) ?? [],
            isEnforced: grounds["observed"] != true)
    }

    static func grounds(_ evidence: RiskEvidence, _ results: [RuleResult], isEnforced: Bool) -> String {
        var json: JSONValue = ["evidence": evidence.json, "rules": .array(results.map(\.json))]
        if !isEnforced { json["observed"] = true }
        return String(decoding: json.serialized(), as: UTF8.self)
    }
}
