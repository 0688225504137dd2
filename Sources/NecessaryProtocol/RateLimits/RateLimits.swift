/// A limit of so many requests in each fixed window of time.
public struct RateLimit: Equatable, Sendable {
    /// What reaching the limit does.
    public enum Mode: Sendable {
        /// A request beyond the limit is refused with 429.
        case enforced
        /// What would have been refused goes on, and the observer hears of it.
        case observed
        /// Nothing is counted.
        case off
    }

    /// How many are allowed in one window. It must be at least 1.
    public var count: Int
    /// The length of a window. Windows begin at its multiples in Unix time.
    public var windowSeconds: Int
    /// What reaching the limit does.
    public var mode: Mode

    /// Creates a limit of `count` in each window of `windowSeconds`.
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
    // These count by address, since their calls have no account. They are high, since thousands of phones can share one
    // carrier's address.
    /// The limit on registrations from one address, repeats included: 3,000 a minute by default.
    public var registrationsPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    /// The limit on registrations of new keys from one address: 2,000 an hour by default.
    public var newInstallationsPerAddress: RateLimit = RateLimit(2000, perSeconds: 3600)
    /// The limit on calls for a key challenge from one address: 3,000 a minute by default.
    public var keyChallengesPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    /// The limit on answers to key challenges from one address: 3,000 a minute by default.
    public var keyAnswersPerAddress: RateLimit = RateLimit(3000, perSeconds: 60)
    /// The limit on proved requests under installation sessions from one address: 9,000 a minute by default. Anyone can
    /// open such a session. A scan and a sign-in are three requests.
    public var installationRequestsPerAddress: RateLimit = RateLimit(9000, perSeconds: 60)

    // These count only after a good request proof, so that a stranger cannot lock anyone out.
    /// The limit on scan challenges for one installation: 20 a minute by default.
    public var scansPerInstallation: RateLimit = RateLimit(20, perSeconds: 60)
    /// The limit on one account's step-up proofs that do not hold: 10 in 15 minutes by default.
    public var failedStepUpsPerAccount: RateLimit = RateLimit(10, perSeconds: 900)
    /// The limit on one installation's step-up proofs that do not hold: 10 in 15 minutes by default.
    public var failedStepUpsPerInstallation: RateLimit = RateLimit(10, perSeconds: 900)
    /// The limit on one account's failed re-authentications: 5 in 15 minutes by default.
    public var wrongCredentialsPerAccount: RateLimit = RateLimit(5, perSeconds: 900)
    /// The limit on failed re-authentications on one installation: 10 in 15 minutes by default.
    public var wrongCredentialsPerInstallation: RateLimit = RateLimit(10, perSeconds: 900)
    /// The limit on setting one account's PIN: 10 an hour by default.
    public var pinChangesPerAccount: RateLimit = RateLimit(10, perSeconds: 3600)
    /// The limit on checks of one account's PIN: 20 a minute by default. Right PINs count too, since each takes a place
    /// in the hash queue.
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

    /// Sets a limit by the name that the specification gives it. Returns whether there is such a limit.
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
