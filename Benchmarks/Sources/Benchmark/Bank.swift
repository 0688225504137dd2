import NecessarySQL
import NecessaryTesting

/// A gate with every module on, and what its customers do.
struct Bank {
    static let pin: String = "246810"

    let bench: TestGate
    let store: SQLStore

    var gate: DeviceGate { bench.gate }
    var verifier: DeviceVerifier { gate.verifier }
    var now: Timestamp { bench.clock.now }
    var risk: RiskEngine { get throws { try found(gate.risk) } }
    var handoff: AppHandoff { get throws { try found(gate.handoff) } }
    var lockouts: LockoutAudit { get throws { try found(gate.lockoutAudit) } }

    init(_ driver: any StoreDriver, prefix: String) async throws {
        store = try await SQLStore(driver, tablePrefix: prefix)
        bench = try await TestGate(store: store)
    }

    func customer(_ account: AccountID, on platform: PhonePlatform = .android) async throws -> SimulatedApp {
        let app = try await bench.signedInApp(account, on: bench.startedPhone(platform))
        try await app.phone.setPIN(Self.pin, token: app.token)
        return app
    }

    @discardableResult
    func pay(from app: SimulatedApp, _ amount: Int64 = 2500, to payee: String = "landlord") async throws -> DecisionID {
        let request = try await app.sign(AppRequest("/payouts", json: ["payee": .string(payee)]), pin: Self.pin)
        let approved = try await gate.approve(request, as: [String: String].self, requiring: [.scan, .appPIN]) { _ in
            .payout(amount, to: payee)
        }
        return try found(approved.decisionID)
    }

    /// A large payout to a stranger while the screen is shared.
    func held(for app: SimulatedApp) async throws -> DecisionID {
        var app = app
        app.phone.measurements["screen_capture"]?["recording"] = true
        do {
            try await pay(from: app, 90_000, to: "mule")
        } catch let refusal as Refusal {
            return try found(refusal.decisionID)
        }
        throw BenchmarkError(description: "a scam was paid")
    }

    /// Asks for a confirmation, approves it on the phone, and spends it.
    func confirm(on app: SimulatedApp, of account: AccountID) async throws {
        let confirmations = try found(gate.confirmations)
        let subject = try ConfirmationSubject("payout", details: ["Amount": "25.00 EUR", "To": "landlord"])
        let asked = try await confirmations.ask(account, toConfirm: subject)
        try await app.approve(found(app.confirmations().first { $0.id == asked.id }), code: asked.code)
        try await confirmations.spend(asked.id, of: account, on: subject)
    }

    func reportLockout(of app: SimulatedApp) async throws {
        let event = LockoutAuditRecord(
            receivedAt: now, keepUntil: now.adding(seconds: 400 * 86_400), reason: .frida, appVersion: "3.2.0",
            buildNumber: "3200", environment: .testFlight, claimedAt: now,
            keyedHint: app.phone.identity.thumbprint.digest,
            provedBy: app.phone.identity.thumbprint, account: nil)
        try await store.insert(event)
    }
}

func found<Value>(_ value: Value?, line: Int = #line) throws -> Value {
    guard let value else { throw BenchmarkError(description: "a value is missing at line \(line)") }
    return value
}
