import NecessaryCore
import NecessaryStore

extension SQLStore: LockoutAuditStore {
    private static var auditColumns: SQL {
        """
        received_at, keep_until, reason, app_version, build_number, environment, claimed_at, keyed_hint, thumbprint,
        account
        """
    }

    public func insert(_ event: LockoutAuditRecord) async throws {
        try await database.write(
            """
            INSERT INTO \(table: "audit_events") (\(sql: Self.auditColumns)) VALUES (
              \(event.receivedAt), \(event.keepUntil), \(event.reason), \(event.appVersion), \(event.buildNumber),
              \(event.environment), \(event.claimedAt), \(event.keyedHint), \(event.provedBy), \(event.account)
            )
            """)
    }

    public func auditEvents(keptAfter time: Timestamp, limit: Int) async throws -> [LockoutAuditRecord] {
        try await auditEvents(where: "keep_until > \(time)", limit: limit)
    }

    public func auditEvents(provedBy installation: KeyThumbprint, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]
    {
        try await auditEvents(where: "thumbprint = \(installation) AND keep_until > \(time)", limit: limit)
    }

    public func auditEvents(withHint keyedHint: Bytes32, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]
    {
        try await auditEvents(where: "keyed_hint = \(keyedHint) AND keep_until > \(time)", limit: limit)
    }

    public func eraseAuditEvents(provedBy installation: KeyThumbprint) async throws {
        try await database.erase(.rows(of: installation, in: "audit_events"))
    }

    public func sweepAuditEvents(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("audit_events", before: time), limit: limit)
    }

    private func auditEvents(where condition: SQL, limit: Int) async throws -> [LockoutAuditRecord] {
        try await database.rows(
            """
            SELECT \(sql: Self.auditColumns) FROM \(table: "audit_events") WHERE \(sql: condition)
            ORDER BY sequence DESC LIMIT \(max(limit, 0))
            """
        ) { row in
            try LockoutAuditRecord(
                receivedAt: row.next(), keepUntil: row.next(), reason: row.next(), appVersion: row.next(),
                buildNumber: row.next(), environment: row.next(), claimedAt: row.next(), keyedHint: row.next(),
                provedBy: row.next(), account: row.next())
        }
    }
}

extension TamperReason: TextColumn {}
extension BuildEnvironment: TextColumn {}
