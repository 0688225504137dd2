/// What a host may change about confirmations.
public struct ConfirmationSettings: Sendable {
    /// Hears of each new confirmation, so that you can send your own push. Put neither its details nor its code in that.
    ///
    /// If it throws, the observer hears, and the confirmation waits all the same.
    public var hook: (@Sendable (Confirmation) async throws -> Void)?
    /// How many of an account's confirmations may go unapproved. One that is approved stops counting.
    public var unapproved: RateLimit = RateLimit(10, perSeconds: 600)
    /// The same for a day.
    public var unapprovedInADay: RateLimit = RateLimit(30, perSeconds: 86_400)
    /// So many wrong codes cancel a confirmation.
    public var wrongCodes: Int = 3
    /// For how long an approval can be spent.
    public var spendingSeconds: Int = 300
    /// How long a confirmation and its receipt are kept.
    public var retentionSeconds: Int = 400 * 86_400

    /// The defaults, with no hook.
    public init() {}

    var limits: [RateLimiter.Rule] {
        [
            RateLimiter.Rule("confirmations", unapproved, else: .tooManyConfirmations),
            RateLimiter.Rule("confirmations_in_a_day", unapprovedInADay, else: .tooManyConfirmations),
        ]
    }

    func validate() throws(ConfigurationError) {
        for limit in limits { try limit.validate() }
        try requireSetting("wrongCodes", wrongCodes, in: 1...5)
        try requireSetting("spendingSeconds", spendingSeconds, in: 10...3600)
        try requireSetting("retentionSeconds", retentionSeconds, in: 86_400...VerifierSettings.longestSpan)
    }
}
