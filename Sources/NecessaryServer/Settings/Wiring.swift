/// What every module of one gate shares.
struct Wiring: Sendable {
    let keys: Keyring
    let store: any GateStore
    let apps: AppCatalogue
    let mode: GateMode
    let clock: any WallClock
    let random: any RandomSource
    let observer: CheckObserver?

    /// An engine's settings with the gate's clock and observer. Its own would be lost in silence, so they are refused.
    func shared<Settings: EngineSettings>(with settings: Settings, called name: String) throws(ConfigurationError)
        -> Settings
    {
        guard settings.observer == nil, settings.clock is SystemWallClock else {
            throw ConfigurationError("\(name) has a clock or an observer of its own: give it to the gate instead")
        }
        var shared = settings
        shared.clock = clock
        shared.observer = observer
        return shared
    }

    func random(inPlaceOf own: any RandomSource, of name: String) throws(ConfigurationError) -> any RandomSource {
        guard own is SecureRandomSource else {
            throw ConfigurationError("\(name) has a random source of its own: give it to the gate instead")
        }
        return random
    }
}

extension Wiring {
    func verifierSettings(from own: VerifierSettings, risk: GateRisk?) throws -> VerifierSettings {
        var settings = try shared(with: own, called: "verifier")
        settings.random = try random(inPlaceOf: own.random, of: "verifier")
        settings.linksAtFirstRequest = false
        if mode == .observing { settings.rateLimits.observe() }
        if let history = risk?.engine.recorder {
            settings.recorder = { event in
                try await history(event)
                try await own.recorder?(event)
            }
        }
        return settings
    }

    func trail(_ settings: OperatorSettings) throws -> AuditTrail {
        AuditTrail(
            store: store, key: try keys.lastingKey(purpose: "trail"), settings: settings, clock: clock, random: random,
            watch: CheckWatch(observer))
    }

    func lockoutAudit(_ own: LockoutAuditSettings, provedBy verifier: DeviceVerifier) throws -> LockoutAudit {
        var settings = try shared(with: own, called: "lockoutAudit")
        settings.isEnforced = mode == .enforcing
        return try LockoutAudit(keys: keys, store: store, verifier: verifier, settings: settings)
    }
}
