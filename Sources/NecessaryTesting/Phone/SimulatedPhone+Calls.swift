// These methods make the requests of the SDK's eight calls, and send nothing.
extension SimulatedPhone {
    /// Makes the request that registers the phone's keys, and does not send it.
    public func registrationCall(spoiling spoil: Spoil = .nothing) -> DeviceRequest {
        let isAndroid = platform == .android
        var body: JSONObject = [
            "installation_id": .string(installationID.description), "platform": .string(platform.rawValue),
            "public_key": .object(key.publicKey.jwk),
            "reinstall_hint": reinstallHint.map {
                ["kind": isAndroid ? "android_id_sha256" : "idfv_sha256", "value": .string($0.hex)]
            } ?? .null,
            "key_security": [
                "security_level": isAndroid ? "strongbox" : "secure_enclave", "hardware_backed": true,
                "provider": isAndroid ? "AndroidKeyStore" : "SecureEnclave",
            ],
        ]
        if let stepUpUnlock { body.offer(stepUpKey, unlockedBy: stepUpUnlock) }
        return unproved(request(.register, body, as: .registration, spoil))
    }

    /// Makes the request that asks for a key challenge, and does not send it.
    public func keyChallengeCall(spoiling spoil: Spoil = .nothing) -> DeviceRequest {
        let body: JSONObject = ["installation_id": .string(installationID.description)]
        return unproved(request(.keyChallenge, body, as: .keyChallengeRequest, spoil))
    }

    /// Makes the request that answers a key challenge with a signature, and does not send it.
    public func keyAnswerCall(to challenge: JSONObject, spoiling spoil: Spoil = .nothing) throws -> DeviceRequest {
        let payload = try challenge.needed("payload")
        guard let bytes = Base64URL.decode(payload) else { throw ErrorAnswer(status: 200, body: nil) }
        let body: JSONObject = [
            "installation_id": .string(installationID.description),
            "challenge_id": .string(try challenge.needed("challenge_id")), "payload": .string(payload),
            "signature": .string(try spoil.signature(for: bytes, as: .keyAnswer, by: key)),
        ]
        return unproved(request(.keyProof, body, as: .keyAnswer, spoil))
    }

    /// Makes the request that asks for a scan challenge, and does not send it. With an `operation`, the scan is to
    /// approve that one request.
    public func scanCall(
        token: String, approving operation: AppRequest? = nil, spoiling spoil: Spoil = .nothing
    ) throws -> DeviceRequest {
        let body: JSONObject = try operation.map { ["operation": .object(try $0.described())] } ?? [:]
        return try proved(request(.scanChallenge, body, as: .scanRequest, spoil), token: token, spoiling: spoil)
    }

    /// Makes the request that answers a scan challenge with a signed report, and does not send it.
    public func reportCall(to challenge: JSONObject, token: String, spoiling spoil: Spoil = .nothing) throws
        -> DeviceRequest
    {
        let signed = try spoil.signed(report(for: challenge), as: .report, by: key)
        let body: JSONObject = [
            "report_payload": .string(signed.payload), "report_signature": .string(signed.signature),
        ]
        return try proved(request(.report, body, as: .reportEnvelope, spoil), token: token, spoiling: spoil)
    }

    /// Makes the request that sets the account's PIN, and does not send it. The default `credentials` are those of
    /// ``TestAccounts``.
    public func setPINCall(
        _ pin: String, token: String, credentials: JSONObject = ["password": .string(TestAccounts.password)],
        spoiling spoil: Spoil = .nothing
    ) throws -> DeviceRequest {
        var body = credentials
        body["pin"] = .string(pin)
        return try proved(request(.setPIN, body, as: .newPIN, spoil), token: token, spoiling: spoil)
    }

    /// Makes the request that trades the PIN for a proof that serves `unlocked`, and does not send it. `nonce` is the
    /// one in the request proof of `unlocked`.
    public func provePINCall(
        _ pin: String, unlocking unlocked: AppRequest, nonce: Bytes32, token: String, spoiling spoil: Spoil = .nothing
    ) throws -> DeviceRequest {
        var described = try unlocked.described()
        described["nonce"] = .string(nonce.base64URL)
        let body: JSONObject = ["pin": .string(pin), "request": .object(described)]
        return try proved(request(.provePIN, body, as: .pinEntry, spoil), token: token, spoiling: spoil)
    }

    /// Makes the request that enrols a new step-up key, and does not send it. The default `credentials` are those of
    /// ``TestAccounts``.
    public func reenrolmentCall(
        _ newKey: SimulatedKey, unlock: StepUpUnlock, token: String,
        credentials: JSONObject = ["password": .string(TestAccounts.password)], spoiling spoil: Spoil = .nothing
    ) throws -> DeviceRequest {
        let nonce = try SecureRandomSource().bytes32()
        let claims: JSONObject = [
            "version": 1, "purpose": "stepup_reenrol", "installation_id": .string(installationID.description),
            "stepup_key_thumbprint": .string(newKey.publicKey.thumbprint.description),
            "nonce": .string(nonce.base64URL), "timestamp": .integer(clock.now.unixSeconds),
        ]
        let proof = try spoil.signed(claims, as: .reenrolmentProof, by: newKey)
        var body = credentials
        body.offer(newKey, unlockedBy: unlock)
        body["stepup_key_proof"] = .string(proof.payload)
        body["stepup_key_signature"] = .string(proof.signature)
        return try proved(request(.reenrol, body, as: .reenrolment, spoil), token: token, nonce: nonce, spoiling: spoil)
    }

    /// The unsigned report that answers a scan challenge.
    public func report(for challenge: JSONObject) throws -> JSONObject {
        let asked = ["required_probes", "optional_probes"].flatMap { challenge[$0]?.array ?? [] }.compactMap(\.string)
        let volunteered: [ProbeName] =
            platform == .ios ? [.device, .network, .codeIntegrity] : [.device, .network, .appHost]
        var results: JSONObject = [:]
        for probe in asked.map(ProbeName.init) {
            let isOff = probe.isPersonal && !enabledMeasurements.contains(probe)
            let measured = measurements[probe.rawValue] ?? ["status": "unsupported", "reason": "unknown"]
            results[probe.rawValue] = isOff ? ["status": "not_enabled"] : measured
        }
        for probe in volunteered where results[probe.rawValue] == nil {
            results[probe.rawValue] = measurements[probe.rawValue]
        }
        return [
            "version": 1, "challenge_id": .string(try challenge.needed("challenge_id")),
            "challenge_nonce": .string(try challenge.needed("nonce")),
            "installation_id": .string(installationID.description), "platform": .string(platform.rawValue),
            "collector_version": .integer(Int64(collectorVersion)), "collected_at": .integer(clock.now.unixSeconds),
            "enabled_measurements": .array(enabledMeasurements.map { .string($0.rawValue) }),
            "probe_results": .object(results),
        ]
    }

    private func request(_ call: Call, _ body: JSONObject, as part: Spoil.Part, _ spoil: Spoil) -> AppRequest {
        AppRequest(paths.path(of: call), body: spoil.serialized(body, as: part))
    }
}

extension JSONObject {
    fileprivate mutating func offer(_ key: SimulatedKey, unlockedBy unlock: StepUpUnlock) {
        self["stepup_public_key"] = .object(key.publicKey.jwk)
        self["stepup_key_auth"] = [
            "factor": .string(unlock.factor.rawValue), "mode": unlock.isPerUse ? "per_use" : "windowed",
            "window_seconds": .integer(Int64(unlock.windowSeconds)),
        ]
    }
}
