/// How Play Integrity tokens are opened, and how many of them Google is asked to open.
///
/// ```swift
/// let google = try GoogleServices(serviceAccountKey: keyFile, http: send)
/// settings.playIntegrity = PlayIntegritySettings(google: google)
/// ```
public struct PlayIntegritySettings: Sendable {
    /// Opens standard tokens, and classic ones too unless there are ``responseKeys``.
    public var google: GoogleServices?
    /// Open classic tokens here, with no limit or budget. Each app has its own.
    public var responseKeys: [PlayResponseKeys]

    /// The calls to Google of all your servers together. Its default quota is 10,000 a day.
    ///
    /// The last fifth is kept for installations under an account session, so that strangers cannot spend it.
    public var budget: RateLimit = RateLimit(9000, perSeconds: 86_400)
    /// The calls to Google that one address may cause.
    public var callsPerAddress: RateLimit = RateLimit(60, perSeconds: 3600)
    /// The calls to Google that one installation may cause.
    public var callsPerInstallation: RateLimit = RateLimit(10, perSeconds: 3600)

    /// Play Integrity with one way to open tokens, or both.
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

    /// Everyone raises one counter, and strangers stop at a lower count.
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
