/// The host's accounts, which stay its own.
///
/// Either method may throw a `Refusal` of the host's making, which reaches the phone. Any other error means that the
/// check could not be made.
///
/// ```swift
/// struct Accounts: AccountDirectory {
///     let findSession: @Sendable (_ token: String) async throws -> AccountSession?
///     let passwordHolds: @Sendable (String, AccountID) async throws -> Bool
///
///     func session(forBearerToken token: String) async throws -> AccountSession? {
///         try await findSession(token)
///     }
///
///     func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool {
///         guard let password = credentials.password else { return false }
///         return try await passwordHolds(password, session.account)
///     }
/// }
/// ```
public protocol AccountDirectory: Sendable {
    /// The live session behind a token, or `nil` if there is none.
    func session(forBearerToken token: String) async throws -> AccountSession?

    /// Whether the person has just shown who they are, by a password for example. Count a wrong answer as you count
    /// a failed sign-in.
    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool
}

/// A signed-in account on one installation.
public struct AccountSession: Codable, Equatable, Sendable {
    /// The account that is signed in.
    public var account: AccountID
    /// The host's ID for the session. Keep it the same when the token is refreshed: scans and PIN proofs are bound to
    /// it.
    public var id: AccountSessionID
    /// The installation that signed in: ``ProvedCaller/installation`` as it was then. A session that has none, because
    /// it is older than your use of this library, never passes a check.
    public var installation: InstallationIdentity?

    /// Creates a session. Each ID must be 1 to 255 bytes with no NUL, or no check can be made under it.
    public init(account: AccountID, id: AccountSessionID, installation: InstallationIdentity?) {
        self.account = account
        self.id = id
        self.installation = installation
    }
}

/// What the app sent to show who the person is. Printing it shows nothing.
public struct Reauthentication: Sendable {
    private let content: Redacted<JSONObject>

    /// Creates credentials from the members that the app sent.
    public init(members: JSONObject) {
        content = Redacted(members)
    }

    /// A call's body without the protocol's own members.
    init(body: JSONObject, without names: [String]) {
        var members = body
        for name in names { members[name] = nil }
        self.init(members: members)
    }

    /// Every member that the app sent beside the protocol's own. Never log them.
    public var members: JSONObject { content.value }
    /// The member `password`, or `nil` if it is absent or is not text.
    public var password: String? { members["password"]?.string }
}
