/// An entry in an account's list of devices.
public struct AppSession: Equatable, Sendable {
    /// The prefix that sets these tokens apart from the host's own, and lets a secret scanner find one.
    static let tokenPrefix: String = "handoff_"

    /// The sign-in's ID, by which the session is revoked. It is not the token.
    public let id: HandoffID
    /// The account that is signed in.
    public let account: AccountID
    /// The platform that the app runs on.
    public let platform: PhonePlatform
    /// The app's version, as it was at sign-in.
    public let appVersion: String
    /// When the code was exchanged for the session.
    public let openedAt: Timestamp
    /// When the session ends, unless it is revoked or idle before then.
    public let expiresAt: Timestamp
    /// The installation that the session belongs to, or `nil` if it is not bound.
    public let installation: InstallationIdentity?

    init(_ handoff: HandoffRecord, _ session: HandoffSessionRecord) {
        id = handoff.id
        account = handoff.account
        platform = handoff.platform
        appVersion = handoff.appVersion
        openedAt = session.openedAt
        expiresAt = session.expiresAt
        installation = session.installation
    }
}

/// A request under a live session of an active account, with a request proof if the session is bound.
///
/// Only ``AppHandoff`` makes one.
public struct SignedInApp: Sendable {
    /// The session that the request was made under.
    public let session: AppSession
    private let summary: Redacted<JSONObject>

    init(_ session: AppSession, summary: JSONObject) {
        self.session = session
        self.summary = Redacted(summary)
    }

    /// The account that is signed in.
    public var account: AccountID { session.account }
    /// The account's summary, as ``HandoffAccounts`` gave it for this very request.
    public var accountSummary: JSONObject { summary.value }

    var json: JSONObject {
        [
            "sessionId": .string(session.id.description), "expiresAt": .string(session.expiresAt.description),
            "bound": .bool(session.installation != nil), "account": .object(accountSummary),
        ]
    }
}
