/// A real verifier with all that it needs around it: a manual clock, test accounts, a cheap PIN hash and a log.
///
/// Use it if your host has only a `DeviceVerifier`. For a gate there is ``TestGate``.
///
/// ```swift
/// let server = try TestServer()
/// let phone = try await server.startedPhone()
/// let token = try server.accounts.signIn("ann", on: phone.identity)
/// let request = try await phone.sign(AppRequest("/payouts"), token: token, stepUp: true)
/// let approved = try await server.verifier.verify(request, requiring: [.stepUp(.biometric)])
/// ```
public struct TestServer: Sendable {
    /// The verifier, to give to your handlers.
    public let verifier: DeviceVerifier
    /// The clock of the verifier and of its phones.
    public let clock: ManualClock
    /// The verifier's accounts.
    public let accounts: TestAccounts
    /// The log of every event of the verifier's.
    public let log: EventLog = EventLog()

    /// Makes a verifier, whose settings `configure` can change. With `nil` for `keys`, new ones are made.
    ///
    /// To stand for several servers, give each the same keys, stores, accounts and clock.
    public init(
        keys: Keyring? = nil, stores: DeviceStores = DeviceStores(InMemoryStore()),
        accounts: TestAccounts = TestAccounts(), clock: ManualClock = ManualClock(),
        scans: ScanPolicy = .judgementOnly(), configure: (inout VerifierSettings) -> Void = { _ in }
    ) throws {
        var settings = VerifierSettings()
        settings.clock = clock
        settings.observer = log.observer
        settings.pin.hasher = InsecureFastPINHasher()
        configure(&settings)
        self.clock = clock
        self.accounts = accounts
        verifier = try DeviceVerifier(
            keys: keys ?? .generate(), stores: stores, accounts: accounts, scans: scans, settings: settings)
    }

    /// The transport that carries the SDK's calls to the verifier. Any other request gets 404.
    public var transport: SimulatedPhone.Transport {
        { request in await verifier.answer(request) ?? DeviceAnswer(status: 404, json: [:]) }
    }

    /// Makes a phone that is set up for this server, and has not yet spoken to it.
    public func newPhone(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric)
    ) throws -> SimulatedPhone {
        var phone = try SimulatedPhone(platform, stepUp: stepUp, clock: clock, transport: transport)
        phone.pathPrefix = verifier.settings.pathPrefix
        phone.paths = verifier.settings.paths
        phone.wait = { [clock] in clock.advance(seconds: $0) }
        return phone
    }

    /// Makes a phone that has registered and proved its key.
    public func startedPhone(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric)
    ) async throws -> SimulatedPhone {
        var phone = try newPhone(platform, stepUp: stepUp)
        try await phone.start()
        return phone
    }
}
