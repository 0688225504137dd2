import NecessaryCore

/// Asks for the latest events of one subject or payee.
public struct RiskEventQuery: Sendable {
    /// Whose events a query asks for.
    public enum Scope: Hashable, Sendable {
        /// The events that have this among their `subjects`.
        case subject(RiskSubject)
        /// The events with this `sharedPayee`.
        case sharedPayee(Bytes32)
    }

    /// Whose events are asked for.
    public let scope: Scope
    /// The kind of the events, or `nil` for each kind that there is.
    public let kind: String?
    /// The times within which the events happened.
    public let times: ClosedRange<Timestamp>
    /// The most events of one kind.
    public let limit: Int

    package init(
        _ scope: Scope, kind: String? = nil, from start: Timestamp = Timestamp(unixSeconds: .min),
        through end: Timestamp = Timestamp(unixSeconds: .max), limit: Int
    ) {
        self.scope = scope
        self.kind = kind
        times = start...end
        self.limit = limit
    }
}

/// A number that is kept about a subject, such as when it was marked. Its subject, name and source are its key.
public struct RiskNote: Equatable, Sendable {
    /// The name of the count of an installation's erased links.
    public static let erasedAccounts: String = "erased_accounts"
    /// The name of the count of an installation's erased events of the kind `bonus_claim`.
    public static let erasedClaims: String = "erased_claims"

    /// What the note is about.
    public var subject: RiskSubject
    /// The note's name, which is one of a small fixed set.
    public var name: String
    /// What the note came from, or zeros.
    public var source: Bytes32
    /// A time, an amount or a count, as the note's name says.
    public var value: Int64
    /// The account with which the note is erased, if any.
    public var owner: AccountID?
    /// When the note may be swept.
    public var keepUntil: Timestamp

    /// Creates a note from all its parts.
    public init(
        on subject: RiskSubject, name: String, source: Bytes32, value: Int64, owner: AccountID?, keepUntil: Timestamp
    ) {
        self.subject = subject
        self.name = name
        self.source = source
        self.value = value
        self.owner = owner
        self.keepUntil = keepUntil
    }
}

/// What a risk store needs so that its evidence cannot be flooded and its limits hold under concurrency. Each method is
/// one atomic step.
///
/// Its erasures do two things more. An account's takes the notes that it owns. And in the same step as an erasure takes
/// links or bonus claims from an installation whose subject is held, it adds their number to that installation's
/// ``RiskNote/erasedAccounts`` and ``RiskNote/erasedClaims``, which have no source and last as long as the subject
/// would.
public protocol RiskLedgerStore: Sendable {
    /// For each query, the events whose `keepUntil` is not before `now`. Those of a kind stand together, the latest
    /// first.
    func events(matching queries: [RiskEventQuery], at now: Timestamp) async throws -> [[RiskEventRecord]]

    /// Inserts a decision as `RiskDecisionStore` does, and with it a pending event, if no other decision came between.
    ///
    /// - Parameters:
    ///   - decision: The decision.
    ///   - event: Takes the place of any that has the same `account` and `pendingFor`.
    ///   - turns: Each must still have this value, or not be held.
    ///   - next: The value that each of them then gets. They may get it even if this returns false.
    /// - Returns: Whether it inserted the decision.
    func insert(
        _ decision: RiskDecisionRecord, allowing event: RiskEventRecord?, taking turns: [RiskNote], next: Int64
    ) async throws -> Bool

    /// Records an event, by settling the like one that is pending if there is one.
    ///
    /// It does what ``RiskHistoryStore/append(_:subjects:link:)`` does, unless an event is pending and has not lapsed
    /// at this one's time, with the same account, kind, amount and counterparty, and the same decision if this one has
    /// any. The earliest such event then stops being pending, and gets this one's `keepUntil`.
    func settle(_ event: RiskEventRecord, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws

    /// Removes the events of this kind that name a decision.
    func removeEvents(of decision: DecisionID, kind: String) async throws

    /// Removes a subject's record, so that its age starts afresh.
    func removeRecord(of subject: RiskSubject) async throws

    /// Takes from the account's links each approval that was given at `time` or later.
    func withdrawApprovals(of account: AccountID, from time: Timestamp) async throws

    /// The account's latest 100 holds that are waiting or released, and the last hold of each request, the latest
    /// first.
    func holds(of account: AccountID?, orFor requests: [Bytes32]) async throws -> [RiskDecisionRecord]

    /// Up to `limit` decisions that are waiting for review and were inserted after `last`. If the store no longer has
    /// that one, they begin with the first.
    func waitingDecisions(after last: DecisionID, limit: Int) async throws -> [RiskDecisionRecord]

    /// A position for `decisions(after:limit:)`, after which stands every decision from `time` on.
    func positionOfDecisions(from time: Timestamp) async throws -> Int64

    /// The notes on these subjects, in any order.
    func notes(on subjects: [RiskSubject]) async throws -> [RiskNote]

    /// The notes from one source, which is not zeros, in any order.
    func notes(from source: Bytes32) async throws -> [RiskNote]

    /// Inserts the note unless its key is held. Of concurrent calls, exactly one returns true.
    func insert(_ note: RiskNote) async throws -> Bool

    /// Removes the note with this one's key.
    func remove(_ note: RiskNote) async throws

    /// Stores subjects and notes in bulk, and each link that is not held. A subject joins one that is held as in
    /// `append`, and a note replaces it. No key is given twice.
    func add(subjects: [RiskSubjectRecord], links: [RiskLinkRecord], notes: [RiskNote]) async throws

    /// Removes up to `limit` notes whose `keepUntil` is before `time`. Returns how many.
    func sweepRiskNotes(before time: Timestamp, limit: Int) async throws -> Int
}
