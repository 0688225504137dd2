/// A store for everything that a gate keeps. `InMemoryStore` and `SQLStore` both conform.
public typealias GateStore = AdmissionStore & AppAttestKeyErasing & ConfirmationStore & DeviceStore & HandoffStore
    & LockoutAuditStore
    & OperatorStore & ReceiptScheduleStore & RiskHistoryErasing & RiskLedgerStore & RiskStore

/// The whole server side in one object: every module, wired to the others. Make one and share it.
///
/// ```swift
/// let gate = try await DeviceGate(keys: keyring, store: store, accounts: accounts, apps: apps) {
///     $0.risk = .standard
/// }
/// Task { await gate.run() }
/// if let answer = await gate.answer(request) { return answer }
/// ```
///
/// Every method that checks something throws a `CheckError` or `CancellationError`, and nothing else.
public final class DeviceGate: Sendable {
    /// The longest body, in bytes, of any route of the gate's, and of any that it decodes. A host need read no more
    /// than this.
    public static let longestBody: Int = 128 * 1024

    /// The engine of the SDK's own protocol, for an operator's calls and for refreshing a token.
    public let verifier: DeviceVerifier
    /// Every method and path that ``answer(_:)`` takes, for a router that must be told of each.
    public let routes: [DeviceRoute]
    /// The engine of browser-to-app sign-in, for listing and revoking its sessions. `nil` while that module is off.
    public let handoff: AppHandoff?
    /// The receiver of lockout events, for reading them. `nil` while that module is off.
    public let lockoutAudit: LockoutAudit?
    /// The engine that has a person confirm on their phone what began elsewhere. `nil` while that module is off.
    public let confirmations: Confirmations?
    /// The risk engine, for reviews, marks and reports. `nil` while that module is off.
    public var risk: RiskEngine? { approver.risk?.engine }
    /// The attestation engine, for development mode and its other settings. `nil` while that module is off.
    public var admission: AppAdmission? { attestation?.admission }

    let approver: GateApprover
    let signIns: GateSignIn
    let attestation: GateAttestation?
    let store: any GateStore
    let trail: AuditTrail
    let backlog: Backlog
    package let policy: LivePolicy
    /// The key that signs the console's forms.
    package let formKey: SecretKey

    /// Wires the modules that `configure` names, and checks that all which is enforced has its data.
    ///
    /// - Parameters:
    ///   - keys: The server's secrets, from `necessary keygen`.
    ///   - store: Where every module keeps its records.
    ///   - accounts: Your accounts and their sessions.
    ///   - apps: Your apps.
    ///   - observer: Hears of every check, in every module.
    ///   - configure: Names the modules and the mode.
    /// - Throws: A `ConfigurationError` that says what to add or change, or the store's own error.
    public nonisolated(nonsending) init(
        keys: Keyring, store: any GateStore, accounts: any AccountDirectory, apps: [PhoneApp],
        observer: CheckObserver? = nil, configure: (inout GateSettings) throws -> Void
    ) async throws {
        // `configure` has no default, since Swift would then take a trailing closure for the observer.
        var settings = GateSettings()
        try configure(&settings)
        // The verifier's settings are checked first, since other modules build on its path prefix and would be blamed
        // for a bad one.
        try settings.verifier.validate()
        try settings.operators.validate()
        let backlog = Backlog(store: store, retentionSeconds: settings.operators.refusalRetentionSeconds)
        let wiring = Wiring(
            keys: keys, store: store, apps: try AppCatalogue(apps), mode: settings.mode, clock: settings.clock,
            random: settings.random
        ) { event in
            backlog.hear(event)
            observer?(event)
        }
        self.store = store
        self.backlog = backlog
        trail = try wiring.trail(settings.operators)
        formKey = try keys.lastingKey(purpose: "console")

        let supplied = settings.scans.supplies.union(settings.attestation?.supplies(for: wiring.apps) ?? [])
        let rules = try settings.risk?.rules(given: supplied) ?? []
        let scans = try settings.scans.policy(wiring, for: RiskRule.Needs(rules.map(\.needs)))
        attestation = try settings.attestation?.engine(wiring)
        let risk = try settings.risk?.engine(wiring, rules: rules, attestation: attestation)
        handoff = try settings.browserSignIn?.engine(wiring, pathPrefix: settings.verifier.pathPrefix, risk: risk)
        let directory = UnmarkedAccounts(accounts: handoff?.directory(beside: accounts) ?? accounts, risk: risk?.engine)
        let verifier = try DeviceVerifier(
            keys: keys, stores: DeviceStores(store), accounts: directory,
            scans: scans.policy, settings: wiring.verifierSettings(from: settings.verifier, risk: risk))
        self.verifier = verifier
        lockoutAudit = try settings.lockoutAudit.map { try wiring.lockoutAudit($0, provedBy: verifier) }
        confirmations = try settings.confirmations.map {
            try Confirmations(
                keys: keys, store: store, installations: store, verifier: verifier, risk: risk?.engine, settings: $0)
        }
        let configured = ResolvedPolicy.Configured(
            scans: settings.scans, risk: settings.risk, supplied: supplied, apps: wiring.apps, mode: settings.mode)
        policy = try LivePolicy(configured, scans: scans.running, risk: risk?.engine, wiring: wiring)

        approver = GateApprover(
            verifier: verifier, risk: risk,
            reader: BodyReader(watch: verifier.watch, clock: settings.clock, decoder: settings.decoder),
            mode: settings.mode, requiresBoundSessions: settings.requiresBoundSessions,
            scans: scans.running, freezes: store)
        signIns = GateSignIn(
            verifier: verifier, risk: risk, mode: settings.mode, requiresBoundSessions: settings.requiresBoundSessions,
            freezes: store)

        var routes = verifier.routes
        if let risk { routes += risk.routes(provedBy: verifier) }
        if let attestation { routes += attestation.admission.routes(for: attestation.application, provedBy: verifier) }
        if let confirmations { routes += confirmations.routes }
        if let lockoutAudit { routes += lockoutAudit.routes }
        if let handoff, let module = settings.browserSignIn {
            routes += handoff.routes(provedBy: verifier) + module.routes(of: handoff)
        }
        try routes.requireDistinct()
        self.routes = routes

        try await policy.refresh()
        // This is the only write, and comes last, so that a gate which cannot start changes nothing.
        try await attestation?.registerApps()
    }

    /// Answers any route of any module, refusals included. Returns `nil` for any other request.
    public func answer(_ request: DeviceRequest) async -> DeviceAnswer? {
        await routes.answer(request)
    }

    /// Takes new release records from the next report on, in this process alone. Those that operators have recorded
    /// stay.
    ///
    /// - Throws: `ConfigurationError` if the gate would not start with these records. The old ones then stay.
    public func replaceReleases(with records: ReleaseRecords) throws {
        try policy.replaceReleases(with: records)
    }
}

extension [DeviceRoute] {
    fileprivate func requireDistinct() throws(ConfigurationError) {
        var seen: Set<String> = []
        for name in map({ "\($0.method) \($0.path)" }) where !seen.insert(name).inserted {
            throw ConfigurationError("two modules answer \(name): give one of them another path")
        }
    }
}
