import NecessaryCore
import NecessaryStore

// The protocol documents these.
extension SQLStore: RiskLedgerStore {
    public func events(matching queries: [RiskEventQuery], at now: Timestamp) async throws -> [[RiskEventRecord]] {
        var events = [[RiskEventRecord]](repeating: [], count: queries.count)
        guard !queries.isEmpty else { return events }
        let selects = queries.enumerated().map { index, query -> SQL in
            "SELECT \(index) AS query, \(sql: RiskEventRecord.columns), sequence FROM (\(sql: query.select(at: now))) AS part"
        }
        let sql: SQL = "\(sql: selects.joined(by: " UNION ALL ")) ORDER BY kind, time DESC, sequence DESC"
        _ = try await database.rows(sql) { row in
            let index = try row.next { (index: Int) in queries.indices.contains(index) ? index : nil }
            events[index].append(try RiskEventRecord(&row))
        }
        return events
    }

    public func insert(
        _ decision: RiskDecisionRecord, allowing event: RiskEventRecord?, taking turns: [RiskNote], next: Int64
    ) async throws -> Bool {
        var statements: [SQL] = []
        var hasTurns: SQL = "1 = 1"
        if !turns.isEmpty {
            // In one order, so that two of these cannot deadlock.
            let taken = turns.sorted { $0.subject.stored < $1.subject.stored }.map { turn in
                var turn = turn
                turn.value = next
                return turn
            }
            let isUnchanged = turns.map { turn -> SQL in
                "(n.kind = \(turn.subject.stored.kind) AND n.subject = \(turn.subject.stored.name) AND n.value = \(turn.value))"
            }
            statements.append(
                """
                \(sql: RiskNote.insert) VALUES \(sql: taken.map(\.row).joined(by: ", ")) ON CONFLICT (\(sql: RiskNote.key))
                DO UPDATE SET value = excluded.value, keep_until = excluded.keep_until WHERE \(sql: isUnchanged.joined(by: " OR "))
                """)
            hasTurns = turns.map { turn -> SQL in
                "EXISTS (SELECT 1 FROM \(table: "risk_notes") WHERE \(sql: turn.matches) AND value = \(next))"
            }.joined(by: " AND ")
        }
        guard let event else {
            return try await database.write(statements + ["\(sql: decision.insert(if: hasTurns)) RETURNING 1"])
        }
        let pending: SQL = """
            \(sql: RiskEventRecord.insert) SELECT \(sql: event.values) FROM \(table: "risk_decisions") WHERE id = \(decision.id)
            ON CONFLICT (account, pending_for) WHERE pending_for IS NOT NULL
            DO UPDATE SET time = excluded.time, keep_until = excluded.keep_until, decision = excluded.decision RETURNING 1
            """
        return try await database.write(statements + [decision.insert(if: hasTurns), pending])
    }

    public func settle(_ event: RiskEventRecord, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        let same: SQL = "\(postgres: "IS NOT DISTINCT FROM", sqlite: "IS")"
        // One that is locked is being settled by a like action, which leaves the next for this one.
        let update: SQL = """
            UPDATE \(table: "risk_events") SET pending_for = NULL, keep_until = \(event.keepUntil) WHERE sequence = (
              SELECT sequence FROM \(table: "risk_events") \(postgres: "", sqlite: "INDEXED BY \(table: "risk_events_pending")")
              WHERE account = \(event.account) AND pending_for IS NOT NULL AND kind || '' = \(event.kind)
                AND amount \(sql: same) \(event.amount) AND counterparty \(sql: same) \(event.counterparty)
                AND keep_until + 0 >= \(event.time) AND decision \(sql: same) coalesce(\(event.decision), decision)
              ORDER BY sequence + 0 LIMIT 1 \(postgres: "FOR UPDATE SKIP LOCKED")
            )
            """
        let insert: SQL = "\(sql: RiskEventRecord.insert) SELECT \(sql: event.values)"
        let settling: [SQL] =
            database.schema.dialect == .postgres
            ? ["WITH settled AS (\(sql: update) RETURNING 1) \(sql: insert) WHERE NOT EXISTS (SELECT 1 FROM settled)"]
            : [update, "\(sql: insert) WHERE changes() = 0"]
        try await database.write(subjects.upserts + settling + (link.map { [$0.activation] } ?? []))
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
        func latest(_ count: Int, where condition: SQL) -> SQL {
            """
            SELECT * FROM (
              SELECT sequence FROM \(table: "risk_decisions") WHERE \(sql: condition) ORDER BY sequence DESC LIMIT \(count)
            ) AS part
            """
        }
        let selects =
            [latest(100, where: "account = \(account) AND review IN ('waiting', 'released')")]
            + requests.map { latest(1, where: "request_digest = \($0) AND review IS NOT NULL") }
        return try await decisions(
            where: "sequence IN (\(sql: selects.joined(by: " UNION ALL "))) ORDER BY sequence DESC"
        )
        .map(\.decision)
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
        guard !subjects.isEmpty else { return [] }
        let selects = subjects.map { subject -> SQL in
            "SELECT \(sql: RiskNote.columns) FROM \(table: "risk_notes") WHERE \(sql: subject.namesNote)"
        }
        return try await database.rows(selects.joined(by: " UNION "), RiskNote.init)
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

extension RiskEventQuery {
    /// It reads no more from an index than it returns, and steps from one kind to the next without reading those between.
    fileprivate func select(at now: Timestamp) -> SQL {
        let owned: SQL =
            switch scope {
            case .subject(let subject): "\(table: "risk_events") WHERE \(sql: subject.namesEvent)"
            case .sharedPayee(let digest): "\(table: "risk_events") WHERE shared_payee = \(digest)"
            }
        func latest(_ columns: SQL, ofKind kind: SQL) -> SQL {
            """
            SELECT \(sql: columns) FROM \(sql: owned) AND kind = \(sql: kind)
              AND time BETWEEN \(times.lowerBound) AND \(times.upperBound) AND keep_until + 0 >= \(now)
            ORDER BY time DESC, sequence DESC LIMIT \(limit)
            """
        }
        if let kind { return latest("*", ofKind: "\(kind)") }
        let postgres: SQL = ", LATERAL (\(sql: latest("*", ofKind: "kinds.name"))) AS e"
        let sqlite: SQL =
            "CROSS JOIN \(table: "risk_events") AS e WHERE e.sequence IN (\(sql: latest("sequence", ofKind: "kinds.name")))"
        return """
            WITH RECURSIVE kinds (name) AS (
              SELECT min(kind) FROM \(sql: owned)
              UNION ALL SELECT (SELECT min(kind) FROM \(sql: owned) AND kind > kinds.name) FROM kinds WHERE name IS NOT NULL
            )
            SELECT e.* FROM kinds \(postgres: postgres, sqlite: sqlite)
            """
    }
}
