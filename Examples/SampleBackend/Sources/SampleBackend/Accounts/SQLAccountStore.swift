import NecessarySQL

/// The demo's tables, beside the library's.
struct SQLAccountStore: AccountStore {
    private let driver: any StoreDriver

    init(_ driver: any StoreDriver) async throws {
        self.driver = driver
        let tables = [
            "CREATE TABLE IF NOT EXISTS sample_accounts (id text PRIMARY KEY, password_hash text NOT NULL)",
            """
            CREATE TABLE IF NOT EXISTS sample_sessions (
              token_sha256 text PRIMARY KEY, account text NOT NULL, installation text NOT NULL, expires_at bigint NOT NULL
            )
            """,
            "CREATE INDEX IF NOT EXISTS sample_sessions_by_expiry ON sample_sessions (expires_at)",
            "CREATE TABLE IF NOT EXISTS sample_payouts (account text NOT NULL, summary text NOT NULL)",
        ]
        // Without the lock, PostgreSQL fails one of two hosts that make a table at the same moment.
        let lock = driver.dialect == .postgres ? ["SELECT pg_advisory_xact_lock(hashtext('sample_'))"] : []
        _ = try await driver.execute(inTransaction: (lock + tables).map { StoreStatement($0) })
    }

    func passwordHash(of account: AccountID) async throws -> String? {
        let found = try await rows("SELECT password_hash FROM sample_accounts WHERE id = $1", .text(account.text))
        return found.first?.first?.text
    }

    func create(_ account: AccountID, passwordHash: String) async throws -> Bool {
        let sql = "INSERT INTO sample_accounts VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1"
        return try await !rows(sql, .text(account.text), .text(passwordHash)).isEmpty
    }

    func session(_ tokenSHA256: Bytes32) async throws -> StoredSession? {
        let sql = "SELECT account, installation, expires_at FROM sample_sessions WHERE token_sha256 = $1"
        guard let row = try await rows(sql, .text(tokenSHA256.hex)).first else { return nil }
        guard let account = row[0].text, let expiresAt = row[2].integer,
            case let installation = row[1].text.flatMap(InstallationIdentity.init),
            installation != nil || row[1].text == ""
        else { throw CouldNotCheck(.storeFailed, "a stored session is damaged") }
        return StoredSession(
            account: AccountID(account), installation: installation, expiresAt: Timestamp(unixSeconds: expiresAt))
    }

    func insert(_ session: StoredSession, tokenSHA256: Bytes32) async throws {
        _ = try await rows(
            "INSERT INTO sample_sessions VALUES ($1, $2, $3, $4)", .text(tokenSHA256.hex), .text(session.account.text),
            .text(session.installation?.description ?? ""), .integer(session.expiresAt.unixSeconds))
    }

    func endSessions(of account: AccountID, on phone: InstallationIdentity?) async throws {
        _ = try await rows(
            "DELETE FROM sample_sessions WHERE account = $1 AND $2 IN ('', installation)", .text(account.text),
            .text(phone?.description ?? ""))
    }

    func sweepSessions(before time: Timestamp) async throws {
        _ = try await rows("DELETE FROM sample_sessions WHERE expires_at < $1", .integer(time.unixSeconds))
    }

    private func rows(_ sql: String, _ values: StoreValue...) async throws -> [[StoreValue]] {
        try await driver.execute(StoreStatement(sql, values))
    }
}
