import NecessaryServer

/// The routes under `/test`, with which the SDKs' end-to-end tests make the backend misbehave.
actor TestControls {
    nonisolated let pinGate: PINGate = PINGate()

    private let tokenSHA256: Bytes32
    private var liveSessions: Set<Bytes32> = []
    private var expiredSessions: Set<Bytes32> = []
    private var refusalsByPath: [String: Refusal] = [:]

    init(token: String?) throws {
        guard let token, token.count >= 16 else {
            throw StartError("--test-controls needs 16 or more characters in SAMPLE_TEST_TOKEN")
        }
        tokenSHA256 = try Bytes32(sha256Of: token)
    }

    /// Throws what a control has arranged for this request.
    func intercept(_ request: DeviceRequest, at path: String) throws {
        if let refusal = refusalsByPath.removeValue(forKey: path) { throw refusal }
        for token in request.values(ofHeader: "Authorization").compactMap({ $0.split(separator: " ").last }) {
            if expiredSessions.contains(try Bytes32(sha256Of: String(token))) { throw Refusal(.sessionExpired) }
        }
    }

    /// Notes the session that an answer opens. The library stores no installation session, so those that are to be
    /// expired are noted as they go out.
    func noteSession(in answer: DeviceAnswer) throws {
        let json = try? JSONObject(parsing: answer.body)
        guard let token = (json?["device_token"] ?? json?["account_session"])?.string else { return }
        liveSessions.insert(try Bytes32(sha256Of: token))
    }

    /// Answers one of the controls. Returns `nil` for any other route, and for a caller without the token.
    func answer(_ request: DeviceRequest, at path: String, of gate: DeviceGate) async throws -> JSONObject? {
        let tokens = try request.values(ofHeader: "X-Test-Token").map(Bytes32.init(sha256Of:))
        guard tokens.count == 1, tokens[0].equalsInConstantTime(tokenSHA256) else { return nil }

        switch path {
        case "/test/expire-sessions":
            expiredSessions.formUnion(liveSessions)
            liveSessions = []
        case "/test/forget":
            let id = try request.jsonBody().member("installation_id") { $0.string.flatMap(InstallationID.init) }
            if let installation = try await gate.verifier.installation(id) {
                try await gate.verifier.erase(installation.identity)
            }
        case "/test/refuse-next":
            try arrangeRefusal(request.jsonBody())
        case "/test/judge":
            return try judge(request.jsonBody())
        case "/test/confirmation":
            guard let confirmations = gate.confirmations else { return nil }
            return try await confirm(request.jsonBody(), through: confirmations)
        case "/test/pin-checks":
            let body = try request.jsonBody()
            if body["hold"] == true { pinGate.hold() }
            if body["hold"] == false { pinGate.release(failing: body["fail"] == true) }
            return ["ok": true, "waiting": .integer(Int64(pinGate.waiting))]
        default:
            return nil
        }
        return ["ok": true]
    }

    private func arrangeRefusal(_ body: JSONObject) throws {
        var status = 400
        if body["status"] != nil {
            status = try body.member("status") { $0.integer.flatMap { (400...599).contains($0) ? Int($0) : nil } }
        }
        let code = RefusalCode(try body.text("code"), status: status, next: .retry, message: "Refused for a test.")
        refusalsByPath[try body.text("path")] = Refusal(
            RefusalReason("SAMPLE-5", code, "a test asked for it"), detailsForPhone: body["details"]?.object ?? [:])
    }

    private func confirm(_ body: JSONObject, through confirmations: Confirmations) async throws -> JSONObject {
        if body["id"] != nil {
            let id = try body.member("id") { $0.string.flatMap(ConfirmationID.init) }
            return ["state": .string(try await confirmations.outcome(of: id, within: .zero).rawValue)]
        }
        let details = try body.member("details", as: \.object)
        let texts = try details.members.map { ($0.name, try details.member($0.name, as: \.string)) }
        let asked = try await confirmations.ask(
            DemoAccounts.id(of: body.text("handle")), toConfirm: ConfirmationSubject(body.text("kind"), details: texts))
        return ["id": .string(asked.id.description), "code": .string(asked.code)]
    }

    private func judge(_ body: JSONObject) throws -> JSONObject {
        let required = body["required_probes"]?.array?.compactMap { $0.string.map(ProbeName.init) } ?? []
        let plan = ProbePlan(required: required, optional: ProbeName.personal)
        return ["judged": .string(JudgedReport(body["report"]?.object ?? [:], plan: plan).judgement.rawValue)]
    }
}
