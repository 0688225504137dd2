import NecessaryCore

/// One step in an account's sign-ins. It has no place for a code, a verifier, a state or a token, or a hash of one.
public struct HandoffAuditRecord: Equatable, Sendable {
    /// What was done or refused.
    public struct Action: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        public static let codeIssued: Self = Self(rawValue: "code_issued")
        public static let codeRefused: Self = Self(rawValue: "code_refused")
        public static let sessionOpened: Self = Self(rawValue: "session_opened")
        public static let exchangeRefused: Self = Self(rawValue: "exchange_refused")
        public static let signedOut: Self = Self(rawValue: "signed_out")
        public static let revoked: Self = Self(rawValue: "revoked")
    }

    public var action: Action
    public var time: Timestamp
    public var keepUntil: Timestamp
    public var account: AccountID
    public var platform: PhonePlatform
    public var appVersion: String
    /// `nil` if no code was made.
    public var handoff: HandoffID?
    /// For a refusal: the ID of its rule.
    public var rule: String?
    /// For a refusal: the reference that the person was shown.
    public var reference: String?

    public init(
        _ action: Action, time: Timestamp, keepUntil: Timestamp, account: AccountID, platform: PhonePlatform,
        appVersion: String
    ) {
        self.action = action
        self.time = time
        self.keepUntil = keepUntil
        self.account = account
        self.platform = platform
        self.appVersion = appVersion
    }
}

/// Keeps the trail of each account's sign-ins.
public protocol HandoffAuditStore: AccountErasing {
    /// Adds them all, in this order.
    func appendHandoffAudit(_ records: [HandoffAuditRecord]) async throws

    /// Up to `limit`, the one added last first.
    func handoffAudit(of account: AccountID, limit: Int) async throws -> [HandoffAuditRecord]

    /// Removes up to `limit` records whose `keepUntil` is before `time`. Returns how many.
    func sweepHandoffAudit(before time: Timestamp, limit: Int) async throws -> Int
}
