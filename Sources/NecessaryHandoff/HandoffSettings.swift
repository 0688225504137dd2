/// Whether a session must belong to the installation that made the exchange.
@nonexhaustive public enum SessionBinding: String, Sendable {
    /// The exchange and every use of the session carry a request proof, so a copied token is useless.
    case required
    /// An exchange without a proof opens a session that serves whoever holds its token.
    ///
    /// Such a session never passes `DeviceVerifier.verify`.
    case optional
}

/// The names, periods and limits of an ``AppHandoff``, each with a default.
public struct HandoffSettings: Sendable {
    /// The paths and headers that the server and the app agree on.
    public var names: HandoffNames = HandoffNames()
    /// Whether a session must belong to an installation. By default it must.
    public var binding: SessionBinding = .required
    /// How long a session lasts. Twelve hours by default, which is also the most.
    public var sessionSeconds: Int = 12 * 3600
    /// How long a session may go unused before it ends. With `nil`, the default, there is no such limit.
    ///
    /// A limit costs a write for each second in which the session is used, and needs a store that is a
    /// `HandoffActivityStore`.
    public var idleSeconds: Int?
    /// Whether the association files are served. True by default.
    ///
    /// Set it to false if your site has association files of its own, into which you merge ours.
    public var servesAssociationFiles: Bool = true
    /// The earliest version of the app on each platform. An earlier one cannot sign in, and its sessions stop working.
    public var minimumAppVersions: [PhonePlatform: ClientVersion] = [:]

    /// The codes that one account may be issued. 10 in ten minutes by default.
    public var codesPerAccount: RateLimit = RateLimit(10, perSeconds: 600)
    /// The exchanges that one address may try. 1,000 a minute by default, since thousands of phones can share one
    /// carrier's address.
    public var exchangesPerAddress: RateLimit = RateLimit(1000, perSeconds: 60)
    /// How long an audit record is kept. 400 days by default.
    public var auditRetentionSeconds: Int = 400 * 86_400

    /// The observer that hears how each check ended.
    public var observer: CheckObserver?
    /// The clock that gives the time for every check.
    public var clock: any WallClock = SystemWallClock()
    /// The source of codes, tokens and the IDs of sign-ins.
    public var random: any RandomSource = SecureRandomSource()

    /// Has the last word on an exchange whose code holds. It refuses, or calls `open`.
    package var signInGuard: SignInGuard = { _, _, _, open in try await open() }

    package typealias SignInGuard =
        @Sendable (
            AccountID, ProvedCaller?, _ address: String?, _ open: @Sendable () async throws -> JSONObject
        ) async throws -> JSONObject

    /// Makes the default settings, in which every session is bound.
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
