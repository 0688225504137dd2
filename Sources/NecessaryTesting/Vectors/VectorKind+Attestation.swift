extension VectorKind {
    static let attestation: [VectorKind] = [
        Self("app_attestation", checking: appAttestation), Self("app_assertion", checking: appAssertion),
        Self("app_receipt", checking: appReceipt), Self("android_chain", checking: androidChain),
    ]

    private static func appAttestation(_ vector: JSONValue) throws -> JSONObject {
        let attestation = try AppAttestation(
            verifying: vector.bytes("attestation"),
            keyID: vector.text("key_id") { Base64.decode($0).flatMap { Bytes32($0) } },
            clientDataHash: vector.bytes("client_data_hash"), apps: vector.texts("app_ids", as: AppleApp.init(appID:)),
            environments: Set(vector.texts("environments", as: AppleEnvironment.init)),
            roots: .platforms.trusting(appAttest: vector.texts("roots", as: Base64.decode)), at: vector.time("at"))
        var shown = attestation.extensions.json
        shown["app_id"] = .string(attestation.app.description)
        shown["environment"] = .string(attestation.environment.rawValue)
        shown["public_key"] = .string(Base64.encode(attestation.key.keyInfo))
        return shown
    }

    private static func appAssertion(_ vector: JSONValue) throws -> JSONObject {
        let assertion = try AppAssertion(
            verifying: vector.bytes("assertion"), clientDataHash: vector.bytes("client_data_hash"),
            key: vector.publicKey(), app: vector.text("app_id", as: AppleApp.init(appID:)),
            previousCounter: vector.get("previous_counter") { $0.integer.flatMap { UInt32(exactly: $0) } },
            allowsDevelopmentBuilds: vector.get("development_builds", \.bool))
        var shown = assertion.extensions.json
        shown["counter"] = .integer(Int64(assertion.counter))
        return shown
    }

    private static func appReceipt(_ vector: JSONValue) throws -> JSONObject {
        let receipt = try AppAttestReceipt(
            verifying: vector.bytes("receipt"), app: vector.text("app_id", as: AppleApp.init(appID:)),
            key: vector.publicKey(),
            roots: .platforms.trusting(appleReceipts: vector.texts("roots", as: Base64.decode)),
            at: vector.time("at"))
        return ["type": .string(receipt.type), "risk_metric": receipt.riskMetric.map { .integer(Int64($0)) } ?? .null]
    }

    private static func androidChain(_ vector: JSONValue) throws -> JSONObject {
        let apps = try vector.get("apps", \.array).map {
            try AndroidApp(package: $0.text("package"), signerSHA256: $0.text("signer", as: Bytes32.init(hex:)))
        }
        let attestation = try AndroidAttestation(
            verifying: vector.texts("chain", as: Base64.decode),
            challenges: vector.texts("challenges", as: Base64.decode),
            apps: apps, revoked: RevocationList(serials: vector.texts("revoked") { $0 }),
            roots: .platforms.trusting(android: vector.texts("roots", as: Base64.decode)), at: vector.time("at"))
        return [
            "trust": .string(attestation.trust.rawValue),
            "reasons": .array(attestation.reasons.map { .string($0.rawValue) }),
        ]
    }
}

extension AppAttestExtensions {
    fileprivate var json: JSONObject {
        [
            "validation_category": validationCategory.map { .integer(Int64($0)) } ?? .null,
            "bundle_version": bundleVersion.map(JSONValue.string) ?? .null,
        ]
    }
}

extension JSONValue {
    fileprivate func bytes(_ name: String) throws -> [UInt8] { try text(name, as: Base64.decode) }

    fileprivate func publicKey() throws -> KeyCoordinates {
        try text("public_key") { Base64.decode($0).flatMap(KeyCoordinates.init(keyInfo:)) }
    }
}
