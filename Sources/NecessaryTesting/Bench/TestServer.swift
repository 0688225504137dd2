/// A real verifier with all that it needs around it: a manual clock, test accounts, a cheap PIN hash and a log.
public struct TestServer: Sendable {
    public let verifier: DeviceVerifier
    public let clock: ManualClock
    public let accounts: TestAccounts
    public let log: EventLog = EventLog()

    /// To model several servers, give each the same stores, accounts and clock.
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

    /// Carries the SDK's calls to the verifier. Any other request gets 404.
    public var transport: SimulatedPhone.Transport {
        { request in await verifier.answer(request) ?? DeviceAnswer(status: 404, json: [:]) }
    }

    /// A phone that is set up for this server, and has not yet spoken to it.
    public func newPhone(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric)
    ) throws -> SimulatedPhone {
        var phone = try SimulatedPhone(platform, stepUp: stepUp, clock: clock, transport: transport)
        phone.pathPrefix = verifier.settings.pathPrefix
        phone.paths = verifier.settings.paths
        phone.wait = { [clock] in clock.advance(seconds: $0) }
        return phone
    }

    /// A phone that has registered and proved its key.
    public func startedPhone(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric)
    ) async throws -> SimulatedPhone {
        var phone = try newPhone(platform, stepUp: stepUp)
        try await phone.start()
        return phone
    }
}
