/// An App Attest key in a simulated iPhone.
public struct TestAppAttestKey: Sendable {
    /// The app that the key belongs to.
    public var app: AppleApp
    /// Whether the key is of Apple's production environment or of its development one.
    public var environment: AppleEnvironment
    /// The counter of the last assertion. Each assertion raises it by one.
    public var counter: UInt32 = 0
    /// When the key is attested. Registration refuses a receipt that is over five minutes old.
    public var attestedAt: Timestamp
    package var extraExtensions: [(String, [UInt8])] = []
    package var trailer: [UInt8] = []

    private let platform: TestAttestations
    private let subject: TestAuthority

    /// Makes a new key for an app, which `platform` will vouch for.
    public init(_ platform: TestAttestations, app: AppleApp, environment: AppleEnvironment = .production) throws {
        self.platform = platform
        self.app = app
        self.environment = environment
        attestedAt = platform.time
        subject = try TestAuthority()
    }

    /// The public key.
    public var key: KeyCoordinates { subject.key.publicKey.coordinates }
    /// The key's ID, which is the SHA-256 of its uncompressed point.
    public var id: Bytes32 { get throws { try Bytes32(sha256Of: key.uncompressedPoint) } }

    /// The attestation object that Apple's `attestKey` would return for this key.
    public func attestation(clientDataHash: [UInt8]) throws -> [UInt8] {
        let kind = environment == .production ? "appattest\0\0\0\0\0\0\0" : "appattestdevelop"
        let coseKey = CBOR.map([
            .integer(1): .integer(2), .integer(-2): .bytes(key.x.bytes), .integer(-3): .bytes(key.y.bytes),
        ])
        let data = try head() + Array(kind.utf8) + [0, 32] + id.bytes + coseKey.encoded + trailer
        let nonce = DERWriter.sequence(
            DERWriter.explicit(1, DERWriter.octets(try Bytes32(sha256Of: data + clientDataHash).bytes)))
        let leaf = try platform.issuer.certify(
            subject, serial: 1, at: platform.time,
            extensions: [(AppAttestation.nonceExtension, nonce)] + extraExtensions)
        let statement = CBOR.named([
            "x5c": .array([.bytes(leaf), .bytes(platform.upperChain[0])]),
            "receipt": .bytes(try receipt(at: attestedAt)),
        ])
        return CBOR.named(["fmt": .text(Array("apple-appattest".utf8)), "attStmt": statement, "authData": .bytes(data)])
            .encoded
    }

    /// Raises the counter, and returns the assertion that Apple's `generateAssertion` would.
    public mutating func assertion(clientDataHash: [UInt8]) throws -> [UInt8] {
        counter &+= 1
        let data = try head() + trailer
        let signature = try subject.key.signature(for: Bytes32(sha256Of: data + clientDataHash).bytes)
        return CBOR.named(["signature": .bytes(signature), "authenticatorData": .bytes(data)]).encoded
    }

    /// What an app sends to register the key, for the binding `<challenge>.<suffix>`.
    public func registration(challenge: String, suffix: String) throws -> JSONObject {
        try message(
            "attestation", attestation(clientDataHash: Bytes32(sha256Of: "\(challenge).\(suffix)").bytes), challenge)
    }

    /// What an app sends with each later request, for the binding `<challenge>.<suffix>`.
    public mutating func proof(challenge: String, suffix: String) throws -> JSONObject {
        let assertion = try assertion(clientDataHash: Bytes32(sha256Of: "\(challenge).\(suffix)").bytes)
        return try message("assertion", assertion, challenge)
    }

    /// Makes a receipt for this key: the one inside an attestation or, with a `riskMetric`, one from Apple's service.
    public func receipt(at time: Timestamp, riskMetric: Int? = nil) throws -> [UInt8] {
        try receipt(at: time, riskMetric: riskMetric, signerExtension: AppAttestReceipt.signerExtension)
    }

    package func receipt(at time: Timestamp, riskMetric: Int?, signerExtension: String) throws -> [UInt8] {
        let texts =
            [(2, app.description), (6, riskMetric == nil ? "ATTEST" : "RECEIPT"), (12, time.description)]
            + (riskMetric.map { [(17, String($0)), (19, time.adding(seconds: 86_400).description)] } ?? [])
            + [(21, time.adding(seconds: 90 * 86_400).description)]
        let fields =
            texts.map { ($0, Array($1.utf8)) } + [(3, try platform.issuer.certify(subject, serial: 1, at: time))]
        let content = DERWriter.set(
            fields.flatMap { DERWriter.sequence(DERWriter.integer($0), DERWriter.integer(1), DERWriter.octets($1)) })

        let signer = try TestAuthority()
        let certificate = try platform.issuer.certify(
            signer, serial: 4, at: time, extensions: [(signerExtension, [0x05, 0])])
        let sha256 = DERWriter.sequence(DERWriter.oid("2.16.840.1.101.3.4.2.1"))
        let signature = DERWriter.sequence(
            DERWriter.integer(1), DERWriter.sequence(TestAuthority.name, DERWriter.integer(4)), sha256,
            TestAuthority.ecdsaWithSHA256,
            DERWriter.octets(try signer.key.signature(for: content)))
        let signedData = DERWriter.sequence(
            DERWriter.integer(1), DERWriter.set(sha256),
            DERWriter.sequence(DERWriter.oid("1.2.840.113549.1.7.1"), DERWriter.explicit(0, DERWriter.octets(content))),
            DERWriter.explicit(0, certificate + platform.upperChain[0]), DERWriter.set(signature))
        return DERWriter.sequence(DERWriter.oid("1.2.840.113549.1.7.2"), DERWriter.explicit(0, signedData))
    }

    private func head() throws -> [UInt8] {
        try Bytes32(sha256Of: app.description).bytes + [0x40] + counter.bigEndianBytes
    }

    private func message(_ name: String, _ object: [UInt8], _ challenge: String) throws -> JSONObject {
        [
            "platform": "ios", "challenge": .string(challenge), "keyId": .string(Base64.encode(try id.bytes)),
            name: .string(Base64.encode(object)),
        ]
    }
}
