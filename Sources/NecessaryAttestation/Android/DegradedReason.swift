/// Why a phone's trust is `degraded`.
public struct DegradedReason: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    public var description: String { rawValue }

    /// The key or its attestation was made in software, and not in secure hardware.
    public static let softwareAttestation: Self = Self(rawValue: "software_attestation")
    /// The hardware says that the bootloader is unlocked.
    public static let bootloaderUnlocked: Self = Self(rawValue: "bootloader_unlocked")
    /// The hardware says that the system which booted is not the maker's, and its boot key is not one that you accept.
    public static let bootNotVerified: Self = Self(rawValue: "boot_not_verified")
    /// No trusted root signed the chain. Anyone can make such a chain, so nothing else that it says means anything.
    public static let untrustedRoot: Self = Self(rawValue: "untrusted_root")
    /// The hardware says nothing of the bootloader or of verified boot.
    public static let noRootOfTrust: Self = Self(rawValue: "no_root_of_trust")
    /// A certificate between the leaf and the root had expired, or not yet begun, when the chain was checked.
    public static let certificateExpired: Self = Self(rawValue: "certificate_expired")
    /// Google lists a certificate of the chain as revoked or suspended.
    public static let revokedCertificate: Self = Self(rawValue: "revoked_certificate")
    /// The app said that its phone cannot attest, which any script can say too.
    public static let deviceCannotAttest: Self = Self(rawValue: "device_cannot_attest")
    /// The hardware does not say that it made the key itself.
    public static let keyNotGenerated: Self = Self(rawValue: "key_not_generated")
    /// A TEE vouched for a key in StrongBox, or the reverse.
    public static let securityLevelsDiffer: Self = Self(rawValue: "security_levels_differ")
    /// The chain leads to a root in fewer steps than any phone's.
    public static let chainTooShort: Self = Self(rawValue: "chain_too_short")
    /// The trust was `hardware`, and Google's revocation list cannot be had just now.
    public static let revocationsUnknown: Self = Self(rawValue: "revocations_unknown")

    /// Play Integrity gave the phone neither its device label nor its strong one.
    public static let deviceNotCertified: Self = Self(rawValue: "device_not_certified")
    /// The build has your package and signer, and is not one that Play distributes.
    public static let appNotRecognized: Self = Self(rawValue: "app_not_recognized")

    /// The phone did not show the policy's least patch level.
    public static let patchTooOld: Self = Self(rawValue: "patch_too_old")
    /// The phone did not show the policy's least version of Android.
    public static let systemTooOld: Self = Self(rawValue: "system_too_old")
    /// The phone did not show the policy's least version of the app.
    public static let appTooOld: Self = Self(rawValue: "app_too_old")
    /// The policy requires StrongBox, and the key is not in it.
    public static let noStrongBox: Self = Self(rawValue: "no_strongbox")
    /// The policy requires remote provisioning, and the chain does not show it.
    public static let notRemotelyProvisioned: Self = Self(rawValue: "not_remotely_provisioned")
    /// The policy requires a key attestation, and there was none.
    public static let noKeyAttestation: Self = Self(rawValue: "no_key_attestation")
    /// The policy requires a Play Integrity token, and there was none that names the app.
    public static let noIntegrityToken: Self = Self(rawValue: "no_integrity_token")
}

extension [DegradedReason] {
    /// The reasons that apply, in the order given.
    init(applying signs: KeyValuePairs<DegradedReason, Bool>) {
        self = signs.filter(\.value).map(\.key)
    }

    var trust: TrustLevel { isEmpty ? .hardware : .degraded }
}
