import NecessaryServer

/// The routes that stand for a real backend's own.
struct DemoRoutes {
    private struct Login: Decodable {
        let handle: String
        let password: String
    }

    private struct Payout: Decodable {
        let amount: Int64
        let payee: String
    }

    private static let secondFactor: Requirement = .anyOf([.stepUp(.anyFactor), .appPIN])

    let gate: DeviceGate
    let accounts: DemoAccounts

    /// Answers one of the demo's routes, or returns `nil` for any other.
    func answer(_ request: DeviceRequest, at path: String) async throws -> JSONObject? {
        switch path {
        case "/v1/demo/sign-in": return try await signIn(request)
        case "/v1/demo/echo": try await verify(request, requiring: [])
        case "/v1/demo/transfer": try await verify(request, requiring: [.scan])
        case "/v1/demo/sensitive": try await verify(request, requiring: [.secondFactor(Self.secondFactor)])
        case "/v1/demo/attested": try await verifyAttested(request)
        case "/v1/demo/payout": try await pay(request)
        case "/v1/demo/phones/code": return try await gate.risk?.approvalCode(for: gate.verifier.prove(request)).json
        case "/v1/demo/phones/approve": try await approvePhone(request)
        default: return nil
        }
        return ["done": .string(path)]
    }

    private func signIn(_ request: DeviceRequest) async throws -> JSONObject {
        _ = try request.jsonBody()
        let signedIn = try await gate.signIn(request, as: Login.self) { login in
            guard !login.handle.isEmpty else { throw Refusal(malformed: "handle") }
            guard !login.password.isEmpty else { throw Refusal(malformed: "password") }
            let account = try await accounts.account(for: login.handle, password: login.password)
            return try account.map { .accepted($0) } ?? .wrong(for: DemoAccounts.id(of: login.handle))
        }
        let token = try await accounts.openSession(for: signedIn.account, on: signedIn.installation)
        return ["account_session": .string(token)]
    }

    private func verify(_ request: DeviceRequest, requiring requirements: Requirements) async throws {
        _ = try request.jsonBody()
        _ = try await gate.verify(request, requiring: requirements)
    }

    /// Requires an attested installation. It does not use `gate.attested`, which would keep the backend from starting
    /// without an app.
    private func verifyAttested(_ request: DeviceRequest) async throws {
        guard let admission = gate.admission else { throw Refusal(.noSuchPath) }
        _ = try await gate.verify(request, requiring: [admission.requirement(.hardware, in: GateSetup.application)])
    }

    private func pay(_ request: DeviceRequest) async throws {
        _ = try await gate.approve(request, as: Payout.self, requiring: [.scan]) { payout in
            guard payout.amount > 0 else { throw Refusal(malformed: "amount") }
            guard !payout.payee.isEmpty else { throw Refusal(malformed: "payee") }
            return .payout(payout.amount, to: payout.payee)
        }
    }

    /// Has a trusted phone approve a new one. The gate has a route of its own for this, which the demo's apps do not
    /// know.
    private func approvePhone(_ request: DeviceRequest) async throws {
        let code = try request.jsonBody().text("code")
        let approved = try await gate.verifier.verify(request, requiring: [.secondFactor(Self.secondFactor)])
        try await gate.risk?.approvePhone(showing: code, by: approved)
    }
}
