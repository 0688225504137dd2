import NecessaryCore
import NecessaryStore

extension SQLStore: RiskHistoryStore {
    public func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        let inserts: [SQL] = event.map { ["\(sql: RiskEventRecord.insert) VALUES (\(sql: $0.values))"] } ?? []
        let statements = subjects.upserts + inserts + (link.map { [$0.activation] } ?? [])
        if !statements.isEmpty { try await database.write(statements) }
    }

    public func events(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskEventRecord]] {
        try await rows(
            in: "risk_events", of: subjects.map(\.namesEvent), RiskEventRecord.columns,
            order: "time DESC, sequence DESC", limit: limit, RiskEventRecord.init)
    }

    public func links(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskLinkRecord]] {
        try await rows(
            in: "risk_links", of: subjects.map(\.namesLink), RiskLinkRecord.columns, order: "first_seen_at, sequence",
            limit: limit
        ) { row in
            var link = try RiskLinkRecord(
                account: row.next(), installation: row.next(), phone: row.next(), firstSeenAt: row.next())
            (link.activeSince, link.approvedAt, link.endedAt, link.isActive) = try (
                row.next(), row.next(), row.next(), row.next()
            )
            return link
        }
    }

    public func records(of subjects: [RiskSubject]) async throws -> [RiskSubjectRecord] {
        guard !subjects.isEmpty else { return [] }
        let selects = subjects.enumerated().map { index, subject -> SQL in
            "SELECT \(index), owner, first_seen_at, keep_until, marked_at FROM \(table: "risk_subjects") WHERE \(sql: subject.matches)"
        }
        return try await database.rows(selects.joined(by: " UNION ALL ")) { row in
            let subject = try row.next { (index: Int) in subjects.indices.contains(index) ? subjects[index] : nil }
            var record = try RiskSubjectRecord(
                subject: subject, owner: row.next(), firstSeenAt: row.next(), keepUntil: row.next())
            record.markedAt = try row.next()
            return record
        }
    }

    public func setMark(_ time: Timestamp?, on subject: RiskSubject) async throws {
        try await database.write(
            "UPDATE \(table: "risk_subjects") SET marked_at = \(time) WHERE \(sql: subject.matches)")
    }

    public func endLink(of account: AccountID, to installation: KeyThumbprint, at time: Timestamp) async throws {
        try await database.write(
            """
            UPDATE \(table: "risk_links") SET is_active = 0, ended_at = \(time), code_digest = NULL
            WHERE account = \(account) AND thumbprint = \(installation) AND is_active = 1
            """)
    }

    public func setApprovalCode(
        _ digest: Bytes32, expiresAt: Timestamp, of account: AccountID, on installation: KeyThumbprint
    ) async throws -> Bool {
        try await database.write(
            """
            UPDATE \(table: "risk_links") SET code_digest = \(digest), code_expires_at = \(expiresAt)
            WHERE account = \(account) AND thumbprint = \(installation) AND is_active = 1 RETURNING 1
            """)
    }

    public func approveLink(of account: AccountID, withCode digest: Bytes32, at time: Timestamp) async throws
        -> KeyThumbprint?
    {
        try await database.row(
            """
            UPDATE \(table: "risk_links") SET approved_at = \(time), code_digest = NULL
            WHERE account = \(account) AND code_digest = \(digest) AND code_expires_at > \(time) RETURNING thumbprint
            """
        ) { try $0.next() }
    }

    public func sweepRiskHistory(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(
            .expired("risk_events", before: time), .expired("risk_subjects", before: time), limit: limit)
    }

    /// The first rows of each subject, in one round trip that reads no more than that from each index.
    private func rows<Value>(
        in table: StaticString, of subjects: [SQL], _ columns: SQL, order: SQL, limit: Int,
        _ read: (inout Row) throws -> Value
    ) async throws -> [[Value]] {
        guard !subjects.isEmpty else { return [] }
        let selects = subjects.enumerated().map { index, subject -> SQL in
            """
            SELECT * FROM (
              SELECT \(index) AS subject, \(sql: columns), sequence FROM \(table: table) WHERE \(sql: subject)
              ORDER BY \(sql: order) LIMIT \(max(limit, 0))
            ) AS part
            """
        }
        let rows: [(Int, Value)] = try await database.rows(
            "\(sql: selects.joined(by: " UNION ALL ")) ORDER BY \(sql: order)"
        ) {
            try ($0.next(), read(&$0))
        }
        return subjects.indices.map { index in rows.compactMap { $0.0 == index ? $0.1 : nil } }
    }
}
