/// Reads the SDK's eight calls, and hands each to the verifier's method for it.
struct SDKCalls: Sendable {
    let verifier: DeviceVerifier

    func call(in request: DeviceRequest) -> Call? {
        let settings = verifier.settings
        guard request.method.hasSameBytes(as: "POST") else { return nil }
        return request.pathAndQuery(under: settings.pathPrefix).flatMap { settings.paths.call(at: $0.path) }
    }

    /// Answers one call. A call with a session is read only after its proof holds, so that strangers cannot have a
    /// report parsed.
    func perform(_ call: Call, _ request: DeviceRequest) async throws -> AnsweredCall {
        let address = request.clientAddress
        try reading(call, request) {
            try request.requireWholeBody(upTo: call == .report ? SizeLimits.reportBody : SizeLimits.body)
        }
        func read<Message>(from caller: ProvedCaller? = nil, _ message: (JSONObject) throws -> Message) throws
            -> Message
        {
            try reading(call, request, from: caller) { try message(request.jsonBody()) }
        }

        switch call {
        case .register:
            let result = try await verifier.register(read(Registration.init(json:)), from: address)
            return AnsweredCall(call, installation: result.installationID, json: result.json)
        case .keyChallenge:
            let id = try read(KeyChallenge.installationID(in:))
            let challenge = try await verifier.keyChallenge(for: id, from: address)
            return AnsweredCall(call, installation: id, json: challenge.json)
        case .keyProof:
            let session = try await verifier.proveKey(read(KeyAnswer.init(json:)), from: address)
            return AnsweredCall(call, installation: session.installation.id, json: session.json)
        case .scanChallenge:
            let caller = try await verifier.proveCaller(request, under: .anySession)
            let operation = try read(from: caller, RequestDescription.operation(in:))
            let challenge = try await verifier.scanChallenge(for: caller, approving: operation)
            return AnsweredCall(call, by: caller, json: challenge.json)
        case .report:
            let caller = try await verifier.proveCaller(request, under: .anySession)
            let result = try await verifier.acceptReport(read(from: caller, SignedReport.init(json:)), from: caller)
            return AnsweredCall(call, by: caller, json: result.json, scan: result)
        case .setPIN:
            let proved = try await verifier.prove(request)
            try await verifier.setPIN(read(from: proved.caller, NewPIN.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: ["app_pin_set": true])
        case .provePIN:
            let proved = try await verifier.prove(request)
            let proof = try await verifier.provePIN(read(from: proved.caller, PINEntry.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: proof.json)
        case .reenrol:
            let proved = try await verifier.prove(request)
            try await verifier.reenrol(read(from: proved.caller, Reenrolment.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: ["stepup_key_registered": true])
        }
    }

    /// Runs a step that reads a call, and tells the observer if it fails, since such a call never reaches its check.
    private func reading<Value>(
        _ call: Call, _ request: DeviceRequest, from caller: ProvedCaller? = nil, _ step: () throws -> Value
    ) throws -> Value {
        do {
            return try step()
        } catch {
            let now = verifier.settings.clock.now
            let event =
                caller.map { CheckEvent(call.check, at: now, by: $0) }
                ?? CheckEvent(call.check, at: now, clientAddress: request.clientAddress)
            throw verifier.watch.reporting(error, in: event)
        }
    }
}
