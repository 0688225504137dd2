/// Apple's word that a key is in a genuine device, and belongs to one of your apps. Only a check makes one.
///
/// ```swift
/// func attestedKey(in object: [UInt8], keyID: Bytes32, challenge: [UInt8]) throws -> KeyCoordinates {
///     let attestation = try AppAttestation(
///         verifying: object, keyID: keyID, clientDataHash: Bytes32(sha256Of: challenge).bytes,
///         apps: [AppleApp(teamID: "ABCDE12345", bundleID: "com.example.wallet")], at: SystemWallClock().now)
///     return attestation.key
/// }
/// ```
public struct AppAttestation: Sendable {
    package static let nonceExtension: String = "1.2.840.113635.100.8.2"
    package static let accessExtension: String = "1.2.840.113635.100.8.6"
    package static let systemExtension: String = "1.2.840.113635.100.8.7"
    /// The access policy that stands for System Integrity Protection with Full Security.
    private static let secureMac: String =
        "MEAMAjExMDowCQwCb2uhAwEB/zAJDAJvYaEDAQH/MAsMBG9kZWyhAwEB/zAVDARvc2duoAYMBHJzZWMwBaYDAgEB"

    /// The key's ID, which is the SHA-256 of its uncompressed point.
    public let keyID: Bytes32
    /// The public key, which checks the app's later assertions.
    public let key: KeyCoordinates
    /// The one of your apps that the key belongs to.
    public let app: AppleApp
    /// The App Attest environment in which the key was made.
    public let environment: AppleEnvironment
    /// What the system says of the build that attested.
    public let extensions: AppAttestExtensions
    /// The receipt that came with the attestation, not yet checked.
    ///
    /// The app could have put anything here. Make an ``AppAttestReceipt`` of it before you keep it.
    public let receipt: [UInt8]

    /// Checks an App Attest attestation, apart from the receipt inside it.
    ///
    /// - Parameters:
    ///   - object: What `attestKey` gave the app.
    ///   - keyID: The key that the app says it is for.
    ///   - clientDataHash: What the app should have passed: the SHA-256 of a challenge of yours, or any other bytes.
    ///   - apps: Your apps.
    ///   - environments: The environments that you accept. A build that is signed for development needs `development`
    ///     too.
    ///   - roots: The root keys to believe.
    ///   - time: The current time.
    /// - Throws: A `Refusal` whose `details.reason` says why.
    public init(
        verifying object: [UInt8], keyID: Bytes32, clientDataHash: [UInt8], apps: [AppleApp],
        environments: Set<AppleEnvironment> = [.production], roots: AttestationRoots = .platforms, at time: Timestamp
    ) throws {
        try AttestationLimits.require(bytes: object.count)
        guard let cbor = CBOR(whole: object), cbor["fmt"]?.text == "apple-appattest",
            let bytes = cbor["authData"]?.bytes,
            let receipt = cbor["attStmt"]?["receipt"]?.bytes, let chain = cbor["attStmt"]?["x5c"]?.array,
            chain.count == 2,
            let leaf = chain[0].bytes.flatMap(Certificate.init), let issuer = chain[1].bytes.flatMap(Certificate.init)
        else { throw AttestationFault.malformed("it is not an App Attest object with two certificates") }
        var data = try AuthenticatorData(bytes)
        let credential = try data.takeCredential()
        extensions = try data.extensions()

        try leaf.requireIssued(by: [issuer], under: roots.appAttest, at: time)
        guard try leaf.octets(in: Self.nonceExtension, tag: 1) == data.nonce(with: clientDataHash).bytes else {
            throw AttestationFault.nonceMismatch()
        }
        if leaf.octets(in: Self.systemExtension, tag: 1026) == Array("macosx".utf8) {
            guard leaf.octets(in: Self.accessExtension, tag: 3) == Base64.decode(Self.secureMac) else {
                throw AttestationFault.macInsecure()
            }
        }
        guard let key = KeyCoordinates(keyInfo: leaf.publicKey), try Bytes32(sha256Of: key.uncompressedPoint) == keyID,
            credential.id == keyID
        else { throw AttestationFault.keyMismatch() }
        app = try data.app(among: apps)
        guard data.counter == 0 else { throw AttestationFault.counterInvalid("it is \(data.counter)") }
        guard environments.contains(credential.environment) else {
            throw AttestationFault.developmentNotAllowed("it is \(credential.environment)")
        }
        guard environments.contains(.development) || extensions.isSignedForDevelopment != true else {
            throw AttestationFault.developmentNotAllowed("the build is signed for development")
        }
        try extensions.requireValidCategory()

        self.keyID = keyID
        self.key = key
        self.receipt = receipt
        environment = credential.environment
    }
}

/// A signature by an attested key. Only a check makes one.
public struct AppAssertion: Sendable {
    /// The key's new counter. Store it, in one step with checking again that it is above the stored one.
    public let counter: UInt32
    /// What the system says of the build that signed.
    public let extensions: AppAttestExtensions

    /// Checks an App Attest assertion.
    ///
    /// - Parameters:
    ///   - object: What `generateAssertion` gave the app.
    ///   - clientDataHash: The SHA-256 of what the app should have signed, which holds a challenge of yours.
    ///   - key: The public key from the key's attestation.
    ///   - app: The app from the key's attestation.
    ///   - previousCounter: The counter of the key's last assertion, or 0.
    ///   - allowsDevelopmentBuilds: Whether the build may be signed for development. A key outlives an update.
    /// - Throws: A `Refusal` whose `details.reason` says why.
    public init(
        verifying object: [UInt8], clientDataHash: [UInt8], key: KeyCoordinates, app: AppleApp, previousCounter: UInt32,
        allowsDevelopmentBuilds: Bool = false
    ) throws {
        try AttestationLimits.require(bytes: object.count)
        guard let cbor = CBOR(whole: object), let signature = cbor["signature"]?.bytes,
            let bytes = cbor["authenticatorData"]?.bytes
        else { throw AttestationFault.malformed("it is not an assertion") }
        let data = try AuthenticatorData(bytes)
        extensions = try data.extensions()

        // The nonce is the message, so it is hashed once more.
        let digest = try Bytes32(sha256Of: data.nonce(with: clientDataHash).bytes)
        guard try key.isValidSignature(signature, forDigest: digest) else {
            throw AttestationFault.signatureInvalid("the key did not sign this challenge")
        }
        _ = try data.app(among: [app])
        guard data.counter > previousCounter else {
            throw AttestationFault.counterInvalid("it is \(data.counter), after \(previousCounter)")
        }
        guard allowsDevelopmentBuilds || extensions.isSignedForDevelopment != true else {
            throw AttestationFault.developmentNotAllowed("the build is signed for development")
        }
        try extensions.requireValidCategory()
        counter = data.counter
    }
}

extension Certificate {
    /// Checks a chain of Apple's shape: this certificate, one authority among `candidates`, and a root.
    func requireIssued(by candidates: [Certificate], under roots: [[UInt8]], at time: Timestamp) throws(Refusal) {
        guard
            let issuer = candidates.prefix(AttestationLimits.certificates).first(where: { isSigned(by: $0.publicKey) })
        else {
            throw AttestationFault.signatureInvalid("no certificate that came with it signed the first")
        }
        guard issuer.isAuthority, roots.contains(where: issuer.isSigned) else { throw AttestationFault.notFromApple() }
        guard isValid(at: time), issuer.isValid(at: time) else {
            throw AttestationFault.notFromApple("a certificate is not valid at \(time)")
        }
    }

    fileprivate func octets(in oid: String, tag: Int) -> [UInt8]? {
        self[extension: oid].flatMap(DER.init(whole:))?.tagged(tag).first??.octets
    }
}
