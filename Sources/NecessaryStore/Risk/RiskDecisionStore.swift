import NecessaryCore

/// Names a risk decision.
public typealias DecisionID = UniqueID<IDKind.Decision>

/// What a request is answered with. Stricter is greater.
public enum RiskResponse: String, Sendable, CaseIterable, Comparable {
    case allow
    case secondFactor = "second_factor"
    /// A phone that the account trusts must approve this one.
    case trustedPhone = "trusted_phone"
    case hold
    case block

    /// The person must confirm on a phone. It is ``secondFactor`` by another name: in the app that is step-up or the PIN,
    /// and for an action from a browser it is a confirmation.
    public static let confirmOnPhone: RiskResponse = .secondFactor

    public static func < (left: RiskResponse, right: RiskResponse) -> Bool {
        allCases.prefix { $0 != right }.contains(left)
    }
}

/// Where a held request stands.
public enum ReviewStatus: String, Sendable, CaseIterable {
    case waiting
    /// The same request may now pass, once.
    case released
    /// It was released, and has passed.
    case passed
    case rejected
}

/// What an action turned out to be.
public enum RiskOutcome: String, Sendable, CaseIterable {
    case honest
    case fraud
}

/// Who released or rejected a held request, and when.
public struct ReviewNote: Equatable, Sendable {
    /// How long a release or a rejection applies: seven days.
    public static let seconds: Int = 7 * 86_400

    public var reviewer: String
    public var time: Timestamp

    public init(reviewer: String, time: Timestamp) {
        self.reviewer = reviewer
        self.time = time
    }
}

/// A decision as it is stored.
public struct RiskDecisionRecord: Equatable, Sendable {
    public var id: DecisionID
    public var time: Timestamp
    public var keepUntil: Timestamp
    public var action: String
    public var response: RiskResponse
    public var account: AccountID?
    public var installation: KeyThumbprint?
    /// Names the same request when it is sent again.
    public var requestDigest: Bytes32?
    public var reportSHA256: Bytes32?
    /// JSON of the evidence and of what each rule made of it.
    public var grounds: String
    /// `nil` unless it was held.
    public var review: ReviewStatus?
    public var reviewNote: ReviewNote?
    public var outcome: RiskOutcome?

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
    /// Inserts it, unless it is waiting for review and so is another for the same request. Returns whether it did.
    func insert(_ decision: RiskDecisionRecord) async throws -> Bool

    func decision(_ id: DecisionID) async throws -> RiskDecisionRecord?

    /// The one inserted last, of those for this request that were held.
    func heldDecision(forRequest digest: Bytes32) async throws -> RiskDecisionRecord?

    /// Up to `limit` that are waiting for review, in the order of insertion.
    func waitingDecisions(limit: Int) async throws -> [RiskDecisionRecord]

    /// Up to `limit` in the order of insertion, each with a position above 0 that can be passed as `position`.
    func decisions(after position: Int64, limit: Int) async throws -> [(position: Int64, decision: RiskDecisionRecord)]

    /// Sets `review`, and `reviewNote` if one is given, if the status is `old`. Of concurrent calls, one returns true.
    func advanceReview(of id: DecisionID, from old: ReviewStatus, to new: ReviewStatus, noting note: ReviewNote?)
        async throws -> Bool

    /// Returns false if there is no such decision.
    func setOutcome(_ outcome: RiskOutcome, of id: DecisionID) async throws -> Bool

    /// Removes up to `limit` decisions whose `keepUntil` is before `time`. Returns how many.
    ///
    /// A ``RiskLedgerStore`` keeps those that are waiting, or were reviewed within ``ReviewNote/seconds`` of `time`.
    func sweepDecisions(before time: Timestamp, limit: Int) async throws -> Int
}

/// Everything that the risk engine keeps and reads.
public typealias RiskStore = CounterStore & InstallationStore & RiskDecisionStore & RiskHistoryStore
