/// How Play Integrity tokens are opened, and how many of them Google is asked to open.
///
/// ```swift
/// let google = try GoogleServices(serviceAccountKey: keyFile, http: send)
/// var settings = AdmissionSettings()
/// settings.playIntegrity = PlayIntegritySettings(google: google)
/// ```
public struct PlayIntegritySettings: Sendable {
    /// The client that has Google open standard tokens, and classic ones too unless there are ``responseKeys``.
    public var google: GoogleServices?
    /// The keys that open classic tokens on your server, with no limit or budget. Each app has its own.
    public var responseKeys: [PlayResponseKeys]

    /// The calls to Google of all your servers together. 9,000 a day by default, under Google's default quota of
    /// 10,000.
    ///
    /// The last fifth is kept for installations under an account session, so that strangers cannot spend it.
    public var budget: RateLimit = RateLimit(9000, perSeconds: 86_400)
    /// The calls to Google that one address may cause. 60 an hour by default.
    public var callsPerAddress: RateLimit = RateLimit(60, perSeconds: 3600)
    /// The calls to Google that one installation may cause. 10 an hour by default.
    public var callsPerInstallation: RateLimit = RateLimit(10, perSeconds: 3600)

    /// Makes settings with one way to open tokens, or both. ``AppAdmission`` refuses to start with neither.
    public init(google: GoogleServices? = nil, responseKeys: [PlayResponseKeys] = []) {
        self.google = google
        self.responseKeys = responseKeys
    }

    var addressRule: RateLimiter.Rule {
        .init("integrity_tokens_per_address", callsPerAddress, else: .tooManyIntegrityTokensOfAddress)
    }

    var installationRule: RateLimiter.Rule {
        .init("integrity_tokens_per_installation", callsPerInstallation, else: .tooManyIntegrityTokensOfInstallation)
    }

    /// Returns the budget for a caller. Everyone raises one counter, and those with no account stop at a lower count.
    func budgetRule(hasAccount: Bool) -> RateLimiter.Rule {
        var share = budget
        if !hasAccount { share.count -= budget.count / 5 }
        return .init("integrity_tokens", share, else: .tooManyAttestations)
    }

    func validate() throws(ConfigurationError) {
        guard google != nil || !responseKeys.isEmpty else {
            throw ConfigurationError("playIntegrity could open no token: give it google or responseKeys")
        }
        for rule in [addressRule, installationRule, budgetRule(hasAccount: true)] { try rule.validate() }
    }
}
