/// A confirmation as the app is given it. Change `details` to have the phone sign something else.
public struct ShownConfirmation: Sendable {
    /// The confirmation's ID.
    public var id: ConfirmationID
    /// The host's name for what is confirmed.
    public var kind: String
    /// The names and texts that the app shows.
    public var details: JSONObject

    /// The request that approves the confirmation with this code. Sign it with
    /// ``SimulatedPhone/sign(_:token:report:stepUp:pin:spoiling:)``.
    public func approval(code: String) -> AppRequest {
        decision(["decision": "approve", "code": .string(code), "details": .object(details)])
    }

    /// The request that declines the confirmation.
    public var refusal: AppRequest { decision(["decision": "decline", "details": .object(details)]) }

    private func decision(_ members: JSONObject) -> AppRequest {
        var body = members
        body["id"] = .string(id.description)
        return AppRequest("/v1/account/confirmations/decide", json: .object(body))
    }
}

extension SimulatedApp {
    /// The confirmations that wait for this account, the oldest first.
    public func confirmations() async throws -> [ShownConfirmation] {
        let answer = try await phone.send(
            phone.proved(AppRequest("/v1/account/confirmations", json: [:]), token: token))
        return try (answer["confirmations"]?.array ?? []).map { json in
            guard let id = json["id"]?.string.flatMap(ConfirmationID.init), let kind = json["kind"]?.string,
                let details = json["details"]?.object
            else { throw CouldNotCheck(.misuse, "the backend listed a confirmation that cannot be read") }
            return ShownConfirmation(id: id, kind: kind, details: details)
        }
    }

    /// Approves a confirmation with the code that the person typed, and with step-up unless a `pin` is given.
    public func approve(_ confirmation: ShownConfirmation, code: String, pin: String? = nil) async throws {
        try await phone.send(phone.sign(confirmation.approval(code: code), token: token, stepUp: pin == nil, pin: pin))
    }

    /// Declines a confirmation.
    public func decline(_ confirmation: ShownConfirmation) async throws {
        try await phone.send(phone.proved(confirmation.refusal, token: token))
    }
}
