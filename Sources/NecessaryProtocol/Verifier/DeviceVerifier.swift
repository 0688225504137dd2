/// The server side of the protocol. Make one and share it.
///
/// Give ``answer(_:adding:)`` the SDK's own calls, and call ``verify(_:requiring:)`` from your handlers. Every method
/// that checks something throws a `CheckError` or `CancellationError`, and nothing else.
///
/// The calls for operators check no authorisation, which is yours to do, and throw the store's own errors.
///
/// ```swift
/// let verifier = try DeviceVerifier(keys: keyring, store: store, accounts: accounts, scans: .standard(releases))
/// Task { await verifier.run() }
///
/// // For each request:
/// if let answer = await verifier.answer(request) { return answer }
/// let approved = try await verifier.verify(request, requiring: [.scan])
/// ```
public final class DeviceVerifier: Sendable {
    package let settings: VerifierSettings
    package let watch: CheckWatch
    package let keys: ProtocolKeys
    package let installationStore: any InstallationStore

    // Each ceremony has a type of its own, which holds only the stores that it needs.
    let registrar: Registrar
    let keyProver: KeyProver
    package let sessions: SessionFinder
    let requests: RequestProver
    let scans: ScanKeeper
    package let standings: Standings
    let pins: PINKeeper
    let stepUps: StepUpKeeper
    package let approver: Approver
    package let phones: AccountPhones
    let finder: InstallationFinder
    let erasure: Erasure
    package let upkeep: Upkeep

    /// Creates a verifier that keeps all its records in one store.
    ///
    /// - Throws: `ConfigurationError` for a setting that would be unsafe or could not work.
    public convenience init(
        keys: Keyring, store: some DeviceStore, accounts: any AccountDirectory, scans: ScanPolicy,
        settings: VerifierSettings = VerifierSettings()
    ) throws {
        try self.init(keys: keys, stores: DeviceStores(store), accounts: accounts, scans: scans, settings: settings)
    }

    /// Creates a verifier whose kinds of record may each be kept in a store of their own.
    ///
    /// - Throws: `ConfigurationError` for a setting that would be unsafe or could not work.
    public init(
        keys keyring: Keyring, stores: DeviceStores, accounts: any AccountDirectory, scans policy: ScanPolicy,
        settings: VerifierSettings = VerifierSettings()
    ) throws {
        try settings.validate()
        try policy.validate()
        try settings.pin.hasher.requireWorking()
        self.settings = settings
        watch = CheckWatch(settings.observer, recorder: settings.recorder)
        keys = try ProtocolKeys(keyring)
        installationStore = stores.installations

        let clock = settings.clock
        let limiter = try RateLimiter(keys: keyring, store: stores.counters, clock: clock, watch: watch)
        let limits = VerifierLimits(limiter: limiter, settings: settings.rateLimits)
        let nonces = ProofNonces(stores.nonces, clock: clock, retentionSeconds: settings.nonceRetentionSeconds)
        let history = stores.others(as: (any RiskHistoryStore).self).first
        phones = AccountPhones(installations: stores.installations, history: history)
        let reauthenticator = Reauthenticator(accounts: Redacted(accounts), limits: limits)
        let hashQueue = HashQueue(threads: settings.pin.hashThreads, places: settings.pin.hashQueueLength)

        registrar = Registrar(
            installations: stores.installations, keys: keys, limits: limits, clock: clock, watch: watch)
        keyProver = KeyProver(
            installations: stores.installations, nonces: nonces, keys: keys, limits: limits, clock: clock,
            random: settings.random, watch: watch)
        sessions = SessionFinder(accounts: Redacted(accounts), keys: keys, clock: clock)
        requests = RequestProver(
            sessions: sessions, installations: stores.installations, phones: phones, nonces: nonces, limits: limits,
            pathPrefix: settings.pathPrefix, linksAtFirstRequest: settings.linksAtFirstRequest, clock: clock,
            watch: watch)
        standings = Standings(store: stores.standings, retentionSeconds: settings.reportRetentionSeconds, clock: clock)
        let combining = stores.combining
        scans = ScanKeeper(
            store: stores.scans, combining: combining, installations: stores.installations,
            decider: ReportDecider(store: stores.scans, standings: standings, combining: combining, policy: policy),
            limits: limits,
            lowestCollectorVersions: settings.lowestCollectorVersions,
            challengeRetentionSeconds: settings.nonceRetentionSeconds,
            reportRetentionSeconds: settings.reportRetentionSeconds,
            unlinkedReportRetentionSeconds: settings.unlinkedReportRetentionSeconds,
            clock: clock, random: settings.random, watch: watch)
        pins = PINKeeper(
            store: stores.pins, hashing: PINHashing(keys: keys.pins, hasher: settings.pin.hasher, queue: hashQueue),
            reauthenticator: reauthenticator, keys: keys, limits: limits, settings: settings.pin, clock: clock,
            random: settings.random, watch: watch)
        stepUps = StepUpKeeper(
            installations: stores.installations, reauthenticator: reauthenticator, limits: limits, clock: clock,
            watch: watch)
        approver = Approver(
            scans: ActionScans(store: stores.scans, standings: standings, policy: policy, clock: clock),
            stepUps: stepUps, pins: pins, combining: combining, clock: clock, watch: watch)
        finder = InstallationFinder(
            installations: stores.installations, reports: stores.scans, standings: standings, phones: phones,
            clock: clock)
        erasure = Erasure(stores: stores, phones: phones, clock: clock)

        let abandoned: Upkeep.Batch = { cutoff, limit in
            try await stores.installations.sweepInstallations(
                unprovedBefore: cutoff.adding(seconds: -settings.unprovedRetentionSeconds),
                idleBefore: cutoff.adding(seconds: -settings.idleRetentionSeconds), limit: limit)
        }
        upkeep = Upkeep(
            [
                nonces.sweep, stores.scans.sweepScans, stores.standings.sweepStandings, stores.counters.sweepCounters,
                abandoned,
            ], clock: clock, watch: watch)
    }

    /// Sweeps once a minute until the task is cancelled. A sweep that fails is told to the observer and tried again.
    public func run() async {
        await upkeep.run()
    }

    /// Removes what has expired, and returns how many records that was. It only frees space and honours retention:
    /// no check depends on it.
    @discardableResult
    public func sweep() async throws -> Int {
        try await upkeep.sweep()
    }
}
