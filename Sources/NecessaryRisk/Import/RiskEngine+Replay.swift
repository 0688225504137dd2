extension RiskEngine {
    /// The evidence on an action of the past. It is the same as for a decision, and nothing is held or counted.
    ///
    /// Only with `isKept` is the decision stored, so that its outcome can be fed back.
    package func evidence(onPast event: RiskEvent, by context: RiskContext, isKept: Bool) async throws
        -> (evidence: RiskEvidence, id: DecisionID?)
    {
        guard isKept else {
            let gathered = try await gather(for: record(of: event, by: context), by: context)
            return (gathered.evidence, nil)
        }
        let stored = try await rule(on: Question(event, by: context, enforcing: .nothing)).stored
        return (stored.evidence, stored.id)
    }
}
