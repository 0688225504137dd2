/// What a host may change about confirmations.
public struct ConfirmationSettings: Sendable {
    /// The closure that hears of each new confirmation, so that you can send your own push. Put neither the details nor
    /// the code in that push.
    ///
    /// If it throws, the observer hears, and the confirmation waits all the same.
    public var hook: (@Sendable (Confirmation) async throws -> Void)?
    /// How many of an account's confirmations may go unapproved in a short time. The default is 10 in ten minutes. One
    /// that is approved stops counting.
    public var unapproved: RateLimit = RateLimit(10, perSeconds: 600)
    /// How many of an account's confirmations may go unapproved in a day. The default is 30.
    public var unapprovedInADay: RateLimit = RateLimit(30, perSeconds: 86_400)
    /// How many wrong codes cancel a confirmation, from 1 to 5. The default is 3.
    public var wrongCodes: Int = 3
    /// For how long an approval can be spent, from ten seconds to an hour. The default is five minutes.
    public var spendingSeconds: Int = 300
    /// How long a confirmation and its receipt are kept, which is at least a day. The default is 400 days.
    public var retentionSeconds: Int = 400 * 86_400

    /// Makes the default settings, which have no hook.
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
