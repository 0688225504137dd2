/// The rules, periods and sources of a ``RiskEngine``, each with a default.
public struct RiskSettings: Sendable {
    /// The rules, by default the standard ones. Each only observes until you set its ``RiskRule/isEnforced``.
    public var rules: [RiskRule] = RiskRule.standard
    /// How long a new phone waits before it is trusted without approval. Two days by default.
    public var newPhoneSeconds: Int = 2 * 86_400
    /// A function that adds what you know before each decision: address labels, attestation trust, Apple's risk metric.
    public var describe: (@Sendable (inout RiskContext) async throws -> Void)?

    /// A function that names the country and network of an address, so that rules can tell when one is new to an
    /// account.
    public var locate: (@Sendable (_ address: String) async throws -> AddressPlace)?
    /// The usual payout of an account that has none on record. 20,000 by default: set it in your currency's smallest
    /// unit.
    public var defaultUsualAmount: Int64 = 20_000
    /// How long a payment must stand undisputed before it speaks for its payee. A week by default.
    public var disputeSeconds: Int = 7 * 86_400
    /// How long an action that was allowed counts without being recorded. 15 minutes by default.
    public var unrecordedActionSeconds: Int = 900
    /// The most holds of one account in the review queue. 5 by default.
    ///
    /// A further action is refused as held, and not queued.
    public var holdsPerAccount: Int = 5

    /// How long events are kept, and the time at which an address was first seen. 90 days by default.
    public var eventRetentionSeconds: Int = 90 * 86_400
    /// How long decisions are kept, with their evidence. 400 days by default.
    public var decisionRetentionSeconds: Int = 400 * 86_400
    /// How long the age and fraud mark of an account, installation, phone or payee are kept after it was last seen.
    ///
    /// Five years by default.
    public var subjectRetentionSeconds: Int = 5 * 365 * 86_400

    /// The observer that hears how each decision and approval ended.
    public var observer: CheckObserver?
    /// The clock that gives the time for every event and decision.
    public var clock: any WallClock = SystemWallClock()
    /// The source of decisions' IDs and of approval codes.
    public var random: any RandomSource = SecureRandomSource()

    /// Makes the default settings, in which every standard rule only observes.
    public init() {}

    func validate() throws(ConfigurationError) {
        let spans = [
            ("newPhoneSeconds", newPhoneSeconds), ("eventRetentionSeconds", eventRetentionSeconds),
            ("decisionRetentionSeconds", decisionRetentionSeconds),
            ("subjectRetentionSeconds", subjectRetentionSeconds), ("disputeSeconds", disputeSeconds),
            ("unrecordedActionSeconds", unrecordedActionSeconds),
        ]
        for (name, seconds) in spans { try requireSetting(name, seconds, in: 600...VerifierSettings.longestSpan) }
        try requireSetting("holdsPerAccount", holdsPerAccount, in: 1...50)
        try requireSetting("defaultUsualAmount", Int(clamping: defaultUsualAmount), in: 1...Int.max)
        guard Set(rules.map(\.name)).count == rules.count else { throw ConfigurationError("two rules have one name") }
        try rules.requireUsable()
    }
}

extension CheckName {
    /// A decision of the risk rules. Its event's `findings` name the rules that were above their limits.
    public static let riskDecision: Self = Self("risk_decision")
    /// A request for an approval code, or the approval of a phone with one.
    public static let phoneApproval: Self = Self("phone_approval")
}

/// Keeps the history of accounts, phones and addresses, and decides by it. Make one and share it.
///
/// ```swift
/// func approve(_ payout: RiskEvent, with risk: RiskEngine) async throws {
///     let approved = try await verifier.verify(request, requiring: [.scan, risk.requirement(for: payout)])
///     // Move the money.
///     try await risk.record(payout, by: RiskContext(approved.caller))
/// }
/// ```
public final class RiskEngine: Sendable {
    let store: any RiskStore
    let ledger: any RiskLedgerStore
    let turns: TurnQueue = TurnQueue()
    let settings: RiskSettings
    /// The rules of the settings, until a gate replaces them with what its operators have set.
    package let liveRules: Locked<[RiskRule]>
    let key: SecretKey
    let limiter: RateLimiter
    let watch: CheckWatch
    let phones: AccountPhones
    package let upkeep: Upkeep

    /// Makes an engine over a store. Keep its ``run()`` going.
    ///
    /// With a store that is no `RiskLedgerStore`, each subject's evidence is its latest 100 events, an action counts
    /// only once it is recorded, and payees have no standing.
    ///
    /// - Throws: A `ConfigurationError` for settings or rules that cannot be used.
    public convenience init(keys: Keyring, store: any RiskStore, settings: RiskSettings = RiskSettings()) throws {
        let ledger = store as? any RiskLedgerStore ?? PlainLedger(store: store)
        try self.init(keys: keys, store: store, ledger: ledger, settings: settings)
    }

    init(keys: Keyring, store: any RiskStore, ledger: any RiskLedgerStore, settings: RiskSettings) throws {
        try settings.validate()
        self.store = store
        self.ledger = ledger
        self.settings = settings
        liveRules = Locked(settings.rules)
        key = try keys.lastingKey(purpose: "risk")
        watch = CheckWatch(settings.observer)
        limiter = try RateLimiter(keys: keys, store: store, clock: settings.clock, watch: watch)
        phones = AccountPhones(installations: store, history: store)
        upkeep = Upkeep(
            [store.sweepRiskHistory, store.sweepDecisions, ledger.sweepRiskNotes, store.sweepCounters],
            clock: settings.clock, watch: watch)
    }

    /// Sweeps once a minute until the task is cancelled.
    public func run() async {
        await upkeep.run()
    }

    /// Removes what is past its retention, and returns how many records that was.
    @discardableResult
    public func sweep() async throws -> Int {
        try await upkeep.sweep()
    }

    var now: Timestamp { settings.clock.now }
    package var rules: [RiskRule] { liveRules.withLock { $0 } }

    func keyed(_ purpose: String, _ account: AccountID?, _ text: String) throws -> Bytes32 {
        try key.authenticate(FieldWriter().adding(purpose).adding(account?.text ?? "").adding(text).bytes)
    }
}
