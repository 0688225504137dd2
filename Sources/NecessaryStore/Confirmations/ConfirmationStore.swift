import NecessaryCore

/// Names a confirmation. It is no secret.
public typealias ConfirmationID = UniqueID<ConfirmationRecord>

/// Where a confirmation stands.
public enum ConfirmationState: String, Sendable {
    /// No phone has decided, and there is still time.
    case waiting
    /// A phone has approved it. It stays so once it is spent.
    case approved
    /// A phone has declined it.
    case declined
    /// No phone decided in time. A store keeps such a one as `waiting`.
    case expired
    /// The host or an operator has taken it back, or too many wrong codes were typed.
    case cancelled
}

/// A confirmation as it is stored. Printing one shows neither its details nor its receipt.
public struct ConfirmationRecord: Equatable, Sendable {
    /// What stays as the host asked for it.
    public struct Question: Equatable, Sendable {
        /// The host's name for what is confirmed.
        public var kind: String
        /// A keyed digest of the code.
        public var codeDigest: Bytes32
        /// What an approval needs, as JSON that the store does not read.
        public var requirements: String
        /// When it was asked for.
        public var askedAt: Timestamp
        /// From this moment no phone can decide it.
        public var expiresAt: Timestamp
        /// A keyed digest of the amount and the payee, if it was asked for an action that has a risk decision.
        public var actionDigest: Bytes32?
        private let content: Redacted<JSONObject>

        /// What the phone shows, in order.
        public var details: JSONObject { content.value }

        /// A question with all its parts.
        public init(
            kind: String, details: JSONObject, codeDigest: Bytes32, requirements: String, askedAt: Timestamp,
            expiresAt: Timestamp
        ) {
            self.kind = kind
            content = Redacted(details)
            self.codeDigest = codeDigest
            self.requirements = requirements
            self.askedAt = askedAt
            self.expiresAt = expiresAt
        }
    }

    /// Its name.
    public var id: ConfirmationID
    /// Whose phone is to decide.
    public var account: AccountID
    /// What is asked.
    public var question: Question
    /// When it may be swept.
    public var keepUntil: Timestamp

    /// 1 when it is inserted, and one more with every change. Only this and what follows it ever changes.
    public var version: Int64 = 1
    /// Where it stands.
    public var state: ConfirmationState = .waiting
    /// How many wrong codes have been typed.
    public var wrongCodes: Int = 0
    /// When it stopped waiting.
    public var decidedAt: Timestamp?
    /// The key of the phone that decided it.
    public var decidedBy: KeyThumbprint?
    /// When its approval was used.
    public var spentAt: Timestamp?
    private var signed: Redacted<JSONObject?> = Redacted(nil)

    /// What that phone signed.
    public var receipt: JSONObject? {
        get { signed.value }
        set { signed = Redacted(newValue) }
    }

    /// A confirmation that waits.
    public init(id: ConfirmationID, account: AccountID, question: Question, keepUntil: Timestamp) {
        self.id = id
        self.account = account
        self.question = question
        self.keepUntil = keepUntil
    }
}

/// Keeps confirmations. Erasing an account removes its own.
public protocol ConfirmationStore: AccountErasing {
    /// Inserts it. Its ID is random, and so never taken.
    func insert(_ confirmation: ConfirmationRecord) async throws

    /// The confirmation with this ID, if it is held.
    func confirmation(_ id: ConfirmationID) async throws -> ConfirmationRecord?

    /// Up to `limit` of an account's confirmations that were asked for at `start` or later, the last inserted first
    /// among those of one second, and otherwise the latest first.
    func confirmations(of account: AccountID, from start: Timestamp, limit: Int) async throws -> [ConfirmationRecord]

    /// Stores the record if the held one is at `version`. Of concurrent calls, at most one returns true.
    func replaceConfirmation(_ confirmation: ConfirmationRecord, ifAtVersion version: Int64) async throws -> Bool

    /// Removes up to `limit` confirmations whose `keepUntil` is before `time`. Returns how many.
    func sweepConfirmations(before time: Timestamp, limit: Int) async throws -> Int
}
