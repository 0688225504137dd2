import NecessaryCore

/// One step in an account's sign-ins. It has no place for a code, a verifier, a state or a token, or a hash of one.
public struct HandoffAuditRecord: Equatable, Sendable {
    /// What was done or refused.
    public struct Action: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// A code was issued to the browser.
        public static let codeIssued: Self = Self(rawValue: "code_issued")
        /// A signed-in person was refused a code, by one of `HANDOFF-10` to `HANDOFF-14`.
        public static let codeRefused: Self = Self(rawValue: "code_refused")
        /// A code was exchanged for a session.
        public static let sessionOpened: Self = Self(rawValue: "session_opened")
        /// The exchange of a known code was refused, by one of `HANDOFF-20` to `HANDOFF-26`.
        public static let exchangeRefused: Self = Self(rawValue: "exchange_refused")
        /// The app ended its own session.
        public static let signedOut: Self = Self(rawValue: "signed_out")
        /// A code or a session that was still live was revoked.
        public static let revoked: Self = Self(rawValue: "revoked")
    }

    /// What was done or refused.
    public var action: Action
    /// When the step was taken.
    public var time: Timestamp
    /// When the record may be swept.
    public var keepUntil: Timestamp
    /// The account whose sign-in it was.
    public var account: AccountID
    /// The platform that the app named.
    public var platform: PhonePlatform
    /// The version that the app named.
    public var appVersion: String
    /// The sign-in's ID, or `nil` if no code was made.
    public var handoff: HandoffID?
    /// The ID of the rule that was broken, or `nil` unless this is a refusal.
    public var rule: String?
    /// The reference that the person was shown, or `nil` unless this is a refusal.
    public var reference: String?

    /// Creates a record that names no sign-in and no refusal yet.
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
    /// Adds all the records, in this order.
    func appendHandoffAudit(_ records: [HandoffAuditRecord]) async throws

    /// Up to `limit` of the account's records, the last added first.
    func handoffAudit(of account: AccountID, limit: Int) async throws -> [HandoffAuditRecord]

    /// Removes up to `limit` records whose `keepUntil` is before `time`. Returns how many.
    func sweepHandoffAudit(before time: Timestamp, limit: Int) async throws -> Int
}
