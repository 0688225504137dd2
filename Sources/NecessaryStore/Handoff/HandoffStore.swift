import NecessaryCore

extension IDKind {
    public enum Handoff {}
}

/// Names one sign-in, from its code to the end of its session. It is no secret.
public typealias HandoffID = UniqueID<IDKind.Handoff>

/// A code, and the session that it became. They are one record, so that no exchange can slip past a revocation.
public struct HandoffRecord: Equatable, Sendable {
    public var id: HandoffID
    public var account: AccountID
    public var platform: PhonePlatform
    public var appVersion: String
    public var codeSHA256: Bytes32
    /// The SHA-256 of the app's PKCE verifier.
    public var challenge: Bytes32
    public var issuedAt: Timestamp
    public var codeExpiresAt: Timestamp
    /// `nil` until the code is exchanged.
    public var session: HandoffSessionRecord?
    public var revokedAt: Timestamp?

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

    public var keepUntil: Timestamp { session?.expiresAt ?? codeExpiresAt }
}

/// The session that a code was exchanged for.
public struct HandoffSessionRecord: Equatable, Sendable {
    public var tokenSHA256: Bytes32
    public var openedAt: Timestamp
    public var expiresAt: Timestamp
    public var installation: InstallationIdentity?
    /// Only a ``HandoffActivityStore`` keeps this, and a new session has none.
    public var lastUsedAt: Timestamp?

    public init(tokenSHA256: Bytes32, openedAt: Timestamp, expiresAt: Timestamp, installation: InstallationIdentity?) {
        self.tokenSHA256 = tokenSHA256
        self.openedAt = openedAt
        self.expiresAt = expiresAt
        self.installation = installation
    }
}

/// Some sign-ins: those that match every part that is not `nil`.
public struct HandoffSelection: Sendable {
    public private(set) var id: HandoffID?
    public private(set) var account: AccountID?
    public private(set) var platform: PhonePlatform?
    public private(set) var appVersion: String?

    public static let everyone: Self = Self()

    /// It names the account too, so that an ID from a form cannot reach someone else's session.
    public static func session(_ id: HandoffID, of account: AccountID) -> Self { Self(id: id, account: account) }
    /// Every code and session of one account.
    public static func account(_ account: AccountID) -> Self { Self(account: account) }
    /// Every code and session on one platform.
    public static func platform(_ platform: PhonePlatform) -> Self { Self(platform: platform) }

    /// `version` is compared exactly, as the app sent it.
    public static func appVersion(_ version: String, on platform: PhonePlatform) -> Self {
        Self(platform: platform, appVersion: version)
    }
}

/// Keeps sign-in codes and their sessions.
public protocol HandoffRecordStore: AccountErasing {
    /// Its ID and digests are random, and so never taken.
    func insert(_ handoff: HandoffRecord) async throws

    func handoff(withCode digest: Bytes32) async throws -> HandoffRecord?
    func handoff(withToken digest: Bytes32) async throws -> HandoffRecord?

    /// In any order, the expired and the revoked included.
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
