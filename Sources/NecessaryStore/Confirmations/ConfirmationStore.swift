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
    /// The part of a confirmation that stays as the host asked for it.
    public struct Question: Equatable, Sendable {
        /// The host's name for what is confirmed.
        public var kind: String
        /// A keyed digest of the code that the person must type.
        public var codeDigest: Bytes32
        /// What an approval needs, as JSON that the store does not read.
        public var requirements: String
        /// When the confirmation was asked for.
        public var askedAt: Timestamp
        /// The moment from which no phone can decide the confirmation.
        public var expiresAt: Timestamp
        /// A keyed digest of the amount and the payee, if it was asked for an action that has a risk decision.
        public var actionDigest: Bytes32?
        private let content: Redacted<JSONObject>

        /// What the phone shows, in order.
        public var details: JSONObject { content.value }

        /// Creates a question that has no ``actionDigest`` yet.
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

    /// The confirmation's ID.
    public var id: ConfirmationID
    /// The account whose phone is to decide.
    public var account: AccountID
    /// What is asked.
    public var question: Question
    /// When the confirmation may be swept.
    public var keepUntil: Timestamp

    /// The record's version: 1 when it is inserted, and one more with every change. The ``id``, ``account``,
    /// ``question`` and ``keepUntil`` never change.
    public var version: Int64 = 1
    /// Where the confirmation stands.
    public var state: ConfirmationState = .waiting
    /// How many wrong codes have been typed.
    public var wrongCodes: Int = 0
    /// When the confirmation stopped waiting, or `nil` if it has not been decided or cancelled.
    public var decidedAt: Timestamp?
    /// The key of the phone that decided the confirmation, if one has.
    public var decidedBy: KeyThumbprint?
    /// When the approval was used, or `nil` if it has not been.
    public var spentAt: Timestamp?
    private var signed: Redacted<JSONObject?> = Redacted(nil)

    /// What the phone that decided the confirmation signed, or `nil` if none has.
    public var receipt: JSONObject? {
        get { signed.value }
        set { signed = Redacted(newValue) }
    }

    /// Creates a confirmation that waits.
    public init(id: ConfirmationID, account: AccountID, question: Question, keepUntil: Timestamp) {
        self.id = id
        self.account = account
        self.question = question
        self.keepUntil = keepUntil
    }
}

/// Keeps confirmations. Erasing an account removes its own.
public protocol ConfirmationStore: AccountErasing {
    /// Inserts the confirmation. Its ID is random, and so never taken.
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
