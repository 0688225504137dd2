import NecessaryServer

extension VectorKind {
    static let confirmations: [VectorKind] = [
        Self("confirmation", sequenceWith: { ConfirmationModule() }),
        Self("receipt") { vector in
            let receipt = try CheckedReceipt(verifying: vector.get("receipt", \.object))
            return [
                "key": .string(receipt.installation.thumbprint.description),
                "signed_at": .integer(receipt.signedAt.unixSeconds),
                "step_up_key": receipt.stepUp.map { .string($0.key.description) } ?? .null,
            ]
        },
    ]
}

private struct ConfirmationModule: VectorModule {
    private let risk: RiskVectorModule = RiskVectorModule()

    func act(_ step: JSONValue, on server: VectorServer) async throws -> Bool {
        try await risk.act(step, on: server)
    }

    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
    {
        var settings = ConfirmationSettings()
        settings.unapproved = try server.limit("confirmations")
        settings.unapprovedInADay = try server.limit("confirmations_in_a_day")
        let confirmations = try Confirmations(
            keys: server.keys, store: server.store(), installations: server.installations, verifier: verifier,
            risk: risk.engine(on: server), settings: settings)
        guard let call = step["route"]?["host"]?.string else { return await confirmations.routes.answer(request) }
        // The whole call is watched, since a subject is refused before any call that the observer would hear of.
        return try await verifier.watch.checking(
            CheckEvent(.confirmationAsked, at: server.clock.now, clientAddress: nil)
        ) { _ in
            DeviceAnswer(json: try await make(call, with: JSONValue(parsing: request.body), on: confirmations))
        }
    }

    private func make(_ call: String, with body: JSONValue, on confirmations: Confirmations) async throws -> JSONObject
    {
        var account: AccountID { get throws { AccountID(try body.text("account")) } }
        var id: ConfirmationID { get throws { try body.text("id", as: ConfirmationID.init) } }
        func subject() throws -> ConfirmationSubject {
            let details = try body.get("details", \.object).members.map { ($0.name, $0.value.string ?? "") }
            return try ConfirmationSubject(body.text("kind"), details: details)
        }
        switch call {
        case "ask":
            let required = try body.get("requires", \.array).map(Requirement.init(vector:))
            let asked = try await confirmations.ask(account, toConfirm: subject(), requiring: required)
            return ["id": .string(asked.id.description), "code": .string(asked.code)]
        case "spend":
            let spent = try await confirmations.spend(id, of: account, on: subject())
            return ["receipt": spent.confirmation.receipt.map { .object($0.json) } ?? .null]
        case "cancel":
            return ["cancelled": .bool(try await confirmations.cancel(id, of: account))]
        default:
            throw VectorError("a host has no call named \(call)")
        }
    }
}
