extension VectorKind {
    static let attestation: [VectorKind] = [
        Self("app_attestation", checking: appAttestation), Self("app_assertion", checking: appAssertion),
        Self("app_receipt", checking: appReceipt), Self("android_chain", checking: androidChain),
        Self("play_integrity", checking: playIntegrity),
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
        let attestation = try AndroidAttestation(
            verifying: vector.texts("chain", as: Base64.decode),
            challenges: vector.texts("challenges", as: Base64.decode),
            apps: vector.androidApps(), revoked: RevocationList(serials: vector.texts("revoked") { $0 }),
            roots: .platforms.trusting(android: vector.texts("roots", as: Base64.decode)),
            policy: AndroidPolicy(vector: vector["policy"] ?? [:]), at: vector.time("at"))
        return grade(attestation.trust, attestation.reasons)
    }

    private static func playIntegrity(_ vector: JSONValue) throws -> JSONObject {
        let verdict = try PlayIntegrityVerdict(
            verifying: PlayResponseKeys(vector: vector).open(vector.text("token")),
            challenge: vector.bytes("challenge"),
            apps: vector.androidApps(), policy: AndroidPolicy(vector: vector["policy"] ?? [:]), at: vector.time("at"))
        var shown = grade(verdict.trust, verdict.reasons)
        shown["signals"] = verdict.signals.json
        return shown
    }

    private static func grade(_ trust: TrustLevel, _ reasons: [DegradedReason]) -> JSONObject {
        ["trust": .string(trust.rawValue), "reasons": .array(reasons.map { .string($0.rawValue) })]
    }
}

extension AndroidPolicy {
    init(vector: JSONValue) throws {
        self.init()
        evidence = try vector.optional("evidence") { $0.string.flatMap(Evidence.init) } ?? evidence
        leastSystemVersion = try vector.optional("least_system_version", \.int)
        for (package, version) in vector["least_app_versions"]?.object?.members ?? [] {
            leastAppVersions[package] = version.int
        }
        leastPatchLevel = try vector.optional("least_patch_level", \.int)
        requiresStrongBox = vector["strongbox"] == true
        requiresRemoteProvisioning = vector["remote_provisioning"] == true
        acceptedBootKeys = try vector.optional("boot_keys") { $0.elements(as: \.string) } ?? []
        trustsExpiredFactoryChains = vector["expired_factory_chains"] == true
        allowsTestVerdicts = vector["test_verdicts"] == true
    }
}

extension PlayResponseKeys {
    init(vector: JSONValue) throws {
        try self.init(decryptionKey: vector.text("decryption_key"), verificationKey: vector.text("verification_key"))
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

    fileprivate func androidApps() throws -> [AndroidApp] {
        try get("apps", \.array).map(AndroidApp.init(vector:))
    }

    fileprivate func publicKey() throws -> KeyCoordinates {
        try text("public_key") { Base64.decode($0).flatMap(KeyCoordinates.init(keyInfo:)) }
    }
}
