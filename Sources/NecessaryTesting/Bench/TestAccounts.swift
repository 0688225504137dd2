/// Accounts for tests: every one exists, and has the password ``password``.
public final class TestAccounts: AccountDirectory {
    /// The password of every account.
    public static let password: String = "correct horse"

    private let sessions: Locked<[String: AccountSession]> = Locked([:])

    /// Makes a directory with no open session.
    public init() {}

    /// Opens a session that is bound to `installation`, or to none if that is `nil`, and returns its token.
    public func signIn(_ account: AccountID, on installation: InstallationIdentity?) throws -> String {
        let id = AccountSessionID(try SecureRandomSource().bytes32().hex)
        return try token(for: AccountSession(account: account, id: id, installation: installation))
    }

    /// Replaces a session's token, and returns the new one. `nil` if no session has this token.
    public func refresh(_ token: String) throws -> String? {
        try sessions.withLock { $0.removeValue(forKey: token) }.map { try self.token(for: $0) }
    }

    /// Makes `token` stand for a session of your own making. `nil` ends it.
    public func setSession(_ session: AccountSession?, forBearerToken token: String) {
        sessions.withLock { $0[token] = session }
    }

    public func session(forBearerToken token: String) -> AccountSession? {
        sessions.withLock { $0[token] }
    }

    public func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) -> Bool {
        credentials.password == Self.password
    }

    private func token(for session: AccountSession) throws -> String {
        let token = "test_" + (try SecureRandomSource().bytes32().base64URL)
        setSession(session, forBearerToken: token)
        return token
    }
}
