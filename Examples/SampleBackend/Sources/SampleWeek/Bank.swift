import NecessaryTesting

/// A gate that is set up as the sample backend's is, and what people do with it.
struct Bank {
    private static let pin: String = "246810"
    private static let enforcedRules: Set<String> = ["new_phone", "confirmed_fraud", "copied_token"]

    let bench: TestGate
    var gate: DeviceGate { bench.gate }
    var now: Timestamp { bench.clock.now }

    init(keys: Keyring, store: any GateStore, startingAt start: Timestamp) async throws {
        bench = try await TestGate(keys: keys, store: store, clock: ManualClock(start)) { settings in
            settings.attestation?.application = "sample"
            for rule in RiskRule.standard where !Self.enforcedRules.contains(rule.name) {
                settings.risk?.modes[rule.name] = .observing
            }
        }
    }

    /// Signs in a customer of two years, who knows three payees.
    func customer(_ account: AccountID, usually amount: Int64, on platform: PhonePlatform) async throws -> SimulatedApp
    {
        let opened = now.adding(seconds: -730 * 86_400)
        let payees = ["landlord": opened, "grocer": opened, "sister": opened]
        try await gate.risk?.importCustomers([
            ExistingCustomer(account, openedAt: opened, usualAmount: amount, payees: payees)
        ])
        let app = try await signIn(account, on: platform)
        try await app.phone.setPIN(Self.pin, token: app.token)
        try await bench.attest(app)
        return app
    }

    /// Signs in on a new phone, at an address of its own.
    func signIn(_ account: AccountID, on platform: PhonePlatform = .android, hint: Bytes32? = nil) async throws
        -> SimulatedApp
    {
        var phone = try bench.newPhone(platform)
        phone.address = "2001:db8:\(phone.identity.thumbprint.description.prefix(4))::1"
        phone.reinstallHint = hint ?? phone.reinstallHint
        try await phone.start()
        return try await bench.signedInApp(account, on: phone)
    }

    /// Tries an action from an app, and returns the refusal, if there is one.
    @discardableResult
    func attempt(_ action: RiskEvent, from app: SimulatedApp, knowsPIN: Bool = true) async throws -> Refusal? {
        do {
            let request = try await app.sign(AppRequest("/act", json: [:]), pin: knowsPIN ? Self.pin : nil)
            _ = try await gate.approve(request, as: [String: String].self, requiring: [.scan]) { _ in action }
            return nil
        } catch {
            guard let refusal = bench.log.cause(of: error) as? Refusal else { throw error }
            return refusal
        }
    }
}
