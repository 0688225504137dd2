import NecessaryCore
import NecessaryStore

extension SQLStore: RiskHistoryStore {
    private static var eventColumns: SQL {
        "kind, time, keep_until, account, thumbprint, phone, address, counterparty, amount"
    }
    private static var linkColumns: SQL {
        "account, thumbprint, phone, first_seen_at, active_since, approved_at, ended_at, is_active"
    }

    public func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        var statements: [SQL] = []
        // In one order, so that two of these cannot deadlock.
        let rows = subjects.sorted { $0.subject.stored < $1.subject.stored }.map { record -> SQL in
            "(\(record.subject.stored.kind), \(record.subject.stored.name), \(record.owner), \(record.firstSeenAt), \(record.keepUntil))"
        }
        if !rows.isEmpty {
            statements.append(
                """
                INSERT INTO \(table: "risk_subjects") AS s (kind, name, owner, first_seen_at, keep_until)
                VALUES \(sql: rows.joined(by: ", ")) ON CONFLICT (kind, name) DO UPDATE SET
                  first_seen_at = \(postgres: "least", sqlite: "min")(s.first_seen_at, excluded.first_seen_at),
                  keep_until = \(postgres: "greatest", sqlite: "max")(s.keep_until, excluded.keep_until)
                WHERE excluded.first_seen_at < s.first_seen_at OR excluded.keep_until > s.keep_until
                """)
        }
        if let event {
            statements.append(
                """
                INSERT INTO \(table: "risk_events") (\(sql: Self.eventColumns)) VALUES (
                  \(event.kind), \(event.time), \(event.keepUntil), \(event.account), \(event.installation), \(event.phone),
                  \(event.address), \(event.counterparty), \(event.amount)
                )
                """)
        }
        if let link {
            statements.append(
                """
                INSERT INTO \(table: "risk_links") AS l (\(sql: Self.linkColumns)) VALUES (
                  \(link.account), \(link.installation), \(link.phone), \(link.firstSeenAt), \(link.activeSince),
                  \(link.approvedAt), \(link.endedAt), \(link.isActive)
                ) ON CONFLICT (account, thumbprint) DO UPDATE
                SET is_active = 1, active_since = excluded.active_since, approved_at = NULL WHERE l.is_active = 0
                """)
        }
        if !statements.isEmpty { try await database.write(statements) }
    }

    public func events(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskEventRecord]] {
        try await rows(
            in: "risk_events", of: subjects.map(\.namesEvent), Self.eventColumns, order: "time DESC, sequence DESC",
            limit: limit
        ) { row in
            var event = try RiskEventRecord(kind: row.next(), time: row.next(), keepUntil: row.next())
            (event.account, event.installation, event.phone) = try (row.next(), row.next(), row.next())
            (event.address, event.counterparty, event.amount) = try (row.next(), row.next(), row.next())
            return event
        }
    }

    public func links(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskLinkRecord]] {
        try await rows(
            in: "risk_links", of: subjects.map(\.namesLink), Self.linkColumns, order: "first_seen_at, sequence",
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
        let removed = try await database.sweep(
            "risk_events", by: "sequence", where: "keep_until < \(time)", limit: limit)
        return try await removed
            + database.sweep("risk_subjects", by: "kind, name", where: "keep_until < \(time)", limit: limit - removed)
    }

    static func riskErasure(of account: AccountID) -> [SQL] {
        [
            "DELETE FROM \(table: "risk_subjects") WHERE owner = \(account)",
            "DELETE FROM \(table: "risk_events") WHERE account = \(account)",
            "DELETE FROM \(table: "risk_links") WHERE account = \(account)",
            "DELETE FROM \(table: "risk_decisions") WHERE account = \(account)",
        ]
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

extension RiskSubject {
    fileprivate var stored: (kind: String, name: String) {
        switch self {
        case .account(let account): ("account", account.text)
        case .installation(let thumbprint): ("installation", thumbprint.description)
        case .phone(let digest): ("phone", digest.hex)
        case .address(let digest): ("address", digest.hex)
        case .payee(let digest): ("payee", digest.hex)
        }
    }

    fileprivate var matches: SQL { "kind = \(stored.kind) AND name = \(stored.name)" }

    fileprivate var namesLink: SQL { if case .address = self { "1 = 0" } else { namesEvent } }

    fileprivate var namesEvent: SQL {
        switch self {
        case .account(let account): "account = \(account)"
        case .installation(let thumbprint): "thumbprint = \(thumbprint)"
        case .phone(let digest): "phone = \(digest)"
        case .address(let digest): "address = \(digest)"
        case .payee: "1 = 0"
        }
    }
}
