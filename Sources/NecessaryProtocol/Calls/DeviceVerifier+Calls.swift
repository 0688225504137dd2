extension DeviceVerifier {
    /// The longest body of any of the SDK's calls. A host need read no more than this for ``answer(_:adding:)``.
    public static let longestCallBody: Int = SizeLimits.reportBody

    /// The paths of the SDK's eight calls as they reach this server, prefix included.
    public var callPaths: [String] { settings.paths.all.map { settings.pathPrefix + $0 } }

    /// Answers one of the SDK's eight calls, refusals included. Returns `nil` for any other request.
    ///
    /// - Parameters:
    ///   - request: The request, with its whole body.
    ///   - members: More for the answer to a call that succeeded, which the SDK hands to the app. They never replace
    ///     the protocol's own.
    public func answer(
        _ request: DeviceRequest, adding members: (AnsweredCall) async -> JSONObject = { _ in [:] }
    ) async -> DeviceAnswer? {
        guard request.method.hasSameBytes(as: "POST"), let target = request.pathAndQuery(under: settings.pathPrefix),
            let call = settings.paths.call(at: target.path)
        else { return nil }
        do {
            let answered = try await perform(call, request)
            return await answered.answer(adding: members(answered))
        } catch {
            return CheckOutcome(thrown: error).error?.answer
        }
    }

    private func perform(_ call: Call, _ request: DeviceRequest) async throws -> AnsweredCall {
        let address = request.clientAddress
        do {
            try request.requireWholeBody(upTo: call == .report ? SizeLimits.reportBody : SizeLimits.body)
        } catch {
            throw reporting(error, in: event(call.check, from: address))
        }
        // A call with a session is read only after its proof holds, so that strangers cannot have a report parsed.
        func read<Message>(from caller: ProvedCaller? = nil, _ message: (JSONObject) throws -> Message) throws
            -> Message
        {
            do {
                return try message(request.jsonBody())
            } catch {
                throw reporting(error, in: caller.map { event(call.check, by: $0) } ?? event(call.check, from: address))
            }
        }

        switch call {
        case .register:
            let result = try await register(read(Registration.init(json:)), from: address)
            return AnsweredCall(call, installation: result.installationID, json: result.json)
        case .keyChallenge:
            let id: InstallationID = try read { try MessageReader($0).id("installation_id") }
            return AnsweredCall(call, installation: id, json: try await keyChallenge(for: id, from: address).json)
        case .keyProof:
            let session = try await proveKey(read(KeyAnswer.init(json:)), from: address)
            return AnsweredCall(call, installation: session.installation.id, json: session.json)
        case .scanChallenge:
            let caller = try await proveCaller(request, under: .anySession)
            let operation = try read(from: caller, RequestDescription.operation(in:))
            return AnsweredCall(call, by: caller, json: try await scanChallenge(for: caller, approving: operation).json)
        case .report:
            let caller = try await proveCaller(request, under: .anySession)
            let result = try await acceptReport(read(from: caller, SignedReport.init(json:)), from: caller)
            return AnsweredCall(call, by: caller, json: result.json, scan: result)
        case .setPIN:
            let proved = try await prove(request)
            try await setPIN(read(from: proved.caller, NewPIN.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: ["app_pin_set": true])
        case .provePIN:
            let proved = try await prove(request)
            let proof = try await provePIN(read(from: proved.caller, PINEntry.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: proof.json)
        case .reenrol:
            let proved = try await prove(request)
            try await reenrol(read(from: proved.caller, Reenrolment.init(json:)), for: proved)
            return AnsweredCall(call, by: proved.caller, json: ["stepup_key_registered": true])
        }
    }
}

extension DeviceRequest {
    /// Comes before the proof, whose check would hash a body of any length.
    package func requireWholeBody(upTo limit: Int) throws {
        guard streamedBodySHA256 == nil else {
            throw CouldNotCheck(.misuse, "this call needs the body itself, not its hash")
        }
        guard body.count <= limit else { throw Refusal(.bodyTooLarge, "\(body.count) bytes; the limit is \(limit)") }
    }

    /// An empty body counts as `{}`.
    package func jsonBody() throws(Refusal) -> JSONObject {
        do {
            return body.isEmpty ? [:] : try JSONObject(parsing: body)
        } catch {
            throw Refusal(.bodyNotAnObject, error.description)
        }
    }
}
