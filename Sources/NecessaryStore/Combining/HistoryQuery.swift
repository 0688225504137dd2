import NecessaryCore

/// What a risk decision reads first. Each part holds the arguments of the store's method of that name.
package struct HistoryQuery: Sendable {
    package let notes: [RiskSubject]
    package let events: (queries: [RiskEventQuery], now: Timestamp)
    package let links: (subjects: [RiskSubject], limit: Int)
    package let records: [RiskSubject]
    package let holds: (account: AccountID?, requests: [Bytes32])?

    package init(
        notes: [RiskSubject], events: (queries: [RiskEventQuery], now: Timestamp),
        links: (subjects: [RiskSubject], limit: Int), records: [RiskSubject],
        holds: (account: AccountID?, requests: [Bytes32])?
    ) {
        self.notes = notes
        self.events = events
        self.links = links
        self.records = records
        self.holds = holds
    }
}

/// The answer to a ``HistoryQuery``. Each part is what the store's method of that name gives.
package struct HistoryRecords: Equatable, Sendable {
    package var notes: [RiskNote] = []
    package var events: [[RiskEventRecord]] = []
    package var links: [[RiskLinkRecord]] = []
    package var records: [RiskSubjectRecord] = []
    package var holds: [RiskDecisionRecord] = []

    package init() {}

    /// Reads them with a call for each part.
    package init(for query: HistoryQuery, from history: any RiskHistoryStore, _ ledger: any RiskLedgerStore)
        async throws
    {
        // The notes hold the turns, and are read first so that whatever is allowed later shows when those are taken.
        notes = try await ledger.notes(on: query.notes)
        events = try await ledger.events(matching: query.events.queries, at: query.events.now)
        links = try await history.links(of: query.links.subjects, limit: query.links.limit)
        records = try await history.records(of: query.records)
        if let wanted = query.holds { holds = try await ledger.holds(of: wanted.account, orFor: wanted.requests) }
    }
}
