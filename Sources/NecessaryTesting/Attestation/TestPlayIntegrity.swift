/// A stand-in for Google Play. It makes classic tokens under keys of its own, which nothing opens unless it is given
/// ``keys``.
///
/// ```swift
/// let play = try TestPlayIntegrity()
/// let bench = try await TestGate {
///     $0.attestation?.settings.playIntegrity = PlayIntegritySettings(responseKeys: [play.keys])
/// }
/// let app = try await bench.signedInApp("ann")
/// try await app.phone.attest(token: app.token) {
///     try play.attestation(challenge: $0, suffix: $1, app: CleanMeasurements.androidApp, at: bench.clock.now)
/// }
/// ```
public struct TestPlayIntegrity: Sendable {
    /// The keys that open this stand-in's tokens, for `PlayIntegritySettings.responseKeys`.
    public let keys: PlayResponseKeys

    private let decryptionKey: SecretKey
    private let signingKey: SigningKey

    /// Makes a stand-in with new keys.
    public init() throws {
        let secret = try SecureRandomSource().bytes32()
        decryptionKey = SecretKey(secret)
        signingKey = try SigningKey()
        keys = try PlayResponseKeys(
            decryptionKey: Base64.encode(secret.bytes),
            verificationKey: Base64.encode(signingKey.publicKey.coordinates.keyInfo))
    }

    /// The `attestation` that an Android app sends with a token alone, for the binding `<challenge>.<suffix>`.
    ///
    /// The verdict is that of a clean phone, as Google writes it, until `change` alters it.
    public func attestation(
        challenge: String, suffix: String, app: AndroidApp, at time: Timestamp,
        change: (_ verdict: inout JSONValue) -> Void = { _ in }
    ) throws -> JSONObject {
        var verdict = try Self.verdict(nonce: Bytes32(sha256Of: "\(challenge).\(suffix)").bytes, app: app, at: time)
        change(&verdict)
        return [
            "platform": "android", "challenge": .string(challenge), "integrityToken": .string(try token(of: verdict)),
        ]
    }

    package func token(of verdict: JSONValue) throws -> String {
        let signed = try WebToken.text(header: ["alg": "ES256"], claims: verdict, signedBy: signingKey.es256Signature)
        let header = Base64URL.encode(JSONValue.object(["alg": "A256KW", "enc": "A256GCM"]).serialized())
        let envelope = try Envelope(sealing: Array(signed.utf8), context: Array(header.utf8), for: decryptionKey)
        return ([header] + envelope.parts.map(Base64URL.encode)).joined(separator: ".")
    }

    package static func verdict(nonce: [UInt8], app: AndroidApp, at time: Timestamp) -> JSONValue {
        [
            "requestDetails": [
                "requestPackageName": .string(app.package), "nonce": .string(Base64URL.encode(nonce)),
                "timestampMillis": "\(time.unixSeconds)000",
            ],
            "appIntegrity": [
                "appRecognitionVerdict": "PLAY_RECOGNIZED", "packageName": .string(app.package),
                "certificateSha256Digest": [.string(app.signerSHA256.base64URL)], "versionCode": "1",
            ],
            "deviceIntegrity": [
                "deviceRecognitionVerdict": ["MEETS_BASIC_INTEGRITY", "MEETS_DEVICE_INTEGRITY"],
                "deviceAttributes": ["sdkVersion": 36], "recentDeviceActivity": ["deviceActivityLevel": "LEVEL_1"],
            ],
            "accountDetails": ["appLicensingVerdict": "LICENSED"],
            "environmentDetails": [
                "playProtectVerdict": "NO_ISSUES", "appAccessRiskVerdict": ["appsDetected": ["KNOWN_INSTALLED"]],
            ],
        ]
    }
}
