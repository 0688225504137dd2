/// Why a phone's trust is `degraded`.
public struct DegradedReason: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    public var description: String { rawValue }

    public static let softwareAttestation: Self = Self(rawValue: "software_attestation")
    public static let bootloaderUnlocked: Self = Self(rawValue: "bootloader_unlocked")
    public static let bootNotVerified: Self = Self(rawValue: "boot_not_verified")
    /// Anyone can make such a chain, so nothing else that it says means anything.
    public static let untrustedRoot: Self = Self(rawValue: "untrusted_root")
    public static let noRootOfTrust: Self = Self(rawValue: "no_root_of_trust")
    public static let certificateExpired: Self = Self(rawValue: "certificate_expired")
    public static let revokedCertificate: Self = Self(rawValue: "revoked_certificate")
    public static let deviceCannotAttest: Self = Self(rawValue: "device_cannot_attest")
}

/// A chain whose signatures hold, made for your challenge by one of your apps. **Look at ``trust``**: a chain that
/// anyone made at home gets this far.
public struct AndroidAttestation: Sendable {
    public let keyDescription: AndroidKeyDescription
    public let provisioning: AndroidProvisioning?
    /// Empty exactly if the trust is `hardware`.
    public let reasons: [DegradedReason]

    public var trust: TrustLevel { reasons.isEmpty ? .hardware : .degraded }

    /// - Parameters:
    ///   - chain: DER certificates, the leaf first. The root may be left off.
    ///   - challenges: What the key may have been made with.
    ///   - apps: Your apps.
    ///   - revoked: Google's list.
    ///   - roots: Whom to believe.
    ///   - time: Now.
    /// - Throws: A `Refusal` whose `details.reason` says why.
    public init(
        verifying chain: [[UInt8]], challenges: [[UInt8]], apps: [AndroidApp], revoked: RevocationList,
        roots: AttestationRoots = .platforms, at time: Timestamp
    ) throws {
        try self.init(ofAnyApp: chain, challenges: challenges, revoked: revoked, roots: roots, at: time)
        _ = try keyDescription.app(among: apps)
    }

    package init(
        ofAnyApp chain: [[UInt8]], challenges: [[UInt8]], revoked: RevocationList, roots: AttestationRoots,
        at time: Timestamp
    ) throws {
        let certificates = try Self.certificates(in: chain)
        // Link by link, since real phones break the rules of path validation about names and CA flags.
        for (index, (child, parent)) in zip(certificates, certificates.dropFirst()).enumerated() {
            guard child.isSigned(by: parent.publicKey) else {
                throw AttestationFault.signatureInvalid("certificate \(index + 1) is not signed by the next")
            }
        }
        let last = certificates[certificates.count - 1]
        let isTrusted = roots.android.contains(where: last.isSigned)
        let endsInRoot = roots.android.contains(last.publicKey)
        guard isTrusted || !endsInRoot else {
            throw AttestationFault.signatureInvalid("the root is not signed by itself")
        }

        // Any attested key can sign a certificate that says whatever its app likes.
        let (leaf, above) = (certificates[0], certificates.dropFirst())
        guard above.allSatisfy({ $0[extension: AndroidKeyDescription.oid] == nil }),
            above.dropFirst().allSatisfy({ $0[extension: AndroidProvisioning.oid] == nil })
        else { throw AttestationFault.leafNotAttested() }
        guard let der = leaf[extension: AndroidKeyDescription.oid] else {
            throw AttestationFault.malformed("there is no key description")
        }
        keyDescription = try AndroidKeyDescription(der: der)
        provisioning = above.first?[extension: AndroidProvisioning.oid].flatMap(AndroidProvisioning.init)
        guard challenges.contains(keyDescription.challenge) else { throw AttestationFault.nonceMismatch() }

        // The phone sets the leaf's dates, and the root is known by its key.
        let between = isTrusted && !endsInRoot ? above : above.dropLast()
        let signs: KeyValuePairs<DegradedReason, Bool> = [
            .softwareAttestation: keyDescription.securityLevel == .software,
            .bootloaderUnlocked: keyDescription.isDeviceLocked == false,
            .bootNotVerified: keyDescription.bootState ?? .verified != .verified,
            .untrustedRoot: !isTrusted,
            .noRootOfTrust: keyDescription.bootState == nil,
            .certificateExpired: between.contains { !$0.isValid(at: time) },
            .revokedCertificate: certificates.contains { revoked.contains(serial: $0.serial) },
        ]
        reasons = signs.filter(\.value).map(\.key)
    }

    private static func certificates(in chain: [[UInt8]]) throws(Refusal) -> [Certificate] {
        guard (1...AttestationLimits.certificates).contains(chain.count) else {
            throw AttestationFault.malformed(
                "it has \(chain.count) certificates; the limit is \(AttestationLimits.certificates)")
        }
        try AttestationLimits.require(bytes: chain.reduce(0) { $0 + $1.count })
        let certificates = chain.compactMap(Certificate.init)
        guard certificates.count == chain.count else {
            throw AttestationFault.malformed("a certificate cannot be read")
        }
        return certificates
    }
}
