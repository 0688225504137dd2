import NecessaryCore

/// Names a risk decision.
public typealias DecisionID = UniqueID<IDKind.Decision>

/// What a request is answered with. Stricter is greater.
public enum RiskResponse: String, Sendable, CaseIterable, Comparable {
    /// The request may go on.
    case allow
    /// The request needs a second factor, such as step-up or the PIN.
    case secondFactor = "second_factor"
    /// A phone that the account trusts must approve this one.
    case trustedPhone = "trusted_phone"
    /// The request is refused until a reviewer has released it.
    case hold
    /// The request is refused, and no reviewer is asked.
    case block

    /// The person must confirm on a phone. It is ``secondFactor`` by another name: in the app that is step-up or the
    /// PIN, and for an action from a browser it is a confirmation.
    public static let confirmOnPhone: RiskResponse = .secondFactor

    public static func < (left: RiskResponse, right: RiskResponse) -> Bool {
        allCases.prefix { $0 != right }.contains(left)
    }
}

/// Where a held request stands.
public enum ReviewStatus: String, Sendable, CaseIterable {
    /// No reviewer has decided yet.
    case waiting
    /// A reviewer has released the request, which may now pass once.
    case released
    /// The request was released, and has passed.
    case passed
    /// A reviewer has rejected the request.
    case rejected
}

/// What an action turned out to be.
public enum RiskOutcome: String, Sendable, CaseIterable {
    /// The action was the customer's own, and no fraud.
    case honest
    /// The action was fraud.
    case fraud
}

/// Who released or rejected a held request, and when.
public struct ReviewNote: Equatable, Sendable {
    /// How long a release or a rejection applies: seven days.
    public static let seconds: Int = 7 * 86_400

    /// The reviewer, as the host named them.
    public var reviewer: String
    /// When the reviewer decided.
    public var time: Timestamp

    /// Creates a note from its reviewer and its time.
    public init(reviewer: String, time: Timestamp) {
        self.reviewer = reviewer
        self.time = time
    }
}

/// A decision as it is stored.
public struct RiskDecisionRecord: Equatable, Sendable {
    /// The decision's ID.
    public var id: DecisionID
    /// When the decision was made.
    public var time: Timestamp
    /// When the decision may be swept. A ``RiskLedgerStore`` keeps it longer if it waits for review or had one lately.
    public var keepUntil: Timestamp
    /// The kind of the action that was decided on, such as `payout`.
    public var action: String
    /// What the decision answered.
    public var response: RiskResponse
    /// The account that acted, or `nil` if the request came under none.
    public var account: AccountID?
    /// The key of the phone that acted, or `nil` if there was none or it has been erased.
    public var installation: KeyThumbprint?
    /// A digest that names the same request when it is sent again.
    public var requestDigest: Bytes32?
    /// The SHA-256 of the signed report that the decision saw, or `nil` if it saw none.
    public var reportSHA256: Bytes32?
    /// JSON of the evidence and of what each rule made of it.
    public var grounds: String
    /// Where the review stands, or `nil` unless the request was held for one.
    public var review: ReviewStatus?
    /// Who reviewed the request and when, or `nil` if nobody has.
    public var reviewNote: ReviewNote?
    /// What the action turned out to be, or `nil` until the host says.
    public var outcome: RiskOutcome?

    /// Creates a decision that names nobody yet, and has no review and no outcome.
    public init(
        id: DecisionID, time: Timestamp, keepUntil: Timestamp, action: String, response: RiskResponse, grounds: String
    ) {
        self.id = id
        self.time = time
        self.keepUntil = keepUntil
        self.action = action
        self.response = response
        self.grounds = grounds
    }
}

/// Keeps decisions, their reviews and their outcomes.
public protocol RiskDecisionStore: AccountErasing {
    /// Inserts the decision, unless it is waiting for review and so is another for the same request. Returns whether it
    /// did.
    func insert(_ decision: RiskDecisionRecord) async throws -> Bool

    /// The decision with this ID, or `nil` if the store has none.
    func decision(_ id: DecisionID) async throws -> RiskDecisionRecord?

    /// The decision that was inserted last, of those for this request that were held for review.
    func heldDecision(forRequest digest: Bytes32) async throws -> RiskDecisionRecord?

    /// Up to `limit` decisions that are waiting for review, in the order of insertion.
    func waitingDecisions(limit: Int) async throws -> [RiskDecisionRecord]

    /// Up to `limit` decisions after `position`, in the order of insertion. Each comes with its own position, which is
    /// above 0 and can be passed to the next call.
    func decisions(after position: Int64, limit: Int) async throws -> [(position: Int64, decision: RiskDecisionRecord)]

    /// Sets `review`, and `reviewNote` if one is given, if the status is `old`. Of concurrent calls, one returns true.
    func advanceReview(of id: DecisionID, from old: ReviewStatus, to new: ReviewStatus, noting note: ReviewNote?)
        async throws -> Bool

    /// Sets the decision's `outcome`. Returns false if there is no such decision.
    func setOutcome(_ outcome: RiskOutcome, of id: DecisionID) async throws -> Bool

    /// Removes up to `limit` decisions whose `keepUntil` is before `time`. Returns how many.
    ///
    /// A ``RiskLedgerStore`` keeps those that are waiting, or were reviewed within ``ReviewNote/seconds`` of `time`.
    func sweepDecisions(before time: Timestamp, limit: Int) async throws -> Int
}

/// Everything that the risk engine keeps and reads.
public typealias RiskStore = CounterStore & InstallationStore & RiskDecisionStore & RiskHistoryStore
