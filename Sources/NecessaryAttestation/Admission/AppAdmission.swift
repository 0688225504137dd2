extension CheckName {
    /// The issue of a challenge by ``AppAdmission/challenge(for:from:)``.
    public static let attestationChallenge: Self = Self("attestation_challenge")
    /// The registration of an App Attest key by ``AppAdmission/registerKey(_:for:from:)``.
    public static let appAttestKey: Self = Self("app_attest_key")
    /// The check of an assertion or a Play Integrity token over a payload.
    public static let assertion: Self = Self("assertion")
    /// The admission of a request. Its event's `decision` is the trust or the credential, and `findings` has the
    /// reasons.
    public static let admission: Self = Self("admission")
    /// An installation's call for a challenge, or with its attestation.
    public static let installationAttestation: Self = Self("installation_attestation")
}

/// Decides who may call in an application's name, and how far their phone is trusted. Make one and share it.
///
/// Every method that checks something throws a `CheckError` or `CancellationError`, and nothing else.
///
/// ```swift
/// let admission = try AppAdmission(keys: keyring, store: store, revocations: .google(http: send))
/// do {
///     let admitted = try await admission.admit(.signIn, AdmissionRequest(request))
///     // Open the session, and keep `admitted.trust` in it.
/// } catch let refusal as Refusal {
///     return refusal.admissionAnswer
/// }
/// ```
public final class AppAdmission: Sendable {
    let store: any AdmissionStore
    let revocations: RevocationSource
    let settings: AdmissionSettings
    let challenges: TokenSealer
    let nonces: NonceGuard
    let limiter: RateLimiter
    let watch: CheckWatch
    private let upkeep: Upkeep

    /// Makes an admission over a store. Keep its ``run()`` going.
    ///
    /// - Parameters:
    ///   - keys: The keyring that all your servers share, which seals challenges.
    ///   - store: Where applications, App Attest keys and trust are kept.
    ///   - revocations: Where Google's list of revoked certificates comes from.
    ///   - settings: The roots, policy, services and limits.
    /// - Throws: A `ConfigurationError` for settings that cannot be used.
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

    /// Removes what has expired, and returns how many records that was.
    ///
    /// With ``AdmissionSettings/apple``, it then refreshes the receipts that are due.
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
    /// Whether the ID is short enough that a binding fits an Android challenge's 128 bytes, and has none of its dots.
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
