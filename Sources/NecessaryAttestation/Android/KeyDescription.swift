/// What Android's keystore says of a key and its phone.
public struct AndroidKeyDescription: Sendable {
    /// Where the key is kept.
    @nonexhaustive public enum SecurityLevel: String, Sendable, CaseIterable {
        /// In Android itself, with no secure hardware.
        case software
        /// In a trusted execution environment on the main processor.
        case tee
        /// In a security chip of its own.
        case strongbox
    }

    /// What verified boot found.
    @nonexhaustive public enum BootState: String, Sendable, CaseIterable {
        /// The system is signed with the maker's key.
        case verified
        /// The system is signed with a key that the phone's owner installed.
        case selfSigned = "self_signed"
        /// The system was not checked, as when the bootloader is unlocked.
        case unverified
        /// The system failed its check.
        case failed
    }

    package static let oid: String = "1.3.6.1.4.1.11129.2.1.17"

    /// The lower of the attestation's security level and the key's.
    public let securityLevel: SecurityLevel
    /// The packages of the app that made the key: several, if they share a user ID.
    ///
    /// The booted system says this, and not the hardware.
    public private(set) var packages: [String] = []
    /// The SHA-256 of each certificate that signed the app. The booted system says this, and not the hardware.
    public private(set) var signerSHA256s: [Bytes32] = []
    /// Whether the bootloader is locked. `nil` unless the hardware says it.
    public private(set) var isDeviceLocked: Bool?
    /// What verified boot found. `nil` unless the hardware says it.
    public private(set) var bootState: BootState?
    /// The system's security patch, as `YYYYMM`, to which some phones add the day. `nil` unless the hardware says it.
    public let osPatchLevel: Int?
    /// The major version of Android, such as 14. `nil` unless the hardware says it.
    public let systemVersion: Int?
    /// The SHA-256 of the key that signed the system which booted, as GrapheneOS and others publish theirs.
    public private(set) var bootKey: Bytes32?
    /// The version code of each of ``packages``.
    public private(set) var appVersions: [String: Int] = [:]

    let challenge: [UInt8]
    let doLevelsAgree: Bool
    let isGeneratedInHardware: Bool

    /// Reads a key description. Only what is needed is decoded, by tag number, so that new and odd fields lock nobody
    /// out.
    package init(der: [UInt8]) throws(Refusal) {
        guard let fields = DER(whole: der)?.elements, fields.count >= 8, let attestationLevel = fields[1].count,
            let keyLevel = fields[3].count,
            let level = SecurityLevel.allCases.dropFirst(min(attestationLevel, keyLevel)).first,
            let challenge = fields[4].octets, fields[6].elements != nil, fields[7].elements != nil
        else { throw AttestationFault.malformed("the key description cannot be read") }
        let software = fields[6]
        let hardware = fields[7]
        securityLevel = level
        self.challenge = challenge
        osPatchLevel = hardware.tagged(706).first??.count
        systemVersion = hardware.tagged(705).first??.count.flatMap { $0 >= 10_000 ? $0 / 10_000 : nil }
        doLevelsAgree = attestationLevel == keyLevel
        isGeneratedInHardware = hardware.tagged(702).map { $0?.count } == [0]

        let roots = hardware.tagged(704)
        if !roots.isEmpty {
            guard roots.count == 1, let root = roots[0]?.elements, root.count >= 3, let isLocked = root[1].bool,
                let state = root[2].count.flatMap({ BootState.allCases.dropFirst($0).first })
            else { throw AttestationFault.malformed("the root of trust cannot be read") }
            isDeviceLocked = isLocked
            bootState = state
            bootKey = root[0].octets.flatMap { Bytes32($0) }
        }

        let hardwareIDs = hardware.tagged(709)
        let ids = hardwareIDs.isEmpty ? software.tagged(709) : hardwareIDs
        guard !ids.isEmpty else { return }
        guard ids.count == 1, let id = ids[0]?.octets.flatMap(DER.init(whole:))?.elements, id.count >= 2,
            let named = id[0].elements, let digests = id[1].elements
        else { throw AttestationFault.malformed("the application ID cannot be read") }
        for entry in named.compactMap(\.elements) {
            guard let package = entry.first?.octets.flatMap(String.init(strictUTF8:)) else { continue }
            packages.append(package)
            appVersions[package] = entry.dropFirst().first?.count
        }
        signerSHA256s = digests.compactMap { $0.octets.flatMap { Bytes32($0) } }
    }

    func app(among apps: [AndroidApp]) throws(Refusal) -> AndroidApp {
        try apps.app(ofPackages: packages, signedBy: signerSHA256s)
    }
}

extension [AndroidApp] {
    /// The app that a platform has named. A signer counts only for its own package.
    func app(ofPackages packages: [String], signedBy signers: [Bytes32]) throws(Refusal) -> AndroidApp {
        guard !packages.isEmpty else { throw AttestationFault.noApplicationID() }
        let named = filter { packages.contains(where: $0.package.hasSameBytes) }
        guard !named.isEmpty else { throw AttestationFault.packageMismatch(packages.joined(separator: ", ")) }
        guard let app = named.first(where: { signers.contains($0.signerSHA256) }) else {
            throw AttestationFault.signerMismatch(signers.map(\.hex).joined(separator: ", "))
        }
        return app
    }
}

/// What Google's service knew of the phone when it certified its key. Only newer chains have it.
public struct AndroidProvisioning: Sendable {
    package static let oid: String = "1.3.6.1.4.1.11129.2.1.30"

    /// About how many certificates the phone got in 30 days. Very many suggests that it serves others.
    public let certificatesIssued: Int?
    /// Whether Google's service marks the phone as reported lost.
    public let isReportedLost: Bool
    /// The phone's maker, if Google's service names it.
    public let manufacturer: String?

    package init?(cbor: [UInt8]) {
        guard let map = CBOR(whole: cbor), map.map != nil else { return nil }
        certificatesIssued = map[1]?.integer.map(Int.init(clamping:))
        isReportedLost = map[6] == .simple(21)
        manufacturer = map[3]?.text
    }
}
