import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

let day = 86_400

/// A verifier and an engine on one store and clock, with the standard rules of which the named ones are enforced.
struct RiskWorld {
    let server: TestServer
    let engine: RiskEngine
    let store: any FullStore
    let keys: Keyring

    init(
        _ store: any FullStore = InMemoryStore(), enforcing names: [String] = RiskRule.standard.map(\.name),
        scans: ScanPolicy = .judgementOnly(), beside other: RiskWorld? = nil,
        configure: (inout RiskSettings) -> Void = { _ in }
    ) throws {
        let keys = try other?.keys ?? .generate()
        let clock = other?.server.clock ?? ManualClock()
        var settings = RiskSettings()
        settings.rules = try RiskRule.standard.enforcing(names)
        settings.clock = clock
        configure(&settings)
        let engine = try RiskEngine(keys: keys, store: store, settings: settings)
        server = try TestServer(
            keys: keys, stores: DeviceStores(store), accounts: other?.server.accounts ?? TestAccounts(), clock: clock,
            scans: scans
        ) {
            $0.recorder = engine.recorder
            $0.rateLimits = RateLimits(.off)
        }
        self.engine = engine
        self.store = store
        self.keys = keys
    }

    /// Servers that share only a database, as separate processes do.
    static func withServers(
        on kind: StoreKind, enforcing names: [String] = [], configure: (inout RiskSettings) -> Void = { _ in },
        _ body: ([RiskWorld]) async throws -> Void
    ) async throws {
        let memory = InMemoryStore()
        let database = try TestDatabase(kind)
        defer { withExtendedLifetime(database) {} }
        var servers: [RiskWorld] = []
        for _ in 0..<3 {
            let store: any FullStore = kind == .memory ? memory : try await database.store()
            servers.append(try RiskWorld(store, enforcing: names, beside: servers.first, configure: configure))
        }
        try await body(servers)
    }

    func wait(_ seconds: Int) { server.clock.advance(seconds: seconds) }

    func phone(hint: Bytes32? = nil, address: String = "192.0.2.1") async throws -> SimulatedPhone {
        var phone = try server.newPhone()
        phone.reinstallHint = hint ?? phone.reinstallHint
        phone.address = address
        try await phone.start()
        return phone
    }

    /// Records `event`, which links the account to the phone.
    func device(_ account: AccountID, on given: SimulatedPhone? = nil, by event: RiskEvent = .signIn) async throws
        -> Device
    {
        let phone = if let given { given } else { try await phone() }
        let device = Device(world: self, phone: phone, token: try server.accounts.signIn(account, on: phone.identity))
        try await device.record(event)
        return device
    }

    /// As after so many reinstalls.
    func addLinks(_ count: Int, to account: AccountID) async throws {
        for _ in 0..<count {
            let key = try #require(KeyThumbprint(SecureRandomSource().bytes32().hex))
            let link = RiskLinkRecord(account: account, installation: key, phone: nil, firstSeenAt: server.clock.now)
            try await store.append(nil, subjects: [], link: link)
        }
    }

    /// A year old, and on its own phone for a week, with a payout of 1,000 to "landlord".
    func customer(_ account: AccountID) async throws -> Device {
        try await engine.importAccount(account, openedAt: server.clock.now.adding(seconds: -365 * day))
        let device = try await device(account)
        try await device.record(.payout(1000, to: "landlord"))
        wait(7 * day)
        return device
    }
}

/// An account's session on a phone.
struct Device {
    let world: RiskWorld
    let phone: SimulatedPhone
    let token: String

    func proved() async throws -> ProvedRequest {
        try await world.server.verifier.prove(phone.proved(AppRequest("/any"), token: token))
    }

    func context() async throws -> RiskContext { try await RiskContext(proved().caller) }

    func record(_ event: RiskEvent) async throws { try await world.engine.record(event, by: context()) }

    func decide(_ action: RiskEvent) async throws -> RiskDecision {
        try await world.engine.decide(action, by: context())
    }

    /// Decides, and leaves no count of the action.
    func preview(_ action: RiskEvent) async throws -> RiskDecision {
        let decision = try await decide(action)
        try await world.engine.giveBack(decision.id)
        return decision
    }

    @discardableResult
    func pay(_ amount: Int64 = 1000, to payee: String = "landlord", stepUp: Bool = false, pin: String? = nil)
        async throws -> ApprovedRequest
    {
        let payout = AppRequest("/payouts", json: ["amount": .integer(amount), "payee": .string(payee)])
        return try await world.server.verifier.verify(
            phone.sign(payout, token: token, stepUp: stepUp, pin: pin),
            requiring: [world.engine.requirement(for: .payout(amount, to: payee))])
    }

    func payAndRecord(_ amount: Int64 = 1000, to payee: String = "landlord") async throws {
        try await world.engine.record(.payout(amount, to: payee), by: RiskContext(pay(amount, to: payee).caller))
    }

    func calling(_ other: RiskWorld) -> Device { Device(world: other, phone: phone, token: token) }

    func code() async throws -> String { try await world.engine.approvalCode(for: proved()).digits }

    func approve(_ code: String) async throws {
        try await world.engine.approvePhone(showing: code, by: proved().require([]))
    }
}

extension RiskDecision {
    var rulesAboveLimit: [String] { results.filter(\.isAboveLimit).map(\.name) }
}
