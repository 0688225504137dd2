/// The ledger of a store that has only the first release's methods. It keeps no note and no pending event.
struct PlainLedger: RiskLedgerStore {
    let store: any RiskStore

    func events(matching queries: [RiskEventQuery], at now: Timestamp) async throws -> [[RiskEventRecord]] {
        let subjects = queries.compactMap { query -> RiskSubject? in
            if case .subject(let subject) = query.scope { subject } else { nil }
        }
        let latest = Dictionary(
            zip(subjects.map(RiskEventQuery.Scope.subject), try await store.events(of: subjects, limit: 100))
        ) { first, _ in first }
        return queries.map { query in
            let events = latest[query.scope, default: []].filter {
                (query.kind == nil || query.kind == $0.kind) && query.times.contains($0.time) && now <= $0.keepUntil
            }
            return Dictionary(grouping: events, by: \.kind).values.flatMap { $0.prefix(query.limit) }
        }
    }

    func insert(
        _ decision: RiskDecisionRecord, allowing event: RiskEventRecord?, taking turns: [RiskNote], next: Int64
    ) async throws -> Bool {
        try await store.insert(decision)
    }

    func settle(_ event: RiskEventRecord, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        // Confirmed fraud is not stored, since this ledger could never take it back.
        guard event.kind != RiskEvent.Kind.confirmedFraud.rawValue else { return }
        try await store.append(event, subjects: subjects, link: link)
    }

    func holds(of account: AccountID?, orFor requests: [Bytes32]) async throws -> [RiskDecisionRecord] {
        var holds: [RiskDecisionRecord] = []
        for request in requests {
            if let hold = try await store.heldDecision(forRequest: request) { holds.append(hold) }
        }
        return holds
    }

    func waitingDecisions(after last: DecisionID, limit: Int) async throws -> [RiskDecisionRecord] {
        let waiting = try await store.waitingDecisions(limit: Int(Int32.max))
        let start = waiting.firstIndex { $0.id == last }.map { $0 + 1 } ?? 0
        return Array(waiting[start...].prefix(max(limit, 0)))
    }

    func add(subjects: [RiskSubjectRecord], links: [RiskLinkRecord], notes: [RiskNote]) async throws {
        for subject in subjects { try await store.append(nil, subjects: [subject], link: nil) }
        for link in links {
            // A link that is held is skipped, since `append` would start an ended one afresh.
            let held = try await store.everyLink(of: .account(link.account))
            guard !held.contains(where: { $0.installation == link.installation }) else { continue }
            try await store.append(nil, subjects: [], link: link)
        }
    }

    func positionOfDecisions(from time: Timestamp) -> Int64 { 0 }
    func removeEvents(of decision: DecisionID, kind: String) {}
    func removeRecord(of subject: RiskSubject) {}
    func withdrawApprovals(of account: AccountID, from time: Timestamp) {}
    func notes(on subjects: [RiskSubject]) -> [RiskNote] { [] }
    func notes(from source: Bytes32) -> [RiskNote] { [] }
    func insert(_ note: RiskNote) -> Bool { true }
    func remove(_ note: RiskNote) {}
    func sweepRiskNotes(before time: Timestamp, limit: Int) -> Int { 0 }
}
