/// What a host may change.
public struct AdmissionSettings: Sendable {
    public var roots: AttestationRoots = .platforms

    // For each application.
    public var unattestedEmailCodes: RateLimit = RateLimit(300, perSeconds: 3600)
    public var developmentSignIns: RateLimit = RateLimit(200, perSeconds: 3600)
    public var degradedSignIns: RateLimit = RateLimit(500, perSeconds: 3600)
    public var degradedSignInsPerAddress: RateLimit = RateLimit(30, perSeconds: 3600)
    /// Checking a chain costs many signatures, and needs no authorisation.
    public var attestationsPerAddress: RateLimit = RateLimit(1000, perSeconds: 60)

    /// How long an App Attest key is kept after its last use. An app whose key is gone registers another.
    public var keyRetentionSeconds: Int = 365 * 86_400
    /// How long an installation's attestation counts.
    public var installationTrustSeconds: Int = 90 * 86_400

    public var observer: CheckObserver?
    public var clock: any WallClock = SystemWallClock()

    public init() {}

    var limits: AdmissionLimits {
        AdmissionLimits(
            codes: .init("unattested_codes", unattestedEmailCodes, else: .tooManyUnattestedCodes),
            development: .init("development_sign_ins", developmentSignIns, else: .tooManyDevelopmentSignIns),
            degraded: .init("degraded_sign_ins", degradedSignIns, else: .tooManyDegradedSignIns),
            degradedPerAddress: .init(
                "degraded_sign_ins_per_address", degradedSignInsPerAddress, else: .tooManyDegradedSignInsOfAddress),
            attestations: .init("attestations", attestationsPerAddress, else: .tooManyAttestations))
    }

    func validate() throws(ConfigurationError) {
        for rule in [limits.codes, limits.development, limits.degraded, limits.degradedPerAddress, limits.attestations]
        {
            try rule.validate()
        }
        try requireSetting("keyRetentionSeconds", keyRetentionSeconds, in: 600...VerifierSettings.longestSpan)
        try requireSetting("installationTrustSeconds", installationTrustSeconds, in: 600...VerifierSettings.longestSpan)
    }
}

struct AdmissionLimits {
    let codes: RateLimiter.Rule
    let development: RateLimiter.Rule
    let degraded: RateLimiter.Rule
    let degradedPerAddress: RateLimiter.Rule
    let attestations: RateLimiter.Rule
}

extension CheckName {
    public static let attestationChallenge: Self = Self("attestation_challenge")
    public static let appAttestKey: Self = Self("app_attest_key")
    public static let assertion: Self = Self("assertion")
    public static let admission: Self = Self("admission")
    public static let installationAttestation: Self = Self("installation_attestation")
}

/// Decides who may call in an application's name, and how far their phone is trusted. Make one and share it.
///
/// Every method that checks something throws a `CheckError` or `CancellationError`, and nothing else.
public final class AppAdmission: Sendable {
    let store: any AdmissionStore
    let revocations: RevocationSource
    let settings: AdmissionSettings
    let challenges: TokenSealer
    let nonces: NonceGuard
    let limiter: RateLimiter
    let watch: CheckWatch
    package let upkeep: Upkeep

    public init(
        keys: Keyring, store: any AdmissionStore, revocations: RevocationSource,
        settings: AdmissionSettings = AdmissionSettings()
    ) throws {
        try settings.validate()
        self.store = store
        self.revocations = revocations
        self.settings = settings
        challenges = try TokenSealer(keys, purpose: "attestation-challenge")
        nonces = NonceGuard(
            store, clock: settings.clock, freshSeconds: Self.challengeSeconds, spareSeconds: Self.challengeSeconds)
        watch = CheckWatch(settings.observer)
        limiter = try RateLimiter(keys: keys, store: store, clock: settings.clock, watch: watch)
        upkeep = Upkeep(
            [store.sweepAttestations, nonces.sweep, store.sweepCounters], clock: settings.clock, watch: watch)
    }

    /// Sweeps once a minute until the task is cancelled.
    public func run() async {
        await upkeep.run()
    }

    /// Removes what has expired, and returns how many records that was.
    @discardableResult
    public func sweep() async throws -> Int {
        try await upkeep.sweep()
    }

    var now: Timestamp { settings.clock.now }

    /// Runs a check for an application that exists and is enabled.
    func checking<Value>(
        _ check: CheckName, of id: ApplicationID, from address: String?, isEnforced: Bool = true,
        _ body: (ApplicationRecord, inout CheckEvent) async throws -> Value
    ) async throws -> Value {
        var start = CheckEvent(check, at: now, clientAddress: address)
        start.isEnforced = isEnforced
        return try await watch.checking(start) { event in
            do {
                guard id.isWellFormed, let application = try await store.applicationWithoutHistory(id),
                    application.settings.isEnabled
                else {
                    throw Refusal(.applicationUnknown, id.text.quoted)
                }
                return try await body(application, &event)
            } catch let refusal as Refusal {
                throw refusal.naming(id)
            }
        }
    }
}

extension ApplicationID {
    /// Short enough that a binding fits the 128 bytes of an Android challenge, and free of its dots.
    var isWellFormed: Bool {
        text.utf8.count <= 37 && !text.isEmpty
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0)) }
    }
}

extension ApplicationRecord {
    var hasNativeApp: Bool { !settings.appleApps.isEmpty || !settings.androidApps.isEmpty }
    var appleEnvironments: Set<AppleEnvironment> {
        settings.allowsDevelopmentBuilds ? [.production, .development] : [.production]
    }

    func isInDevelopment(at time: Timestamp) -> Bool { developmentEndsAt.map { time < $0 } ?? false }

    func honours(_ trust: SessionTrust, at time: Timestamp) -> Bool {
        trust.level != .development || (isInDevelopment(at: time) && trust.developmentSpell == developmentSpell)
    }
}
