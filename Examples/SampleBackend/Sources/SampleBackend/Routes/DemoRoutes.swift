import NecessaryRisk

/// The routes that stand for a real backend's own.
struct DemoRoutes {
    private static let requirements: [String: Requirements] = [
        "/v1/demo/echo": [],
        "/v1/demo/transfer": [.scan],
        "/v1/demo/sensitive": [.anyOf([.stepUp(.anyFactor), .appPIN])],
    ]

    let verifier: DeviceVerifier
    let accounts: DemoAccounts
    let risk: RiskEngine

    /// `nil` for any other route.
    func answer(_ request: DeviceRequest, at path: String) async throws -> JSONObject? {
        if path == "/v1/demo/sign-in" { return try await signIn(request) }
        guard let requirements = Self.requirements[path] else { return nil }
        _ = try request.jsonBody()
        _ = try await verifier.verify(request, requiring: requirements)
        return ["done": .string(path)]
    }

    private func signIn(_ request: DeviceRequest) async throws -> JSONObject {
        let body = try request.jsonBody()
        let caller = try await verifier.proveCaller(request, under: .installationSession)
        let account = try await accounts.account(for: body.text("handle"), password: body.text("password"))
        try await verifier.link(account, to: caller)
        try await risk.record(.signIn, by: RiskContext(caller, account: account))
        return ["account_session": .string(try await accounts.openSession(for: account, on: caller.installation))]
    }
}
