/// An entry in an account's list of devices.
public struct AppSession: Equatable, Sendable {
    /// Sets these tokens apart from the host's own, and lets a secret scanner find one.
    static let tokenPrefix: String = "handoff_"

    public let id: HandoffID
    public let account: AccountID
    public let platform: PhonePlatform
    /// As it was at sign-in.
    public let appVersion: String
    public let openedAt: Timestamp
    public let expiresAt: Timestamp
    /// `nil` unless the session is bound.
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

/// A request under a live session of an active account, with a request proof if the session is bound. Only
/// ``AppHandoff`` makes one.
public struct SignedInApp: Sendable {
    public let session: AppSession
    private let summary: Redacted<JSONObject>

    init(_ session: AppSession, summary: JSONObject) {
        self.session = session
        self.summary = Redacted(summary)
    }

    public var account: AccountID { session.account }
    /// What ``HandoffAccounts`` said for this very request.
    public var accountSummary: JSONObject { summary.value }

    var json: JSONObject {
        [
            "sessionId": .string(session.id.description), "expiresAt": .string(session.expiresAt.description),
            "bound": .bool(session.installation != nil), "account": .object(accountSummary),
        ]
    }
}
