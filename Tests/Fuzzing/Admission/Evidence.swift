import NecessaryTesting

/// An honest `attestation` object, with what the fuzzer must know of its inside.
struct Evidence {
    var members: JSONObject
    /// The values that it holds in base64, each of which a ``Patch`` can change.
    var binaries: [[UInt8]] = []
    /// What a signature covers. Framing, and a root that may be left off, are not among it.
    var signed: [[UInt8]] = []

    /// Whether all that was signed is still in some text of `body`, as it stands or in base64.
    func isIntact(in body: [UInt8]) -> Bool {
        let texts = (try? JSONValue(parsing: body))?.texts ?? []
        let values = texts.compactMap(Base64.decode) + texts.map { Array($0.utf8) }
        if let challenge = members["challenge"]?.string, !texts.contains(challenge) { return false }
        return signed.allSatisfy { part in values.contains { $0.contains(part) } }
    }
}

extension Evidence {
    init(registration: JSONObject) throws {
        let object = try CBOR(in: registration["attestation"])
        let certificates = try needed(object["attStmt"]?["x5c"]?.array).map { try needed($0.bytes) }
        let receipt = try DER(whole: needed(object["attStmt"]?["receipt"]?.bytes))
        let signedData = receipt?.tagged(0).first ?? nil
        let content = signedData?.elements?.dropFirst(2).first?.tagged(0).first??.octets
        let signed = try [needed(object["authData"]?.bytes), needed(content)] + certificates.map(Self.body)
        try self.init(registration, holding: object, as: "attestation", signed: signed)
    }

    init(assertion: JSONObject) throws {
        let object = try CBOR(in: assertion["assertion"])
        try self.init(assertion, holding: object, as: "assertion", signed: [needed(object["authenticatorData"]?.bytes)])
    }

    /// It keeps the first `length` certificates.
    init(android attestation: JSONObject, length: Int = .max) throws {
        let texts = try needed(attestation["certificateChain"]?.array).prefix(length)
        let chain = try texts.map { try needed($0.string.flatMap(Base64.decode)) }
        self.init(members: attestation, binaries: chain, signed: try chain.prefix(2).map(Self.body))
        members["certificateChain"] = .array(Array(texts))
    }

    init(classicToken attestation: JSONObject) throws {
        self.init(members: attestation, signed: [Array(try needed(attestation["integrityToken"]?.string).utf8)])
    }

    init(standardTokenFor challenge: String, suffix: String, at time: Timestamp) throws {
        let app = CleanMeasurements.androidApp
        let hash = try Bytes32(sha256Of: "\(challenge).\(suffix)").base64URL
        var verdict = TestPlayIntegrity.verdict(nonce: [], app: app, at: time)
        verdict["requestDetails"]?["nonce"] = nil
        verdict["requestDetails"]?["requestHash"] = .string(hash)
        let token = verdict.serialized()
        self.init(
            members: [
                "platform": "android", "challenge": .string(challenge), "integrityToken": .string(Base64.encode(token)),
            ],
            binaries: [token], signed: [hash, "PLAY_RECOGNIZED", "MEETS_DEVICE_INTEGRITY"].map { Array($0.utf8) })
    }

    init(unavailable cause: String, on platform: PhonePlatform) {
        self.init(members: ["platform": .string(platform.rawValue), "unavailable": .string(cause)])
    }

    private init(_ message: JSONObject, holding object: CBOR, as name: String, signed: [[UInt8]]) throws {
        let keyID = try needed(message["keyId"]?.string.flatMap(Base64.decode))
        let bytes = object.encodedInOrder
        self.init(members: message, binaries: [bytes], signed: signed + [keyID])
        members[name] = .string(Base64.encode(bytes))
    }

    private static func body(ofCertificate der: [UInt8]) throws -> [UInt8] {
        Array(try needed(DER(whole: der)?.elements?.first?.content))
    }
}

extension CBOR {
    fileprivate init(in text: JSONValue?) throws {
        self = try needed(text?.string.flatMap(Base64.decode).flatMap { CBOR(whole: $0) })
    }

    /// A dictionary's order differs from run to run, and a place in a saved input must not. Each map is short.
    fileprivate var encodedInOrder: [UInt8] {
        guard let map else { return encoded }
        let members = map.map { $0.encoded + $1.encodedInOrder }.sorted { $0.lexicographicallyPrecedes($1) }
        return [0xA0 + UInt8(map.count)] + members.joined()
    }
}

extension JSONValue {
    /// Every string, at any depth.
    fileprivate var texts: [String] {
        string.map { [$0] } ?? (array ?? object?.members.map(\.value) ?? []).flatMap(\.texts)
    }
}
