/// So many in each fixed window of time.
public struct RateLimit: Equatable, Sendable {
    /// What reaching the limit does.
    public enum Mode: Sendable {
        case enforced
        /// What would have been refused goes on, and the observer hears of it.
        case observed
        /// Nothing is counted.
        case off
    }

    public var count: Int
    public var windowSeconds: Int
    public var mode: Mode

    public init(_ count: Int, perSeconds windowSeconds: Int, mode: Mode = .enforced) {
        self.count = count
        self.windowSeconds = windowSeconds
        self.mode = mode
    }

    /// Makes the limit refuse nothing. One that is off stays off.
    package mutating func observe() {
        if mode == .enforced { mode = .observed }
    }
}

/// The limits, which are counted in the store and so hold across servers.
public struct RateLimits: Equatable, Sendable {
    // By address, since these calls have no account. Thousands of phones can share one carrier's address.
    public var registrationsPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    public var newInstallationsPerAddress: RateLimit = RateLimit(2000, perSeconds: 3600)
    public var keyChallengesPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    public var keyAnswersPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    /// Proved requests under an installation session, which anyone can open. A scan and a sign-in are three.
    public var installationRequestsPerAddress: RateLimit = RateLimit(9000, perSeconds: 60)

    // Counted only after a good request proof, so that a stranger cannot lock anyone out.
    public var scansPerInstallation: RateLimit = RateLimit(20, perSeconds: 60)
    public var failedStepUpsPerAccount: RateLimit = RateLimit(10, perSeconds: 900)
    public var failedStepUpsPerInstallation: RateLimit = RateLimit(10, perSeconds: 900)
    public var wrongCredentialsPerAccount: RateLimit = RateLimit(5, perSeconds: 900)
    public var wrongCredentialsPerInstallation: RateLimit = RateLimit(10, perSeconds: 900)
    public var pinChangesPerAccount: RateLimit = RateLimit(10, perSeconds: 3600)
    /// Right ones included, since each takes a place in the hash queue.
    public var pinChecksPerAccount: RateLimit = RateLimit(20, perSeconds: 60)

    /// The default limits, all in one mode. The lock after wrong PINs is not among them, and always applies.
    public init(_ mode: RateLimit.Mode = .enforced) {
        for limit in Limit.all { self[keyPath: limit.setting].mode = mode }
    }

    /// Makes every limit refuse nothing, apart from those that bound guesses at a password or a PIN.
    package mutating func observe() {
        let onGuesses = [Limit.wrongCredentialsPerAccount, .wrongCredentialsPerInstallation, .pinChecks].map(\.name)
        for limit in Limit.all where !onGuesses.contains(limit.name) { self[keyPath: limit.setting].observe() }
    }

    /// By the name that the specification gives it. Returns whether there is such a limit.
    package mutating func set(_ name: String, to setting: RateLimit) -> Bool {
        guard let limit = Limit.all.first(where: { $0.name == name }) else { return false }
        self[keyPath: limit.setting] = setting
        return true
    }

    subscript(limit: Limit) -> RateLimiter.Rule {
        RateLimiter.Rule(limit.name, self[keyPath: limit.setting], else: limit.reason)
    }

    func validate() throws(ConfigurationError) {
        for limit in Limit.all { try self[limit].validate() }
    }
}
