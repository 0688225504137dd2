// These are what a gate's operators see and change of rejections.
extension RiskEngine {
    /// Rejects what a thief has waiting. Returns false if it was not waiting.
    ///
    /// A payee that the account knew a week before he came is the owner's own, so it stays open to her.
    package func rejectThiefs(_ hold: RiskDecisionRecord, by reviewer: String) async throws -> Bool {
        let evidence = try RiskDecision(hold).evidence.exact
        let knownBefore = (evidence.payeeAgeSeconds ?? 0) - evidence.linkAgeSeconds
        guard knownBefore >= 7 * 86_400 else { return try await reject(hold.id, by: reviewer) }
        return try await store.advanceReview(
            of: hold.id, from: .waiting, to: .rejected, noting: ReviewNote(reviewer: reviewer, time: now))
    }

    /// Whether the account's actions with this decision's payee are refused or held for a rejection.
    package func isPayeeRejected(in decision: RiskDecision) async throws -> Bool {
        try await !rejections(ofPayeeIn: decision).isEmpty
    }

    /// Forgets each rejection of this decision's payee for its account. Returns false if there was none.
    package func liftRejections(ofPayeeIn decision: RiskDecision) async throws -> Bool {
        let notes = try await rejections(ofPayeeIn: decision)
        for note in notes { try await ledger.remove(note) }
        return !notes.isEmpty
    }

    private func rejections(ofPayeeIn decision: RiskDecision) async throws -> [RiskNote] {
        guard let payee = decision.payee.own.map(RiskSubject.payee) else { return [] }
        return try await ledger.notes(on: [payee]).all(.rejection, on: payee).filter { now <= $0.keepUntil }
    }
}
