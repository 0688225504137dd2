import NecessaryTesting
import TestSupport
import Testing

let day = 86_400
let pin = "246810"

struct Payout: Codable, Equatable {
    var amount: Int64 = 5000
    var payee = "landlord"

    static let scam = Payout(amount: 45_000, payee: "mule")

    var event: RiskEvent { .payout(amount, to: payee) }
    var request: AppRequest { AppRequest("/payouts", json: ["amount": .integer(amount), "payee": .string(payee)]) }
}

extension StoreKind {
    func withGate(
        _ configure: (inout GateSettings) throws -> Void = { _ in },
        _ body: (TestGate, any FullStore) async throws -> Void
    ) async throws {
        try await withStore { try await body(TestGate(store: $0, configure: configure), $0) }
    }
}

extension TestGate {
    var risk: RiskEngine { get throws { try #require(gate.risk) } }

    /// A customer of years with a PIN, who paid the landlord from this phone eight days ago.
    func customer(_ account: AccountID, on platform: PhonePlatform = .android) async throws -> SimulatedApp {
        try await risk.importAccount(account, openedAt: clock.now.adding(seconds: -1000 * day))
        let app = try await signedInApp(account, on: startedPhone(platform))
        try await app.phone.setPIN(pin, token: app.token)
        try await pay(app, pin: pin)
        clock.advance(seconds: 8 * day)
        return app
    }

    @discardableResult
    func pay(
        _ app: SimulatedApp, _ payout: Payout = Payout(), pin: String? = nil, requiring requirements: Requirements = [],
        mode: GateMode? = nil
    ) async throws -> ApprovedAction<Payout> {
        try await approve(app.sign(payout.request, pin: pin), requiring: requirements, mode: mode)
    }

    @discardableResult
    func approve(_ request: DeviceRequest, requiring requirements: Requirements = [], mode: GateMode? = nil)
        async throws -> ApprovedAction<Payout>
    {
        try await gate.approve(request, as: Payout.self, requiring: requirements, mode: mode) { $0.event }
    }

    /// Has a scam payout held, and a reviewer release it.
    func release(for app: SimulatedApp) async throws -> DecisionID {
        let refusal = try await #require(throws: Refusal.self) { try await pay(app.sharingScreen, .scam) }
        let id = try #require(refusal.decisionID)
        try #require(await risk.release(id, by: "reviewer"))
        return id
    }

    func review(of id: DecisionID) async throws -> ReviewStatus? { try await risk.decision(id)?.record.review }

    func lastEvent(_ check: CheckName) throws -> CheckEvent { try #require(log.events.last { $0.check == check }) }

    /// How a step ended, also where the phone got the refusal as an answer.
    func end(of step: () async throws -> Void) async -> String { await ending(in: log, of: step) ?? "passed" }
}

extension SimulatedApp {
    var key: KeyThumbprint { phone.identity.thumbprint }

    var sharingScreen: SimulatedApp {
        var app = self
        app.phone.measurements["screen_capture"]?["recording"] = true
        return app
    }

    var rooted: SimulatedApp {
        var app = self
        app.phone.measurements["root_files"]?["found_paths"] = ["/system/xbin/su"]
        return app
    }
}

extension DeviceRequest {
    var reportID: ReportID? { values(ofHeader: "X-Integrity-Report").first.flatMap(ReportID.init) }
}

extension CheckEvent {
    var rule: String? { (outcome.error as? Refusal)?.reason.id }
}
