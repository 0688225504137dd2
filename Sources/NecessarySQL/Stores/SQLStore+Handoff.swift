import NecessaryCore
import NecessaryStore

extension SQLStore: HandoffRecordStore {
    /// The columns of a sign-in, of which the last five are the session's. Until there is a session, `keep_until` is
    /// the code's expiry.
    private static var handoffColumns: SQL {
        """
        id, account, platform, app_version, code_sha256, challenge, issued_at, code_expires_at, revoked_at,
        token_sha256, opened_at, keep_until, installation, last_used_at
        """
    }

    public func insert(_ handoff: HandoffRecord) async throws {
        try await database.write(
            """
            INSERT INTO \(table: "handoffs") (\(sql: Self.handoffColumns)) VALUES (
              \(handoff.id), \(handoff.account), \(handoff.platform), \(handoff.appVersion), \(handoff.codeSHA256),
              \(handoff.challenge), \(handoff.issuedAt), \(handoff.codeExpiresAt), \(handoff.revokedAt),
              \(handoff.session?.tokenSHA256), \(handoff.session?.openedAt), \(handoff.keepUntil),
              \(handoff.session?.installation), \(handoff.session?.lastUsedAt)
            )
            """)
    }

    public func handoff(withCode digest: Bytes32) async throws -> HandoffRecord? {
        try await handoffs(where: "code_sha256 = \(digest)").first
    }

    public func handoff(withToken digest: Bytes32) async throws -> HandoffRecord? {
        try await handoffs(where: "token_sha256 = \(digest)").first
    }

    public func handoffs(of account: AccountID) async throws -> [HandoffRecord] {
        try await handoffs(where: "account = \(account)")
    }

    public func openSession(_ session: HandoffSessionRecord, of id: HandoffID) async throws -> Bool {
        try await database.write(
            """
            UPDATE \(table: "handoffs") SET token_sha256 = \(session.tokenSHA256), opened_at = \(session.openedAt),
              keep_until = \(session.expiresAt), installation = \(session.installation)
            WHERE id = \(id) AND token_sha256 IS NULL AND revoked_at IS NULL RETURNING 1
            """)
    }

    public func revokeHandoffs(_ selection: HandoffSelection, at time: Timestamp, limit: Int) async throws
        -> [HandoffRecord]
    {
        var conditions: [SQL] = ["revoked_at IS NULL"]
        if let id = selection.id { conditions.append("id = \(id)") }
        if let account = selection.account { conditions.append("account = \(account)") }
        if let platform = selection.platform { conditions.append("platform = \(platform)") }
        if let version = selection.appVersion { conditions.append("app_version = \(version)") }
        // Rows are locked in one order, so that two revocations cannot deadlock. One account's are few enough to sort.
        let order: SQL = selection.account == nil ? "platform, app_version, id" : "platform || '', app_version, id"
        let batch: SQL = """
            SELECT id FROM \(table: "handoffs") WHERE \(sql: conditions.joined(by: " AND "))
            ORDER BY \(sql: order) LIMIT \(max(limit, 0)) \(postgres: "FOR UPDATE")
            """
        let revoked = try await database.rows(
            """
            UPDATE \(table: "handoffs") SET revoked_at = \(time) WHERE id \(in: batch)
            RETURNING \(sql: Self.handoffColumns)
            """, Self.handoff(in:))
        if revoked.isEmpty, database.schema.dialect == .postgres {
            try await database.alongIndexes(database.awaitingReplica)
        }
        return revoked
    }

    public func sweepHandoffs(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("handoffs", before: time), limit: limit)
    }

    private func handoffs(where condition: SQL) async throws -> [HandoffRecord] {
        try await database.rows(
            "SELECT \(sql: Self.handoffColumns) FROM \(table: "handoffs") WHERE \(sql: condition)", Self.handoff(in:))
    }

    private static func handoff(in row: inout Row) throws -> HandoffRecord {
        var handoff = try HandoffRecord(
            id: row.next(), account: row.next(), platform: row.next(), appVersion: row.next(), codeSHA256: row.next(),
            challenge: row.next(), issuedAt: row.next(), codeExpiresAt: row.next())
        handoff.revokedAt = try row.next()
        handoff.session = try row.group(of: 5) { row in
            var session = try HandoffSessionRecord(
                tokenSHA256: row.next(), openedAt: row.next(), expiresAt: row.next(), installation: row.next())
            session.lastUsedAt = try row.next()
            return session
        }
        return handoff
    }
}

extension SQLStore: HandoffActivityStore {
    /// Sets the session's `lastUsedAt`, unless it is later already.
    public func noteUse(ofSession id: HandoffID, at time: Timestamp) async throws {
        try await database.write(
            """
            UPDATE \(table: "handoffs") SET last_used_at = \(time)
            WHERE id = \(id) AND (last_used_at IS NULL OR last_used_at < \(time))
            """)
    }
}

extension SQLStore: HandoffAuditStore {
    private static var handoffAuditColumns: SQL {
        "action, time, keep_until, account, platform, app_version, handoff, rule, reference"
    }

    public func appendHandoffAudit(_ records: [HandoffAuditRecord]) async throws {
        guard !records.isEmpty else { return }
        let rows = records.map { record -> SQL in
            """
            (\(record.action), \(record.time), \(record.keepUntil), \(record.account), \(record.platform),
              \(record.appVersion), \(record.handoff), \(record.rule), \(record.reference))
            """
        }
        try await database.write(
            rows.inserts {
                "INSERT INTO \(table: "handoff_audit") (\(sql: Self.handoffAuditColumns)) VALUES \(sql: $0)"
            })
    }

    public func handoffAudit(of account: AccountID, limit: Int) async throws -> [HandoffAuditRecord] {
        try await database.rows(
            """
            SELECT \(sql: Self.handoffAuditColumns) FROM \(table: "handoff_audit") WHERE account = \(account)
            ORDER BY sequence DESC LIMIT \(max(limit, 0))
            """
        ) { row in
            var record = try HandoffAuditRecord(
                row.next(), time: row.next(), keepUntil: row.next(), account: row.next(), platform: row.next(),
                appVersion: row.next())
            record.handoff = try row.next()
            record.rule = try row.next()
            record.reference = try row.next()
            return record
        }
    }

    public func sweepHandoffAudit(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("handoff_audit", before: time), limit: limit)
    }
}

extension HandoffAuditRecord.Action: TextColumn {}
extension InstallationIdentity: TextColumn {}
