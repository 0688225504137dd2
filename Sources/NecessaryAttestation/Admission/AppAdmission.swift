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
    private let upkeep: Upkeep

    public init(
        keys: Keyring, store: any AdmissionStore, revocations: RevocationSource,
        settings: AdmissionSettings = AdmissionSettings()
    ) throws {
        try settings.validate()
        guard settings.apple == nil || store is any ReceiptScheduleStore else {
            throw ConfigurationError("the upkeep can refresh Apple's receipts only in a ReceiptScheduleStore")
        }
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

    /// Calls ``sweep()`` once a minute until the task is cancelled.
    public func run() async {
        await Upkeep.every(seconds: 60) { _ = try? await sweep() }
    }

    /// Removes what has expired, and returns how many records that was. With ``AdmissionSettings/apple``, it then refreshes
    /// the receipts that are due.
    @discardableResult
    public func sweep() async throws -> Int {
        let refresh: () async throws -> Int = { [self] in
            try await settings.apple.map(receipts)?.refreshThoseDue()
            return 0
        }
        return try await Upkeep.sum(of: [upkeep.sweep, refresh]) { try await $0() }
    }

    var now: Timestamp { settings.clock.now }

    var tokens: TokenChecker? {
        settings.playIntegrity.map {
            TokenChecker(settings: $0, policy: settings.android, limiter: limiter, watch: watch, clock: settings.clock)
        }
    }

    var seats: KeySeats {
        KeySeats(
            store: store, limiter: limiter, most: settings.installationsPerAppAttestKey,
            spanSeconds: settings.installationTrustSeconds)
    }

    func receipts(from apple: AppleServices) -> ReceiptKeeper {
        ReceiptKeeper(store: store, apple: apple, settings: settings, limiter: limiter, watch: watch)
    }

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
