/// The module that has Apple and Google vouch for installations.
///
/// Their trust reaches the risk rules, and the requirement from ``DeviceGate/attested(_:)``.
///
/// ```swift
/// var settings = GateSettings()
/// settings.attestation = .on(http: send)
/// ```
public struct AttestationModule: Sendable {
    /// The name under which the gate keeps your apps in the store, which is `app` by default. If you used
    /// `AppAdmission` before, give the name that you used there.
    public var application: ApplicationID = "app"
    /// The engine's settings: the Android policy, Play Integrity, Apple's services, roots, caps and retention. Its
    /// clock and observer are the gate's.
    public var settings: AdmissionSettings = AdmissionSettings()
    /// Apple's services, with which the upkeep keeps risk metrics current. It is the same as `settings.apple`.
    public var apple: AppleServices? {
        get { settings.apple }
        set { settings.apple = newValue }
    }
    private let revocations: @Sendable (any WallClock) -> RevocationSource

    /// Turns attestation on, with Google's revocation list fetched through your HTTP client.
    public static func on(http: @escaping ServiceTransport) -> AttestationModule {
        AttestationModule { .google(http: http, clock: $0) }
    }

    /// Turns attestation on, with a revocation list that you keep up to date yourself.
    public static func on(revocations: RevocationSource) -> AttestationModule {
        AttestationModule { _ in revocations }
    }

    func supplies(for apps: AppCatalogue) -> RiskRule.Needs {
        guard !apps.platforms.isEmpty else { return [] }
        var supplied: RiskRule.Needs = .attestation
        if settings.apple != nil, apps.platforms.contains(.ios) { supplied.insert(.appleRiskMetric) }
        if settings.playIntegrity != nil { supplied.insert(.playIntegrity) }
        return supplied
    }

    func engine(_ wiring: Wiring) throws -> GateAttestation {
        let packages = Set(wiring.apps.androidApps.map(\.package))
        guard settings.playIntegrity == nil || !packages.isEmpty else {
            throw ConfigurationError("playIntegrity needs an Android app: add one to apps")
        }
        if let stranger = Set(settings.android.leastAppVersions.keys).subtracting(packages).min() {
            throw ConfigurationError("leastAppVersions names \(stranger.quoted), which is no Android app in apps")
        }
        let admission = try AppAdmission(
            keys: wiring.keys, store: wiring.store, revocations: revocations(wiring.clock),
            settings: wiring.shared(with: settings, called: "attestation.settings"))
        return GateAttestation(admission: admission, application: application, apps: wiring.apps)
    }
}

/// Attestation as a gate runs it.
struct GateAttestation: Sendable {
    let admission: AppAdmission
    let application: ApplicationID
    let apps: AppCatalogue

    /// Puts the apps in the store, and leaves the application's other settings as an operator made them.
    func registerApps() async throws {
        try await admission.configure(application, by: "gate") { settings in
            settings.appleApps = apps.appleApps
            settings.androidApps = apps.androidApps
        }
    }

    /// Adds an installation's trust to a risk context. One that never attested has shown no more than a degraded one,
    /// and counts as that.
    func describe(_ context: inout RiskContext) async throws {
        guard let installation = context.installation else { return }
        guard let held = try await admission.trust(of: installation, knowing: context.known.value),
            held.trust.application == application
        else {
            context.trust = .degraded
            return
        }
        context.trust = held.trust.level
        context.appleRiskMetric = held.riskMetric
        context.appleRiskMetricTime = held.riskMetricTime
        context.playSignals = held.playSignals
    }
}
