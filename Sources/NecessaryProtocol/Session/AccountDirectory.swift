/// The host's accounts, which stay its own.
///
/// Either method may throw a `Refusal` of the host's making, which reaches the phone. Any other error means that
/// the check could not be made.
public protocol AccountDirectory: Sendable {
    /// The live session behind a token, or `nil` if there is none.
    func session(forBearerToken token: String) async throws -> AccountSession?

    /// Whether the person has just shown who they are, by a password for example. Count a wrong answer as you count
    /// a failed sign-in.
    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool
}

/// A signed-in account on one installation.
public struct AccountSession: Codable, Equatable, Sendable {
    public var account: AccountID
    /// Keep it the same when the token is refreshed: scans and PIN proofs are bound to it.
    public var id: AccountSessionID
    /// ``ProvedCaller/installation`` as it was at sign-in. A session that has none, because it is older than your use
    /// of this library, never passes a check.
    public var installation: InstallationIdentity?

    public init(account: AccountID, id: AccountSessionID, installation: InstallationIdentity?) {
        self.account = account
        self.id = id
        self.installation = installation
    }
}

/// What the app sent to show who the person is. Printing it shows nothing.
public struct Reauthentication: Sendable {
    private let content: Redacted<JSONObject>

    public init(members: JSONObject) {
        content = Redacted(members)
    }

    /// A call's body without the protocol's own members.
    init(body: JSONObject, without names: [String]) {
        var members = body
        for name in names { members[name] = nil }
        self.init(members: members)
    }

    public var members: JSONObject { content.value }
    public var password: String? { members["password"]?.string }
}
