import NecessaryCore

/// A phone's word that it locked itself. Unless ``provedBy`` is set, anyone may have sent it.
public struct LockoutAuditRecord: Equatable, Sendable {
    /// When the event arrived, by the server's clock.
    public var receivedAt: Timestamp
    /// When the event may be swept. From then on no list holds it.
    public var keepUntil: Timestamp
    /// Why the phone says that it locked itself.
    public var reason: TamperReason
    /// The app's semantic version, as the event gave it.
    public var appVersion: String
    /// The app's build number, as the event gave it.
    public var buildNumber: String
    /// What the app says that it was built for.
    public var environment: BuildEnvironment
    /// When the phone says that it locked itself, by its own clock.
    public var claimedAt: Timestamp
    /// The phone that the event names, keyed as a reinstall hint is. Even a proved event can name any phone.
    public var keyedHint: Bytes32
    /// The key of the installation whose request proof came with the event, or `nil` if the event was unsigned.
    public var provedBy: KeyThumbprint?
    /// The account under whose session the event was signed, or `nil` if it came under no account session.
    public var account: AccountID?

    /// Creates a record from all its parts.
    public init(
        receivedAt: Timestamp, keepUntil: Timestamp, reason: TamperReason, appVersion: String, buildNumber: String,
        environment: BuildEnvironment, claimedAt: Timestamp, keyedHint: Bytes32, provedBy: KeyThumbprint?,
        account: AccountID?
    ) {
        self.receivedAt = receivedAt
        self.keepUntil = keepUntil
        self.reason = reason
        self.appVersion = appVersion
        self.buildNumber = buildNumber
        self.environment = environment
        self.claimedAt = claimedAt
        self.keyedHint = keyedHint
        self.provedBy = provedBy
        self.account = account
    }
}

/// Keeps lockout events. Erasing an account removes the events that name it.
public protocol LockoutAuditStore: AccountErasing {
    /// Inserts the event, even if an equal one is held.
    func insert(_ event: LockoutAuditRecord) async throws

    /// Up to `limit` events whose `keepUntil` is after `time`, the last inserted first.
    func auditEvents(keptAfter time: Timestamp, limit: Int) async throws -> [LockoutAuditRecord]

    /// Up to `limit` events that this installation signed and whose `keepUntil` is after `time`, the last inserted
    /// first.
    func auditEvents(provedBy installation: KeyThumbprint, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]

    /// Up to `limit` events that name this phone and whose `keepUntil` is after `time`, the last inserted first.
    func auditEvents(withHint keyedHint: Bytes32, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]

    /// Removes the events that this installation signed.
    func eraseAuditEvents(provedBy installation: KeyThumbprint) async throws

    /// Removes up to `limit` events whose `keepUntil` is before `time`. Returns how many.
    func sweepAuditEvents(before time: Timestamp, limit: Int) async throws -> Int
}
