import NecessaryHandoff
import NecessaryRisk

/// The verifier and the routes, put together as the options say.
struct Backend {
    let router: Router
    private let accounts: DemoAccounts
    private let releases: (file: OptionFile, live: LiveReleases)?

    init(_ options: Options, environment: [String: String]) async throws {
        let metrics = Metrics()
        let controls = options.hasTestControls ? try TestControls(token: environment["SAMPLE_TEST_TOKEN"]) : nil

        var settings = VerifierSettings()
        settings.pathPrefix = options.pathPrefix
        settings.rateLimits = RateLimits(options.hasRateLimits ? .enforced : .off)
        settings.pin.concurrentChecks = 5
        if let controls {
            // A held check keeps its thread, and setting a PIN must still find one.
            (settings.pin.hasher, settings.pin.hashThreads) = (controls.pinGate, 8)
        }
        settings.observer = { event in
            metrics.count(event)
            CallNotes.current?.hear(event)
        }

        releases = try options.releases.map { ($0, LiveReleases(try $0.read(as: ReleaseRecords.init(fileContents:)))) }
        let probes = ProbeSelection(personal: ProbeName.personal)
        let givenKeys = try environment["NECESSARY_KEYS"].map(Keyring.init(secretLine:))
        let keys = try givenKeys ?? .generate()
        let storage = try await Storage(options, hasKeys: givenKeys != nil)
        accounts = DemoAccounts(store: storage.accounts)
        let risk = try RiskRoutes(keys: keys, store: storage.records, observer: settings.observer)
        settings.recorder = risk.engine.recorder
        let signIn = try SignInRoutes(
            options, keys: keys, store: storage.records, accounts: accounts, observer: settings.observer)
        let verifier = try DeviceVerifier(
            keys: keys, stores: DeviceStores(storage.records), accounts: signIn.handoff.directory(beside: accounts),
            scans: releases.map { .standard($0.live, probes: probes) } ?? .judgementOnly(probes: probes),
            settings: settings)

        let attestation = try await AttestationRoutes(
            options, keys: keys, store: storage.records, observer: settings.observer)
        var auditSettings = LockoutAuditSettings()
        auditSettings.observer = settings.observer
        let audit = try LockoutAudit(keys: keys, store: storage.records, verifier: verifier, settings: auditSettings)

        router = Router(
            pathPrefix: options.pathPrefix, verifier: verifier,
            demo: DemoRoutes(verifier: verifier, accounts: accounts, risk: risk.engine), risk: risk, signIn: signIn,
            attestation: attestation, audit: audit, controls: controls, metrics: metrics,
            log: options.isQuiet ? nil : CallLog())
    }

    /// Lasts until it is cancelled.
    func runUpkeep() async {
        async let sessions: Void = accounts.run()
        async let attestations: Void = router.attestation.admission.run()
        async let history: Void = router.risk.engine.run()
        async let signIns: Void = router.signIn.handoff.run()
        async let audit: Void = router.audit.run()
        await router.verifier.run()
        _ = await (sessions, attestations, history, signIns, audit)
    }

    /// Says what it did. Records that cannot be read leave the old ones in place.
    func reloadReleases() -> String {
        guard let releases else { return "there are no release records to read again" }
        do {
            try releases.live.replace(with: releases.file.read(as: ReleaseRecords.init(fileContents:)))
            return "read \(releases.file.path) again"
        } catch {
            return "kept the old release records: \(error)"
        }
    }
}
