/// A stand-in for Apple and Google, with a root of its own. Nothing believes it unless it is given ``roots``.
public struct TestAttestations: Sendable {
    /// The state of an Android phone, as its attestation describes it.
    public struct AndroidPhone: Sendable {
        /// Where the phone keeps the key. The default is its trusted execution environment.
        public var securityLevel: AndroidKeyDescription.SecurityLevel = .tee
        /// Whether the bootloader is locked, which it is by default.
        public var isLocked: Bool = true
        /// The outcome of verified boot. The default is `verified`.
        public var bootState: AndroidKeyDescription.BootState = .verified
        /// The SHA-256 of the key that signed the phone's system.
        public var bootKey: Bytes32 = .zero
        /// The major version of Android.
        public var systemVersion: Int = 16
        /// The phone's security patch level, as `YYYYMM`.
        public var patchLevel: Int = 2026_10
        /// The app's version code.
        public var appVersion: Int = 1

        /// Describes a locked phone with a verified and recent system.
        public init() {}
    }

    /// The serial number of the certificate between leaf and root, for a `RevocationList`.
    public static let issuerSerial: String = "2"

    package let root: TestAuthority
    package let issuer: TestAuthority
    /// The issuer's certificate, and then the root's.
    package let upperChain: [[UInt8]]
    package let time: Timestamp

    /// Makes a stand-in with new keys, whose certificates are valid for a year on either side of `time`.
    public init(at time: Timestamp = ManualClock().now) throws {
        root = try TestAuthority()
        issuer = try TestAuthority()
        upperChain = [
            try root.certify(issuer, serial: 2, at: time, isAuthority: true),
            try root.certify(root, serial: 3, at: time, isAuthority: true),
        ]
        self.time = time
    }

    /// The platforms' roots and this one, for `AdmissionSettings.roots`.
    public var roots: AttestationRoots {
        .platforms.trusting(appAttest: [root.keyInfo], appleReceipts: [root.keyInfo], android: [root.keyInfo])
    }

    /// Makes the certificate chain of a fresh Android key, the leaf first.
    public func androidChain(challenge: [UInt8], app: AndroidApp, phone: AndroidPhone = AndroidPhone()) throws
        -> [[UInt8]]
    {
        let state = AndroidKeyDescription.BootState.allCases.prefix { $0 != phone.bootState }.count
        let boot = DERWriter.sequence(
            DERWriter.octets(phone.bootKey.bytes), [0x01, 0x01, phone.isLocked ? 0xFF : 0],
            DERWriter.integer(state, identifier: 0x0A))
        let level = AndroidKeyDescription.SecurityLevel.allCases.prefix { $0 != phone.securityLevel }.count
        let hardware =
            Self.generated + DERWriter.explicit(704, boot)
            + DERWriter.explicit(705, DERWriter.integer(phone.systemVersion * 10_000))
            + DERWriter.explicit(706, DERWriter.integer(phone.patchLevel))
        return try androidChain(
            description: Self.keyDescription(
                challenge: challenge, level: level, software: Self.applicationID(app, version: phone.appVersion),
                hardware: hardware))
    }

    /// The `attestation` that an Android app sends, for the binding `<challenge>.<suffix>`.
    public func androidAttestation(
        challenge: String, suffix: String, app: AndroidApp, phone: AndroidPhone = AndroidPhone()
    ) throws -> JSONObject {
        let chain = try androidChain(
            challenge: Bytes32(sha256Of: "\(challenge).\(suffix)").bytes, app: app, phone: phone)
        return [
            "platform": "android", "challenge": .string(challenge),
            "certificateChain": .array(chain.map { .string(Base64.encode($0)) }),
        ]
    }

    package func androidChain(description: [UInt8], of key: TestAuthority? = nil) throws -> [[UInt8]] {
        [
            try issuer.certify(
                key ?? TestAuthority(), serial: 1, at: time, extensions: [(AndroidKeyDescription.oid, description)])
        ] + upperChain
    }

    package static func keyDescription(challenge: [UInt8], level: Int = 1, software: [UInt8], hardware: [UInt8])
        -> [UInt8]
    {
        let versionAndLevel = DERWriter.integer(400) + DERWriter.integer(level, identifier: 0x0A)
        return DERWriter.sequence(
            versionAndLevel, versionAndLevel, DERWriter.octets(challenge), DERWriter.octets([]),
            DERWriter.sequence(software),
            DERWriter.sequence(hardware))
    }

    /// The origin of a key that the keystore made itself.
    package static let generated: [UInt8] = DERWriter.explicit(702, DERWriter.integer(0))

    package static func applicationID(_ app: AndroidApp, version: Int = 1) -> [UInt8] {
        let packages = DERWriter.set(DERWriter.sequence(DERWriter.octets(app.package.utf8), DERWriter.integer(version)))
        let signers = DERWriter.set(DERWriter.octets(app.signerSHA256.bytes))
        return DERWriter.explicit(709, DERWriter.octets(DERWriter.sequence(packages, signers)))
    }
}

extension SimulatedPhone {
    /// Has the phone's installation attested as an Android app, and returns the backend's answer.
    @discardableResult
    public func attest(
        token: String, by platform: TestAttestations, android app: AndroidApp,
        phone: TestAttestations.AndroidPhone = .init()
    ) async throws -> JSONObject {
        try await attest(token: token) {
            try platform.androidAttestation(challenge: $0, suffix: $1, app: app, phone: phone)
        }
    }

    /// Has the phone's installation attested with whatever `attestation` makes for the binding `<challenge>.<suffix>`,
    /// and returns the backend's answer.
    @discardableResult
    @_disfavoredOverload
    public func attest(token: String, with attestation: (_ challenge: String, _ suffix: String) throws -> JSONObject)
        async throws -> JSONObject
    {
        try await attest(token: token, isolation: nil, with: attestation)
    }

    /// Has the phone's installation attested with whatever `attestation` makes for the binding `<challenge>.<suffix>`,
    /// and returns the backend's answer. The closure runs on the caller's actor.
    @discardableResult
    public func attest(
        token: String, isolation: isolated (any Actor)? = #isolation,
        with attestation: (_ challenge: String, _ suffix: String) throws -> JSONObject
    ) async throws -> JSONObject {
        let path = AppAdmission.installationPath
        let challenge = try await send(proved(AppRequest(path, json: [:]), token: token)).needed("challenge")
        let made = try attestation(challenge, "\(identity.thumbprint).installation")
        return try await send(proved(AppRequest(path, json: ["attestation": .object(made)]), token: token))
    }
}
