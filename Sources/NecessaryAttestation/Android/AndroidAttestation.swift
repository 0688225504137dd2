/// An Android certificate chain whose signatures hold, made for your challenge by one of your apps.
///
/// **Look at ``trust``**: a chain that anyone made at home gets this far.
///
/// ```swift
/// func isGenuine(_ chain: [[UInt8]], challenge: [UInt8], app: AndroidApp, revoked: RevocationList) throws -> Bool {
///     let attestation = try AndroidAttestation(
///         verifying: chain, challenges: [challenge], apps: [app], revoked: revoked, at: SystemWallClock().now)
///     return attestation.trust == .hardware
/// }
/// ```
public struct AndroidAttestation: Sendable {
    /// Where a phone got the key with which it attests.
    @nonexhaustive public enum KeySource: String, Sendable {
        /// The phone's maker gave it the key, for life. A whole batch of phones shares it.
        case factory
        /// Google's service certified the key, for some weeks.
        case remote
    }

    /// What the keystore says of the key and the phone.
    public let keyDescription: AndroidKeyDescription
    /// What Google's service knew of the phone, in newer chains.
    public let provisioning: AndroidProvisioning?
    /// Where the attesting key came from. `nil` if the chain is not trusted, or its names are not like Google's.
    public let keySource: KeySource?
    /// Why the trust is `degraded`. Empty exactly if it is `hardware`.
    public private(set) var reasons: [DegradedReason]

    private(set) var facts: KeyFacts

    /// How far the chain vouches for the phone.
    public var trust: TrustLevel { reasons.trust }

    /// Checks a chain, and grades it by the default policy.
    ///
    /// - Parameters:
    ///   - chain: DER certificates, the leaf first. The root may be left off.
    ///   - challenges: What the key may have been made with.
    ///   - apps: Your apps.
    ///   - revoked: Google's list of revoked certificates.
    ///   - roots: The root keys to believe.
    ///   - time: The current time.
    /// - Throws: A `Refusal` whose `details.reason` says why.
    public init(
        verifying chain: [[UInt8]], challenges: [[UInt8]], apps: [AndroidApp], revoked: RevocationList,
        roots: AttestationRoots = .platforms, at time: Timestamp
    ) throws {
        try self.init(
            verifying: chain, challenges: challenges, apps: apps, revoked: revoked, roots: roots,
            policy: AndroidPolicy(), at: time)
    }

    /// Checks a chain, and grades it by a policy of yours, whose `evidence` plays no part here.
    ///
    /// - Throws: A `Refusal`, or a `ConfigurationError` for a policy that cannot be used.
    public init(
        verifying chain: [[UInt8]], challenges: [[UInt8]], apps: [AndroidApp], revoked: RevocationList,
        roots: AttestationRoots = .platforms, policy: AndroidPolicy, at time: Timestamp
    ) throws {
        try policy.validate()
        try self.init(ofAnyApp: chain, challenges: challenges, revoked: revoked, roots: roots, at: time)
        let package = try keyDescription.app(among: apps).package
        facts.build.package = package
        facts.build.appVersion = keyDescription.appVersions[package]
        reasons = policy.reasons(for: facts)
    }

    package init(
        ofAnyApp certificates: [[UInt8]], challenges: [[UInt8]], revoked: RevocationList, roots: AttestationRoots,
        at time: Timestamp
    ) throws {
        let chain = try AndroidChain(certificates, roots: roots.android)
        guard let der = chain.leaf[extension: AndroidKeyDescription.oid] else {
            throw AttestationFault.malformed("there is no key description")
        }
        let key = try AndroidKeyDescription(der: der)
        guard challenges.contains(key.challenge) else { throw AttestationFault.nonceMismatch() }

        keyDescription = key
        provisioning = chain.above.first?[extension: AndroidProvisioning.oid].flatMap(AndroidProvisioning.init)
        keySource = chain.keySource
        let isInHardware = key.securityLevel != .software
        reasons = Array(applying: [
            .softwareAttestation: !isInHardware,
            .bootloaderUnlocked: key.isDeviceLocked == false,
            .bootNotVerified: key.bootState != nil && key.bootState != .verified,
            .untrustedRoot: !chain.isTrusted,
            .noRootOfTrust: key.bootState == nil,
            .certificateExpired: chain.between.contains { !$0.isValid(at: time) },
            .revokedCertificate: ([chain.leaf] + chain.above).contains { revoked.contains(serial: $0.serial) },
            .keyNotGenerated: isInHardware && !key.isGeneratedInHardware,
            .securityLevelsDiffer: isInHardware && !key.doLevelsAgree,
            .chainTooShort: chain.isTooShort,
        ])
        facts = KeyFacts(
            faults: reasons, build: BuildFacts(systemVersion: key.systemVersion), patchLevel: key.osPatchLevel,
            ownBootKey: key.bootState == .selfSigned ? key.bootKey : nil,
            isFactoryChainThatBegan: keySource == .factory && chain.between.allSatisfy { $0.hasBegun(at: time) },
            isInStrongBox: key.securityLevel == .strongbox, isRemotelyProvisioned: keySource == .remote,
            serials: chain.revocableSerials)
    }
}
