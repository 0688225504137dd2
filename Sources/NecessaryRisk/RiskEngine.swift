/// What a host may change.
public struct RiskSettings: Sendable {
    /// Each only observes until you set its ``RiskRule/isEnforced``.
    public var rules: [RiskRule] = RiskRule.standard
    /// After this long, a new phone is trusted without approval.
    public var newPhoneSeconds: Int = 2 * 86_400
    /// Adds what you know before each decision: address labels, attestation trust, Apple's risk metric.
    public var describe: (@Sendable (inout RiskContext) async throws -> Void)?

    /// Names the country and the network of a client's address, so that rules can tell when one is new to an account.
    public var locate: (@Sendable (_ address: String) async throws -> AddressPlace)?
    /// Stands for the usual payout of an account that has none on record. Set it in your own currency's unit.
    public var defaultUsualAmount: Int64 = 20_000
    /// How long a payment must stand undisputed before it speaks for its payee.
    public var disputeSeconds: Int = 7 * 86_400
    /// How long an action that was allowed counts without being recorded.
    public var unrecordedActionSeconds: Int = 900
    /// The most holds of one account in the review queue. A further action is refused as held, and not queued.
    public var holdsPerAccount: Int = 5

    /// For events, and for when an address was first seen.
    public var eventRetentionSeconds: Int = 90 * 86_400
    public var decisionRetentionSeconds: Int = 400 * 86_400
    /// For the age and fraud mark of an account, installation, phone or payee, from when it was last seen.
    public var subjectRetentionSeconds: Int = 5 * 365 * 86_400

    public var observer: CheckObserver?
    public var clock: any WallClock = SystemWallClock()
    public var random: any RandomSource = SecureRandomSource()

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
    public static let riskDecision: Self = Self("risk_decision")
    public static let phoneApproval: Self = Self("phone_approval")
}

/// Keeps the history of accounts, phones and addresses, and decides by it. Make one and share it.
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

    /// With a store that is no `RiskLedgerStore`, each subject's evidence is its latest 100 events, an action counts only
    /// once it is recorded, and payees have no standing.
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
