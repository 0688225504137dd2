import NecessaryCore

/// A phone's word that it locked itself. Unless ``provedBy`` is set, anyone may have sent it.
public struct LockoutAuditRecord: Equatable, Sendable {
    public var receivedAt: Timestamp
    public var keepUntil: Timestamp
    public var reason: TamperReason
    public var appVersion: String
    public var buildNumber: String
    public var environment: BuildEnvironment
    /// By the phone's clock.
    public var claimedAt: Timestamp
    /// The phone that the event names, keyed as a reinstall hint is. Even a proved event can name any phone.
    public var keyedHint: Bytes32
    /// The key of the installation whose request proof came with it.
    public var provedBy: KeyThumbprint?
    /// Set if that proof was under an account session.
    public var account: AccountID?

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

/// Lockout events. Each list holds up to `limit` of those whose `keepUntil` is after `time`, the last inserted first.
/// Erasing an account removes the events that name it.
public protocol LockoutAuditStore: AccountErasing {
    func insert(_ event: LockoutAuditRecord) async throws

    func auditEvents(keptAfter time: Timestamp, limit: Int) async throws -> [LockoutAuditRecord]

    func auditEvents(provedBy installation: KeyThumbprint, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]

    func auditEvents(withHint keyedHint: Bytes32, keptAfter time: Timestamp, limit: Int) async throws
        -> [LockoutAuditRecord]

    func eraseAuditEvents(provedBy installation: KeyThumbprint) async throws

    /// Removes up to `limit` events whose `keepUntil` is before `time`. Returns how many.
    func sweepAuditEvents(before time: Timestamp, limit: Int) async throws -> Int
}
