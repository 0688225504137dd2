extension RiskEngine {
    /// Dates a payee by the events of these kinds that still stand, if it was new at this decision. Otherwise a payout
    /// that never happened, or was fraud, would make its payee a known one.
    func redatePayee(of decision: RiskDecision, by kinds: [RiskEvent.Kind]) async throws {
        guard let account = decision.record.account, let digest = decision.payee.own else { return }
        let payee = RiskSubject.payee(digest)
        let start = decision.record.time.adding(seconds: -86_400)
        guard try await store.records(of: [payee]).allSatisfy({ $0.firstSeenAt > start }) else { return }

        let queries = (kinds + [.confirmedFraud]).map {
            RiskEventQuery(
                .subject(.account(account)), kind: $0.rawValue, from: start, limit: SubjectHistory.mostEventsRead)
        }
        let events = try await ledger.events(matching: queries, at: now)
        let frauds = Set(events.last?.compactMap(\.decision) ?? [])
        let standing = events.joined().filter {
            $0.payee == payee && $0.pendingFor == nil && $0.decision.map(frauds.contains) != true
        }
        try await ledger.removeRecord(of: payee)
        guard let earliest = standing.map(\.time).min() else { return }
        try await store.append(nil, subjects: [sighting(of: payee, by: account, at: earliest)], link: nil)
    }
}
