import NecessaryRisk

extension VectorKind {
    static let risk: [VectorKind] = [Self("risk", sequenceWith: { RiskVectorModule() })]
}

struct RiskVectorModule: VectorModule {
    func act(_ step: JSONValue, on server: VectorServer) async throws -> Bool {
        let engine = try engine(on: server)
        switch try step.text("action") {
        case "sign_in":
            var context = RiskContext(account: AccountID(try step.text("account")))
            context.installation = try InstallationIdentity(vector: step)
            try await engine.record(.signIn, by: context)
        case "end_link":
            try await engine.endLink(
                of: AccountID(step.text("account")), to: InstallationIdentity(vector: step).thumbprint)
        case "mark_fraud": try await engine.markAsFraud(installation: InstallationIdentity(vector: step).thumbprint)
        case "release": try await engine.release(onlyHold(of: engine), by: "vector")
        case "reject": try await engine.reject(onlyHold(of: engine), by: "vector")
        default: return false
        }
        return true
    }

    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
    {
        let route = try step.get("route") { $0 }
        let engine = try engine(on: server, rules: route.optional("rules", \.array) ?? [])
        if route["approval"] == "ask" {
            let code = try await engine.approvalCode(for: verifier.prove(request))
            return DeviceAnswer(json: ["code": .string(code.digits)])
        } else if route["approval"] == "give" {
            let code = try JSONValue(parsing: request.body).text("code")
            try await engine.approvePhone(showing: code, by: verifier.verify(request, requiring: []))
        } else {
            let payout = try RiskEvent.payout(route.get("amount", \.integer), to: route.text("payee"))
            let decision = engine.requirement(for: payout, secondFactor: .stepUp(.anyFactor))
            _ = try await verifier.verify(request, requiring: [decision])
        }
        return DeviceAnswer(json: [:])
    }

    func engine(on server: VectorServer, rules: [JSONValue] = []) throws -> RiskEngine {
        var settings = RiskSettings()
        settings.clock = server.clock
        settings.random = server.host
        settings.observer = server.observer
        settings.rules = try rules.enumerated().map { index, json in
            var rule = try RiskRule.exact(
                "rule_\(index)", above: json.get("limit", \.number), answer: json.text("answer", as: RiskResponse.init)
            ) { _ in json["measure"]?.number }
            rule.isEnforced = try json.get("enforced", \.bool)
            return rule
        }
        return try RiskEngine(keys: server.keys, store: server.store(), settings: settings)
    }

    private func onlyHold(of engine: RiskEngine) async throws -> DecisionID {
        let queue = try await engine.reviewQueue()
        guard queue.count == 1, let hold = queue.first else { throw VectorError("\(queue.count) holds are waiting") }
        return hold.id
    }
}
