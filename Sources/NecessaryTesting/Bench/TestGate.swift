/// A real gate with every module on, and all that it needs around it: a manual clock, test accounts, stand-ins for
/// Apple and Google, a cheap PIN hash and a log.
///
/// ```swift
/// let bench = try await TestGate()
/// let app = try await bench.signedInApp("ann")
/// let request = try await app.sign(AppRequest("/payouts", json: ["amount": 2500, "payee": "landlord"]))
/// ```
public struct TestGate: Sendable {
    /// The gate, to give to your handlers.
    public let gate: DeviceGate
    /// The clock of the gate and of its phones.
    public let clock: ManualClock
    /// The gate's accounts.
    public let accounts: TestAccounts = TestAccounts()
    /// The log of every event of the gate's.
    public let log: EventLog = EventLog()
    /// The stand-in for Apple and Google, which this gate believes.
    public let platforms: TestAttestations

    /// Makes a gate that enforces, for the app that a ``SimulatedPhone`` runs. `configure` can change any setting.
    ///
    /// To stand for several servers, give each the same keys, store and clock. With `nil` for `keys`, new ones are
    /// made.
    public nonisolated(nonsending) init(
        keys: Keyring? = nil, store: any GateStore = InMemoryStore(), clock: ManualClock = ManualClock(),
        configure: (inout GateSettings) throws -> Void = { _ in }
    ) async throws {
        let platforms = try TestAttestations(at: clock.now)
        let releases = try ReleaseRecords.simulated()
        self.clock = clock
        self.platforms = platforms
        gate = try await DeviceGate(
            keys: keys ?? .generate(), store: store, accounts: accounts, apps: PhoneApp.all(in: releases),
            observer: log.observer
        ) { settings in
            settings.clock = clock
            settings.verifier.pin.hasher = InsecureFastPINHasher()
            settings.scans = .standard(releases)
            settings.attestation = .simulated(by: platforms)
            settings.risk = .standard
            settings.browserSignIn = .on(origin: TestWebSite.origin, appName: "Wallet", accounts: TestWebSite())
            settings.confirmations = ConfirmationSettings()
            settings.lockoutAudit = LockoutAuditSettings()
            try configure(&settings)
        }
    }

    /// Makes a phone that has not yet registered. A request of its own that no module answers gets 404.
    public func newPhone(_ platform: PhonePlatform = .android) throws -> SimulatedPhone {
        var phone = try SimulatedPhone(platform, clock: clock) { [gate] request in
            await gate.answer(request) ?? DeviceAnswer(status: 404, json: [:])
        }
        phone.pathPrefix = gate.verifier.settings.pathPrefix
        phone.paths = gate.verifier.settings.paths
        phone.wait = { [clock] in clock.advance(seconds: $0) }
        return phone
    }

    /// Makes a phone that has registered and proved its key.
    public func startedPhone(_ platform: PhonePlatform = .android) async throws -> SimulatedPhone {
        var phone = try newPhone(platform)
        try await phone.start()
        return phone
    }

    /// Signs an account in through `DeviceGate.signIn`, on this phone or on a new one.
    public func signedInApp(_ account: AccountID, on phone: SimulatedPhone? = nil) async throws -> SimulatedApp {
        var phone = if let phone { phone } else { try await startedPhone() }
        let token = try await phone.proveKey()
        let request = try phone.proved(AppRequest("/sign-in"), token: token)
        let signedIn = try await gate.signIn(request, as: [String: String].self) { _ in .accepted(account) }
        return SimulatedApp(phone: phone, token: try accounts.signIn(account, on: signedIn.installation))
    }

    /// Signs an account in through the whole of browser-to-app sign-in, on this phone or on a new one.
    public func appSignedInFromBrowser(_ account: AccountID, on phone: SimulatedPhone? = nil) async throws
        -> SimulatedApp
    {
        var phone = if let phone { phone } else { try await startedPhone() }
        let token = try await TestWebSite.signIn(account, on: &phone)
        return SimulatedApp(phone: phone, token: token)
    }

    /// Has ``platforms`` vouch for the app's installation, which then has `hardware` trust.
    public func attest(_ app: SimulatedApp) async throws {
        try await app.attest(by: platforms)
    }
}
