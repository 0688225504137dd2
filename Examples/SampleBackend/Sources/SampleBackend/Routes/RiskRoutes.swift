import NecessaryRisk

/// A payout that a risk decision guards, and the approval of a new phone.
struct RiskRoutes {
    let engine: RiskEngine

    /// Every other rule only observes, since its limit has to come from real customers.
    init(keys: Keyring, store: any RiskStore, observer: CheckObserver?) throws {
        var settings = RiskSettings()
        settings.rules = try RiskRule.standard.enforcing(["new_phone", "confirmed_fraud", "copied_token"])
        settings.observer = observer
        engine = try RiskEngine(keys: keys, store: store, settings: settings)
    }

    /// `nil` for any other route.
    func answer(_ request: DeviceRequest, at path: String, verifier: DeviceVerifier) async throws -> JSONObject? {
        switch path {
        case "/v1/demo/payout":
            let body = try request.jsonBody()
            let amount = try body.member("amount") { $0.integer.flatMap { $0 > 0 ? $0 : nil } }
            let payout = RiskEvent.payout(amount, to: try body.text("payee"))
            let approved = try await verifier.verify(request, requiring: [.scan, engine.requirement(for: payout)])
            try await engine.record(payout, by: RiskContext(approved.caller))
            return ["done": .string(path)]
        case "/v1/demo/phones/code":
            return try await engine.approvalCode(for: verifier.prove(request)).json
        case "/v1/demo/phones/approve":
            let code = try request.jsonBody().text("code")
            let approved = try await verifier.verify(request, requiring: [.anyOf([.stepUp(.anyFactor), .appPIN])])
            try await engine.approvePhone(showing: code, by: approved)
            return ["done": .string(path)]
        default:
            return nil
        }
    }
}
