import NecessaryCore

extension IDKind {
    /// The tag of a ``HandoffID``.
    public enum Handoff {}
}

/// Names one sign-in, from its code to the end of its session. It is no secret.
public typealias HandoffID = UniqueID<IDKind.Handoff>

/// A code, and the session that it became. They are one record, so that no exchange can slip past a revocation.
public struct HandoffRecord: Equatable, Sendable {
    /// The sign-in's ID.
    public var id: HandoffID
    /// The account that was signed in in the browser.
    public var account: AccountID
    /// The platform for which the code was issued.
    public var platform: PhonePlatform
    /// The app's version, exactly as it asked for the code.
    public var appVersion: String
    /// The SHA-256 of the code's text. The code itself is not kept.
    public var codeSHA256: Bytes32
    /// The SHA-256 of the app's PKCE verifier.
    public var challenge: Bytes32
    /// When the code was issued.
    public var issuedAt: Timestamp
    /// The moment from which the code can no longer be exchanged.
    public var codeExpiresAt: Timestamp
    /// The session that the code became, or `nil` until it is exchanged.
    public var session: HandoffSessionRecord?
    /// When the code or its session was revoked, or `nil` if it has not been.
    public var revokedAt: Timestamp?

    /// Creates the record of a code that is neither exchanged nor revoked.
    public init(
        id: HandoffID, account: AccountID, platform: PhonePlatform, appVersion: String, codeSHA256: Bytes32,
        challenge: Bytes32, issuedAt: Timestamp, codeExpiresAt: Timestamp
    ) {
        self.id = id
        self.account = account
        self.platform = platform
        self.appVersion = appVersion
        self.codeSHA256 = codeSHA256
        self.challenge = challenge
        self.issuedAt = issuedAt
        self.codeExpiresAt = codeExpiresAt
    }

    /// When the record may be swept: at its session's expiry, or at its code's if it has no session.
    public var keepUntil: Timestamp { session?.expiresAt ?? codeExpiresAt }
}

/// The session that a code was exchanged for.
public struct HandoffSessionRecord: Equatable, Sendable {
    /// The SHA-256 of the token's whole text. The token itself is not kept.
    public var tokenSHA256: Bytes32
    /// When the code was exchanged.
    public var openedAt: Timestamp
    /// The moment from which the session is no longer accepted.
    public var expiresAt: Timestamp
    /// The installation to which the session is bound, or `nil` if the exchange came with no request proof.
    public var installation: InstallationIdentity?
    /// When the session was last used. Only a ``HandoffActivityStore`` keeps this, and a new session has none.
    public var lastUsedAt: Timestamp?

    /// Creates a session that has not been used yet.
    public init(tokenSHA256: Bytes32, openedAt: Timestamp, expiresAt: Timestamp, installation: InstallationIdentity?) {
        self.tokenSHA256 = tokenSHA256
        self.openedAt = openedAt
        self.expiresAt = expiresAt
        self.installation = installation
    }
}

/// Some sign-ins: those that match every part that is not `nil`.
public struct HandoffSelection: Sendable {
    /// The one sign-in that is selected, or `nil` for any.
    public private(set) var id: HandoffID?
    /// The account whose sign-ins are selected, or `nil` for any.
    public private(set) var account: AccountID?
    /// The platform whose sign-ins are selected, or `nil` for any.
    public private(set) var platform: PhonePlatform?
    /// The app version whose sign-ins are selected, or `nil` for any. It is compared byte for byte.
    public private(set) var appVersion: String?

    /// Every code and session of every account.
    public static let everyone: Self = Self()

    /// One sign-in of one account. It names the account too, so that an ID from a form cannot reach someone else's
    /// session.
    public static func session(_ id: HandoffID, of account: AccountID) -> Self { Self(id: id, account: account) }
    /// Every code and session of one account.
    public static func account(_ account: AccountID) -> Self { Self(account: account) }
    /// Every code and session on one platform.
    public static func platform(_ platform: PhonePlatform) -> Self { Self(platform: platform) }

    /// Every code and session of one version of the app on one platform. `version` is compared exactly, as the app sent
    /// it.
    public static func appVersion(_ version: String, on platform: PhonePlatform) -> Self {
        Self(platform: platform, appVersion: version)
    }
}

/// Keeps sign-in codes and their sessions.
public protocol HandoffRecordStore: AccountErasing {
    /// Inserts the record. Its ID and digests are random, and so never taken.
    func insert(_ handoff: HandoffRecord) async throws

    /// The record whose code has this SHA-256, even if it is used, expired or revoked, or `nil` if none is held.
    func handoff(withCode digest: Bytes32) async throws -> HandoffRecord?
    /// The record whose session's token has this SHA-256, even if it is expired or revoked, or `nil` if none is held.
    func handoff(withToken digest: Bytes32) async throws -> HandoffRecord?

    /// The account's records in any order, the expired and the revoked included.
    func handoffs(of account: AccountID) async throws -> [HandoffRecord]

    /// Sets the session of a record that has none and is not revoked. Of concurrent calls, one returns true.
    func openSession(_ session: HandoffSessionRecord, of id: HandoffID) async throws -> Bool

    /// Revokes up to `limit` of the selected records that are not yet revoked, and returns them as they now are. It
    /// returns fewer only if none is left, so it must wait for a record that is being written.
    func revokeHandoffs(_ selection: HandoffSelection, at time: Timestamp, limit: Int) async throws -> [HandoffRecord]

    /// Removes up to `limit` records whose `keepUntil` is before `time`. Returns how many.
    func sweepHandoffs(before time: Timestamp, limit: Int) async throws -> Int
}

/// A ``HandoffRecordStore`` that knows when each session was last used, which an idle limit needs.
public protocol HandoffActivityStore: Sendable {
    /// Sets the session's `lastUsedAt`, unless it is later already.
    func noteUse(ofSession id: HandoffID, at time: Timestamp) async throws
}

/// Everything that browser-to-app sign-in keeps.
public typealias HandoffStore = CounterStore & HandoffAuditStore & HandoffRecordStore
