extension SimulatedPhone {
    /// Returns `request` with its request proof, and with a step-up proof if `stepUp` is set. Nothing is sent.
    public func proved(
        _ request: AppRequest, token: String, stepUp: Bool = false, nonce: Bytes32? = nil,
        spoiling spoil: Spoil = .nothing
    ) throws -> DeviceRequest {
        var claims = try request.described()
        claims["version"] = 2
        claims["installation_id"] = .string(installationID.description)
        claims["access_token_sha256"] = .string(try Bytes32(sha256Of: token).hex)
        claims["nonce"] = .string(try (nonce ?? SecureRandomSource().bytes32()).base64URL)
        claims["timestamp"] = .integer(clock.now.unixSeconds)

        var sent = unproved(request)
        let proof = try spoil.signed(claims, as: .requestProof, by: key)
        sent.setHeader("Authorization", to: "Bearer \(token)")
        sent.setHeader("X-Access-Proof", to: proof.payload)
        sent.setHeader("X-Access-Signature", to: proof.signature)
        if stepUp {
            claims["purpose"] = "stepup"
            claims["factor"] = .string((stepUpUnlock?.factor ?? .biometric).rawValue)
            let approval = try spoil.signed(claims, as: .stepUpProof, by: stepUpKey)
            sent.setHeader("X-Step-Up-Proof", to: approval.payload)
            sent.setHeader("X-Step-Up-Signature", to: approval.signature)
        }
        return sent
    }

    /// Returns a request that something else has made, such as the exchange of a `SignInClient`, with its request proof.
    /// Its target must begin with ``pathPrefix``.
    public func addingProof(to request: DeviceRequest, token: String) throws -> DeviceRequest {
        let (path, query) = request.target.cut(at: "?")
        guard path.hasPrefix(pathPrefix) else {
            throw CouldNotCheck(.misuse, "the target lacks the phone's path prefix")
        }
        let described = AppRequest(
            String(path.dropFirst(pathPrefix.count)), method: request.method, query: query ?? "", body: request.body)
        var sent = try proved(described, token: token)
        for (name, value) in request.headers where sent.values(ofHeader: name).isEmpty {
            sent.setHeader(name, to: value)
        }
        return sent
    }

    func unproved(_ request: AppRequest) -> DeviceRequest {
        DeviceRequest(
            method: request.method,
            target: pathPrefix + request.path + (request.query.isEmpty ? "" : "?" + request.query),
            headers: [("Content-Type", "application/json; charset=utf-8")], body: request.body, clientAddress: address)
    }
}
