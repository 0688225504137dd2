import NecessaryCore
import NecessaryStore

extension SQLStore: RiskHistoryStore {
    public func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        let inserts: [SQL] = event.map { [$0.insert(if: .always)] } ?? []
        let statements = subjects.upserts + inserts + (link.map { [$0.activation] } ?? [])
        if !statements.isEmpty { try await database.write(statements) }
    }

    public func events(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskEventRecord]] {
        try await database.rows(.events(of: subjects, limit: limit)).grouped(inLists: subjects.count)
    }

    public func links(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskLinkRecord]] {
        try await database.rows(.links(of: subjects, limit: limit)).grouped(inLists: subjects.count)
    }

    public func records(of subjects: [RiskSubject]) async throws -> [RiskSubjectRecord] {
        try await database.rows(.records(of: subjects))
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
            UPDATE \(table: "risk_links") SET approved_at = COALESCE(approved_at, \(time)), code_digest = NULL
            WHERE account = \(account) AND code_digest = \(digest) AND code_expires_at > \(time) RETURNING thumbprint
            """
        ) { try $0.next() }
    }

    public func sweepRiskHistory(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(
            .expired("risk_events", before: time), .expired("risk_subjects", before: time), limit: limit)
    }
}
