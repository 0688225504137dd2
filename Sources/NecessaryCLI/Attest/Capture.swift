import NecessaryAttestation

/// An attestation, an assertion or a receipt in a JSON file, with what is needed to check it.
struct Capture {
    private let file: MemberReader<InputError>

    init(text: String) throws(InputError) {
        let json = try JSONValue(savedAs: Array(text.utf8), else: InputError.init)
        file = MemberReader(json.object ?? [:]) { InputError("\($0.path) is missing, or is not \($0.form)") }
    }

    /// Checks the capture, and returns what it shows. It throws a `Refusal` if the capture does not hold, and
    /// ``InputError`` if the file lacks something.
    func verified(revoked: RevocationList) throws -> JSONObject {
        switch file.json["kind"]?.string {
        case "apple-attestation":
            guard let keyID = Bytes32(try bytes("key_id")) else { throw InputError("key_id is not 32 bytes") }
            let attestation = try AppAttestation(
                verifying: bytes("attestation"), keyID: keyID, clientDataHash: bytes("client_data_hash"), apps: [app()],
                environments: [.development, .production], at: time())
            return ["environment": .string(attestation.environment.rawValue)]
        case "apple-assertion":
            let previous = try file.read("previous_counter", "a counter") { $0.integer.flatMap { UInt32(exactly: $0) } }
            let assertion = try AppAssertion(
                verifying: bytes("assertion"), clientDataHash: bytes("client_data_hash"), key: key(), app: app(),
                previousCounter: previous, allowsDevelopmentBuilds: true)
            return ["counter": .integer(Int64(assertion.counter))]
        case "apple-receipt":
            let receipt = try AppAttestReceipt(verifying: bytes("receipt"), app: app(), key: key(), at: time())
            return [
                "type": .string(receipt.type), "risk_metric": receipt.riskMetric.map { .integer(Int64($0)) } ?? .null,
            ]
        case "android-key":
            return try android(revoked: revoked)
        case "play-integrity":
            return try playIntegrity()
        default:
            throw InputError(
                "kind is none of apple-attestation, apple-assertion, apple-receipt, android-key and play-integrity")
        }
    }

    private func android(revoked: RevocationList) throws -> JSONObject {
        let chain = try file.read("chain", "a list of base64") { $0.elements { $0.string.flatMap(Base64.decode) } }
        let attestation = try AndroidAttestation(
            ofAnyApp: chain, challenges: [bytes("challenge")], revoked: revoked, roots: .platforms, at: time())
        let key = attestation.keyDescription
        return [
            "packages": .array(key.packages.map(JSONValue.string)),
            "signers": .array(key.signerSHA256s.map { .string($0.hex) }),
            "security_level": .string(key.securityLevel.rawValue),
            "device_locked": key.isDeviceLocked.map(JSONValue.bool) ?? .null,
            "verified_boot_state": key.bootState.map { .string($0.rawValue) } ?? .null,
            "os_patch_level": key.osPatchLevel.map { .integer(Int64($0)) } ?? .null,
            "system_version": key.systemVersion.map { .integer(Int64($0)) } ?? .null,
            "boot_key": key.bootKey.map { .string($0.hex) } ?? .null,
            "key_source": attestation.keySource.map { .string($0.rawValue) } ?? .null,
            "trust": .string(attestation.trust.rawValue),
            "reasons": .array(attestation.reasons.map { .string($0.rawValue) }),
        ]
    }

    private func playIntegrity() throws -> JSONObject {
        let signer = try file.read("signer", "a SHA-256 in hex") { try? Fingerprint.digest(from: $0.string ?? "") }
        let app = try AndroidApp(package: file.string("package"), signerSHA256: signer)
        let challenge = try bytes("challenge")
        let time = try time()
        // A token that was copied from a log may have been wrapped.
        let token = try responseKeys().open(file.string("token").filter { !$0.isWhitespace })
        let verdict = try PlayIntegrityVerdict(verifying: token, challenge: challenge, apps: [app], at: time)
        let signals = verdict.signals.json
        return [
            "device_labels": .array(verdict.deviceLabels.map(JSONValue.string)),
            "other_apps": signals["other_apps"] ?? .null, "play_protect": signals["play_protect"] ?? .null,
            "activity_level": signals["activity_level"] ?? .null, "licensed": signals["licensed"] ?? .null,
            "trust": .string(verdict.trust.rawValue),
            "reasons": .array(verdict.reasons.map { .string($0.rawValue) }),
        ]
    }

    private func responseKeys() throws(InputError) -> PlayResponseKeys {
        let decryptionKey = try file.string("decryption_key")
        let verificationKey = try file.string("verification_key")
        do {
            return try PlayResponseKeys(decryptionKey: decryptionKey, verificationKey: verificationKey)
        } catch {
            throw InputError(error.description)
        }
    }

    private func bytes(_ name: String) throws -> [UInt8] {
        try file.read(name, "base64") { $0.string.flatMap(Base64.decode) }
    }
    private func app() throws -> AppleApp {
        try file.read("app_id", "TEAM.bundle.id") { $0.string.flatMap(AppleApp.init(appID:)) }
    }
    private func time() throws -> Timestamp {
        try file.read("at", "a whole number of Unix seconds") {
            $0.integer.flatMap { $0 < 1 << 37 ? Timestamp(unixSeconds: $0) : nil }
        }
    }

    private func key() throws -> KeyCoordinates {
        try file.read("public_key", "a P-256 key in base64") { value in
            let coordinates = value.string.flatMap(Base64.decode).flatMap(KeyCoordinates.init(keyInfo:))
            return coordinates.flatMap { try? DevicePublicKey($0).coordinates }
        }
    }
}
