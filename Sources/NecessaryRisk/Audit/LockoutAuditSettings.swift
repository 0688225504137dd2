extension RefusalReason {
    public static let tooManyAuditEventsOfAddress: Self = Self(
        "AUDIT-9", .rateLimited, "too many unsigned events from one address")
    public static let tooManyUnsignedAuditEvents: Self = Self(
        "AUDIT-10", .rateLimited, "too many unsigned events in all")
    public static let tooManyAuditEventsOfInstallation: Self = Self(
        "AUDIT-11", .rateLimited, "too many events of one installation")
}

/// What a host may change.
public struct LockoutAuditSettings: Sendable {
    /// An event with one of these reasons switches off the installation whose request proof came with it.
    public var switchesOffFor: Set<TamperReason> = []

    public var unsignedEventsPerAddress: RateLimit = RateLimit(100, perSeconds: 3600)
    /// With their retention, this bounds what strangers can store. It never holds back a proved event.
    public var unsignedEvents: RateLimit = RateLimit(2000, perSeconds: 3600)
    /// An honest phone sends one.
    public var eventsPerInstallation: RateLimit = RateLimit(5, perSeconds: 86_400)

    public var unsignedRetentionSeconds: Int = 30 * 86_400
    public var provedRetentionSeconds: Int = 400 * 86_400

    public var observer: CheckObserver?
    public var clock: any WallClock = SystemWallClock()

    /// False while the server only observes, when ``switchesOffFor`` is reported and not acted on.
    package var isEnforced: Bool = true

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
