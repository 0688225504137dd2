import NecessaryCore
import NecessaryStore

extension SQLStore: RiskLedgerStore {
    public func events(matching queries: [RiskEventQuery], at now: Timestamp) async throws -> [[RiskEventRecord]] {
        try await database.rows(.events(matching: queries, at: now)).grouped(inLists: queries.count)
    }

    public func removeEvents(of decision: DecisionID, kind: String) async throws {
        try await database.write("DELETE FROM \(table: "risk_events") WHERE decision = \(decision) AND kind = \(kind)")
    }

    public func removeRecord(of subject: RiskSubject) async throws {
        try await database.write("DELETE FROM \(table: "risk_subjects") WHERE \(sql: subject.matches)")
    }

    public func withdrawApprovals(of account: AccountID, from time: Timestamp) async throws {
        try await database.write(
            "UPDATE \(table: "risk_links") SET approved_at = NULL WHERE account = \(account) AND approved_at >= \(time)"
        )
    }

    public func holds(of account: AccountID?, orFor requests: [Bytes32]) async throws -> [RiskDecisionRecord] {
        try await database.rows(.holds(of: account, orFor: requests))
    }

    public func waitingDecisions(after last: DecisionID, limit: Int) async throws -> [RiskDecisionRecord] {
        let start: SQL = "coalesce((SELECT sequence FROM \(table: "risk_decisions") WHERE id = \(last)), 0)"
        return try await decisions(
            where: "review = 'waiting' AND sequence > \(sql: start) ORDER BY sequence LIMIT \(max(limit, 0))"
        ).map(\.decision)
    }

    public func positionOfDecisions(from time: Timestamp) async throws -> Int64 {
        let newest: SQL = "SELECT coalesce(max(sequence), 0) FROM \(table: "risk_decisions")"
        var position: Int64 = try await database.row(newest) { try $0.next() } ?? 0
        // Clocks differ, so the earliest in time need not have been stored first.
        var last = (time: time, sequence: Int64.min)
        while true {
            let page: [(Timestamp, Int64)] = try await database.rows(
                """
                SELECT time, sequence FROM \(table: "risk_decisions")
                WHERE (time, sequence) > (\(last.time), \(last.sequence)) ORDER BY time, sequence LIMIT 5000
                """
            ) { try ($0.next(), $0.next()) }
            guard let end = page.last else { return position }
            position = page.reduce(position) { min($0, $1.1 - 1) }
            last = end
        }
    }

    public func notes(on subjects: [RiskSubject]) async throws -> [RiskNote] {
        try await database.rows(.notes(on: subjects))
    }

    public func notes(from source: Bytes32) async throws -> [RiskNote] {
        try await database.rows(
            "SELECT \(sql: RiskNote.columns) FROM \(table: "risk_notes") WHERE source = \(source) AND source <> ''",
            RiskNote.init)
    }

    public func insert(_ note: RiskNote) async throws -> Bool {
        try await database.write("\(sql: RiskNote.insert) VALUES \(sql: note.row) ON CONFLICT DO NOTHING RETURNING 1")
    }

    public func remove(_ note: RiskNote) async throws {
        try await database.write("DELETE FROM \(table: "risk_notes") WHERE \(sql: note.matches)")
    }

    public func add(subjects: [RiskSubjectRecord], links: [RiskLinkRecord], notes: [RiskNote]) async throws {
        let linking = links.map(\.row).inserts {
            "\(sql: RiskLinkRecord.insert) VALUES \(sql: $0) ON CONFLICT DO NOTHING"
        }
        let noting = notes.map(\.row).inserts { values in
            """
            \(sql: RiskNote.insert) VALUES \(sql: values) ON CONFLICT (\(sql: RiskNote.key))
            DO UPDATE SET value = excluded.value, owner = excluded.owner, keep_until = excluded.keep_until
            """
        }
        let statements = subjects.upserts + linking + noting
        if !statements.isEmpty { try await database.write(statements) }
    }

    public func sweepRiskNotes(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("risk_notes", before: time), limit: limit)
    }
}
