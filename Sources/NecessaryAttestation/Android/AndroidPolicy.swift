/// What an Android phone must show for `hardware` trust. One that falls short, or does not say, is `degraded`.
///
/// ```swift
/// var policy = AndroidPolicy()
/// policy.leastPatchLevel = 2026_01
/// policy.leastAppVersions = ["com.example.wallet": 412]
/// ```
public struct AndroidPolicy: Sendable {
    /// Whose word gives `hardware` trust.
    @nonexhaustive public enum Evidence: String, Sendable, CaseIterable {
        /// Only the keystore's chain counts. A Play Integrity token that comes with it only adds its signals.
        case keyAttestation = "key_attestation"
        /// Only a Play Integrity token counts.
        case playIntegrity = "play_integrity"
        /// A sound chain or a sound token is enough.
        case either
        /// A sound chain and a sound token are both needed, for one challenge.
        case both
    }

    /// Whose word counts. The default is `either`, which means key attestation until Play Integrity is set up.
    public var evidence: Evidence = .either

    /// The oldest major version of Android that is accepted, such as 13. With `nil`, any is.
    public var leastSystemVersion: Int?
    /// The oldest version code that is accepted, by package. A package that is not listed may have any.
    public var leastAppVersions: [String: Int] = [:]

    /// The oldest security patch of the system that is accepted, as `YYYYMM`. Only key attestation shows it.
    public var leastPatchLevel: Int?
    /// Whether the attested key must be in a security chip of its own. Only key attestation shows it.
    public var requiresStrongBox: Bool = false
    /// Whether Google's service must have certified the phone, and not its factory. Only key attestation shows it.
    public var requiresRemoteProvisioning: Bool = false

    /// The SHA-256 fingerprints of the boot keys of other systems that you trust on a locked phone, such as GrapheneOS.
    public var acceptedBootKeys: [String] = []
    /// Whether to overlook that a factory's certificate has expired, as Google advises.
    public var trustsExpiredFactoryChains: Bool = false
    /// Whether to believe a verdict that Play Console has fixed for a tester. It says nothing of the phone.
    public var allowsTestVerdicts: Bool = false

    /// Makes a policy that asks for a locked phone, a key in hardware and nothing more.
    public init() {}

    var demandsVersions: Bool { leastSystemVersion != nil || !leastAppVersions.isEmpty }
    var demandsOfKeys: Bool { leastPatchLevel != nil || requiresStrongBox || requiresRemoteProvisioning }

    func validate() throws(ConfigurationError) {
        if let level = leastPatchLevel, !(2015...2999).contains(level / 100) || !(1...12).contains(level % 100) {
            throw ConfigurationError("leastPatchLevel is a year and a month, such as 202601, and not \(level)")
        }
        if let version = leastSystemVersion, !(6...22).contains(version) {
            throw ConfigurationError(
                "leastSystemVersion is Android's own version, such as 13, and no API level: it is \(version)")
        }
        if let key = acceptedBootKeys.first(where: { (try? Fingerprint.digest(from: $0)) == nil }) {
            throw ConfigurationError("the boot key \(key.quoted) is not 32 bytes in hexadecimal")
        }
    }
}

extension AndroidPolicy {
    /// Why the evidence falls short of `hardware`.
    func reasons(key: KeyFacts?, token: TokenFacts?) -> [DegradedReason] {
        let ofKey = key.map(reasons(for:))
        let ofToken = token.map(reasons(for:))
        let needed: [[DegradedReason]] =
            switch evidence {
            case .keyAttestation: [ofKey ?? [.noKeyAttestation]]
            case .playIntegrity: [ofToken ?? [.noIntegrityToken]]
            case .both: [ofKey ?? [.noKeyAttestation], ofToken ?? [.noIntegrityToken]]
            case .either where ofKey == [] || ofToken == []: []
            case .either: [ofKey ?? [], ofToken ?? (key == nil ? [.noIntegrityToken] : [])]
            }
        var seen: Set<DegradedReason> = []
        return needed.joined().filter { seen.insert($0).inserted }
    }

    func reasons(for key: KeyFacts) -> [DegradedReason] {
        let isBootKeyAccepted = key.ownBootKey.map { own in
            acceptedBootKeys.contains { (try? Fingerprint.digest(from: $0)) == own }
        }
        let forgiven = [DegradedReason](applying: [
            .bootNotVerified: isBootKeyAccepted == true,
            .certificateExpired: trustsExpiredFactoryChains && key.isFactoryChainThatBegan,
        ])
        // Some phones add the day, which would make an old patch look new.
        let month = key.patchLevel.map { $0 > 9999_99 ? $0 / 100 : $0 }
        return key.faults.filter { !forgiven.contains($0) } + reasons(for: key.build)
            + Array(applying: [
                .patchTooOld: month.fallsShort(of: leastPatchLevel),
                .noStrongBox: requiresStrongBox && !key.isInStrongBox,
                .notRemotelyProvisioned: requiresRemoteProvisioning && !key.isRemotelyProvisioned,
            ])
    }

    func reasons(for token: TokenFacts) -> [DegradedReason] {
        token.faults + reasons(for: token.build)
    }

    private func reasons(for build: BuildFacts) -> [DegradedReason] {
        Array(applying: [
            .systemTooOld: build.systemVersion.fallsShort(of: leastSystemVersion),
            .appTooOld: build.appVersion.fallsShort(of: leastAppVersions[build.package]),
        ])
    }
}

extension Int? {
    /// Whether this is below `least`, if there is one. A value that is unknown meets no demand.
    fileprivate func fallsShort(of least: Int?) -> Bool {
        guard let least else { return false }
        return (self ?? .min) < least
    }
}
