import NecessaryServer

/// Makes the gate that the options describe.
struct GateSetup {
    static let application: ApplicationID = "sample"
    /// The rules that are enforced. Every other rule only observes, since its limit has to come from real customers.
    private static let enforcedRules: Set<String> = ["new_phone", "confirmed_fraud", "copied_token"]

    let options: Options
    let accounts: DemoAccounts
    let web: WebSessions
    let payouts: any PayoutLedger
    let controls: TestControls?
    let operatorPassword: String?
    let metrics: Metrics = Metrics()
    private let keys: Keyring
    private let store: any GateStore

    init(_ options: Options, environment: [String: String]) async throws {
        self.options = options
        controls = options.hasTestControls ? try TestControls(token: environment["SAMPLE_TEST_TOKEN"]) : nil
        operatorPassword = environment["SAMPLE_OPERATOR_PASSWORD"]
        guard operatorPassword != "" else { throw StartError("SAMPLE_OPERATOR_PASSWORD is empty") }
        let givenKeys = try environment["NECESSARY_KEYS"].map(Keyring.init(secretLine:))
        keys = try givenKeys ?? .generate()
        let storage = try await Storage(options, hasKeys: givenKeys != nil)
        store = storage.records
        payouts = storage.payouts
        accounts = DemoAccounts(store: storage.accounts)
        web = WebSessions(accounts: accounts, origin: options.signInOrigin ?? "")
    }

    func makeGate() async throws -> DeviceGate {
        let releases = try options.releases?.read(as: ReleaseRecords.init(fileContents:))
        let apps = try options.apps() + (releases.map(PhoneApp.all(in:)) ?? [])
        let observer: CheckObserver = { [metrics] event in
            metrics.count(event)
            CallNotes.current?.hear(event)
        }
        let gate = try await DeviceGate(keys: keys, store: store, accounts: accounts, apps: apps, observer: observer) {
            $0.verifier = verifierSettings
            $0.scans = scans(against: releases)
            $0.attestation = try attestation()
            $0.risk = risk
            $0.browserSignIn = browserSignIn
            $0.confirmations = ConfirmationSettings()
            $0.lockoutAudit = LockoutAuditSettings()
            $0.operators.hook = accounts.endSessions(after:)
        }
        try await gate.admission?.configure(Self.application, by: "sample-backend") {
            $0.allowsDevelopmentBuilds = true
        }
        return gate
    }

    private var verifierSettings: VerifierSettings {
        var settings = VerifierSettings()
        settings.pathPrefix = options.pathPrefix
        settings.rateLimits = RateLimits(options.hasRateLimits ? .enforced : .off)
        settings.pin.concurrentChecks = 5
        if let controls {
            // A held check keeps its thread, and setting a PIN must still find one.
            settings.pin.hasher = controls.pinGate
            settings.pin.hashThreads = 8
        }
        return settings
    }

    private func scans(against releases: ReleaseRecords?) -> ScanModule {
        let probes = ProbeSelection(personal: ProbeName.personal)
        guard let releases else { return .own(.judgementOnly(probes: probes)) }
        var scans = ScanModule.standard(releases)
        scans.probes = probes
        return scans
    }

    /// Attestation with a revocation list from a file, since the sample has no HTTP client. A real backend passes its
    /// own to `AttestationModule.on(http:)`.
    private func attestation() throws -> AttestationModule {
        let missing = StartError("--android-app needs a file in --revocations")
        guard options.revocations != nil || options.androidApps.isEmpty else { throw missing }
        let revoked = try options.revocations?.read(as: RevocationList.init(json:))
        let revocations = RevocationSource {
            guard let revoked else { throw missing }
            return revoked
        }
        var attestation = AttestationModule.on(revocations: revocations)
        attestation.application = Self.application
        return attestation
    }

    private var risk: RiskModule {
        var risk = RiskModule.standard
        for rule in RiskRule.standard where !Self.enforcedRules.contains(rule.name) {
            risk.modes[rule.name] = .observing
        }
        return risk
    }

    private var browserSignIn: BrowserSignInModule {
        var signIn = BrowserSignInModule.on(origin: web.origin, appName: "the sample app", accounts: web)
        signIn.isEnabled = options.signInOrigin != nil
        signIn.settings.binding = options.allowsUnboundSessions ? .optional : .required
        if !options.hasRateLimits {
            signIn.settings.codesPerAccount.mode = .off
            signIn.settings.exchangesPerAddress.mode = .off
        }
        return signIn
    }
}
