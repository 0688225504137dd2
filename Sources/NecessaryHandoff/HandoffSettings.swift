/// Whether a session must belong to the installation that made the exchange.
@nonexhaustive public enum SessionBinding: String, Sendable {
    /// The exchange and every use of the session carry a request proof, so a copied token is useless.
    case required
    /// An exchange without a proof opens a session that serves whoever holds its token. Such a session never passes
    /// `DeviceVerifier.verify`.
    case optional
}

/// What a host may change.
public struct HandoffSettings: Sendable {
    public var names: HandoffNames = HandoffNames()
    public var binding: SessionBinding = .required
    /// Twelve hours at most.
    public var sessionSeconds: Int = 12 * 3600
    /// A session ends once it has not been used for this long. That costs a write for each second in which it is used, and
    /// needs a store that is a `HandoffActivityStore`.
    public var idleSeconds: Int?
    /// Set it to false if your site has association files of its own, into which you merge ours.
    public var servesAssociationFiles: Bool = true
    /// An earlier app cannot sign in, and its sessions stop working.
    public var minimumAppVersions: [PhonePlatform: ClientVersion] = [:]

    public var codesPerAccount: RateLimit = RateLimit(10, perSeconds: 600)
    /// Thousands of phones can share one carrier's address.
    public var exchangesPerAddress: RateLimit = RateLimit(1000, perSeconds: 60)
    public var auditRetentionSeconds: Int = 400 * 86_400

    public var observer: CheckObserver?
    public var clock: any WallClock = SystemWallClock()
    public var random: any RandomSource = SecureRandomSource()

    /// Has the last word on an exchange whose code holds. It refuses, or calls `open`.
    package var signInGuard: SignInGuard = { _, _, _, open in try await open() }

    package typealias SignInGuard =
        @Sendable (
            AccountID, ProvedCaller?, _ address: String?, _ open: @Sendable () async throws -> JSONObject
        ) async throws -> JSONObject

    public init() {}

    var codeLimit: RateLimiter.Rule { .init("handoff_codes", codesPerAccount, else: .tooManyHandoffCodes) }
    var exchangeLimit: RateLimiter.Rule { .init("handoff_exchanges", exchangesPerAddress, else: .tooManyExchanges) }

    func validate() throws(ConfigurationError) {
        try names.validate()
        try codeLimit.validate()
        try exchangeLimit.validate()
        try requireSetting("sessionSeconds", sessionSeconds, in: Contract.codeSeconds...12 * 3600)
        if let idleSeconds { try requireSetting("idleSeconds", idleSeconds, in: 60...12 * 3600) }
        try requireSetting("auditRetentionSeconds", auditRetentionSeconds, in: 600...VerifierSettings.longestSpan)
    }
}
