extension RefusalReason {
    /// `AUDIT-9`: the address has reached ``LockoutAuditSettings/unsignedEventsPerAddress``.
    public static let tooManyAuditEventsOfAddress: Self = Self(
        "AUDIT-9", .rateLimited, "too many unsigned events from one address")
    /// `AUDIT-10`: all senders together have reached ``LockoutAuditSettings/unsignedEvents``.
    public static let tooManyUnsignedAuditEvents: Self = Self(
        "AUDIT-10", .rateLimited, "too many unsigned events in all")
    /// `AUDIT-11`: the installation has reached ``LockoutAuditSettings/eventsPerInstallation``.
    public static let tooManyAuditEventsOfInstallation: Self = Self(
        "AUDIT-11", .rateLimited, "too many events of one installation")
}

/// The limits and retention of a ``LockoutAudit``, and which events switch an installation off.
public struct LockoutAuditSettings: Sendable {
    /// The reasons for which an event switches off the installation whose request proof came with it. None by default.
    public var switchesOffFor: Set<TamperReason> = []

    /// The unsigned events that one address may send. 100 an hour by default.
    public var unsignedEventsPerAddress: RateLimit = RateLimit(100, perSeconds: 3600)
    /// The unsigned events that all senders together may send. 2,000 an hour by default.
    ///
    /// With their retention, this bounds what strangers can store. It never holds back a proved event.
    public var unsignedEvents: RateLimit = RateLimit(2000, perSeconds: 3600)
    /// The proved events that one installation may send. 5 a day by default; an honest phone sends one.
    public var eventsPerInstallation: RateLimit = RateLimit(5, perSeconds: 86_400)

    /// How long an unsigned event is kept. 30 days by default.
    public var unsignedRetentionSeconds: Int = 30 * 86_400
    /// How long an event that came with a request proof is kept. 400 days by default.
    public var provedRetentionSeconds: Int = 400 * 86_400

    /// The observer that hears how each check ended.
    public var observer: CheckObserver?
    /// The clock that gives the time for every check.
    public var clock: any WallClock = SystemWallClock()

    /// False while the server only observes, when ``switchesOffFor`` is reported and not acted on.
    package var isEnforced: Bool = true

    /// Makes the default settings, with which no event switches anything off.
    public init() {}

    var addressLimit: RateLimiter.Rule {
        .init("unsigned_audit_events_per_address", unsignedEventsPerAddress, else: .tooManyAuditEventsOfAddress)
    }

    var unsignedLimit: RateLimiter.Rule {
        .init("unsigned_audit_events", unsignedEvents, else: .tooManyUnsignedAuditEvents)
    }

    var installationLimit: RateLimiter.Rule {
        .init("audit_events_per_installation", eventsPerInstallation, else: .tooManyAuditEventsOfInstallation)
    }

    func validate() throws(ConfigurationError) {
        for rule in [addressLimit, unsignedLimit, installationLimit] { try rule.validate() }
        try requireSetting("unsignedRetentionSeconds", unsignedRetentionSeconds, in: 600...VerifierSettings.longestSpan)
        try requireSetting("provedRetentionSeconds", provedRetentionSeconds, in: 600...VerifierSettings.longestSpan)
    }
}
