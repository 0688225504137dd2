import NecessaryCore

/// How far a platform vouches for a phone. More is greater.
public enum TrustLevel: String, Sendable, CaseIterable, Codable, Comparable {
    /// Nothing was proved. The application was in development mode.
    case development
    /// **Nothing was proved about the device**: anyone can get this, with a script.
    case degraded
    /// A genuine app on a genuine phone with a locked bootloader.
    case hardware

    public static func < (left: TrustLevel, right: TrustLevel) -> Bool {
        allCases.prefix { $0 != right }.contains(left)
    }
}

/// Which App Attest service vouched for a key.
public enum AppleEnvironment: String, Sendable, CaseIterable {
    /// Apple's development environment, which is for builds that are being tested.
    case development
    /// Apple's production environment.
    case production
}

/// An App Attest key whose attestation held.
public struct AppAttestKeyRecord: Equatable, Sendable {
    /// The key's ID, which is the SHA-256 of its public point.
    public var id: Bytes32
    /// The application for which the key was attested.
    public var application: ApplicationID
    /// The iOS app that holds the key.
    public var app: AppleApp
    /// The App Attest service that vouched for the key.
    public var environment: AppleEnvironment
    /// Whether the build that attested the key was signed for development, which can be so in either environment.
    public var isSignedForDevelopment: Bool = false
    /// The public key, with which assertions are checked.
    public var key: KeyCoordinates
    /// The counter of the key's last assertion, or 0 before its first.
    public var counter: UInt32 = 0
    /// The key's latest receipt from Apple.
    public var receipt: [UInt8]
    /// About how many keys the device attested for this app in 30 days, if Apple has been asked.
    public var riskMetric: Int?
    /// When Apple gave the ``riskMetric``. Only a ``ReceiptScheduleStore`` keeps it, and a new key has none.
    public var riskMetricTime: Timestamp?
    /// When the key may be swept. Each assertion sets it anew.
    public var keepUntil: Timestamp

    /// Creates the record of a key that has made no assertion yet.
    public init(
        id: Bytes32, application: ApplicationID, app: AppleApp, environment: AppleEnvironment, key: KeyCoordinates,
        receipt: [UInt8], keepUntil: Timestamp
    ) {
        self.id = id
        self.application = application
        self.app = app
        self.environment = environment
        self.key = key
        self.receipt = receipt
        self.keepUntil = keepUntil
    }
}

/// The build that an attestation showed.
@nonexhaustive public enum AttestedBuild: Equatable, Sendable {
    /// An iOS app. The environment is `development` for every development build, even one whose key is in production.
    case apple(AppleApp, AppleEnvironment)
    /// An Android package under the certificate that signed it.
    case android(AndroidApp)
}

/// What a platform said when it vouched for an installation's key.
public struct InstallationTrustRecord: Equatable, Sendable {
    /// The thumbprint of the installation's key.
    public var installation: KeyThumbprint
    /// The text form of a `SessionTrust`, or empty once that was withdrawn. Allow it 4,000 characters.
    public var trust: String
    /// The build that the attestation showed, or `nil` if the phone did not attest.
    public var build: AttestedBuild?
    /// The ID of the App Attest key on which the trust rests, or `nil` if it rests on none.
    public var appAttestKeyID: Bytes32?
    /// When the trust was established.
    public var attestedAt: Timestamp
    /// When the record may be swept.
    public var keepUntil: Timestamp

    /// Creates a record from all its parts.
    public init(
        installation: KeyThumbprint, trust: String, build: AttestedBuild?, appAttestKeyID: Bytes32?,
        attestedAt: Timestamp, keepUntil: Timestamp
    ) {
        self.installation = installation
        self.trust = trust
        self.build = build
        self.appAttestKeyID = appAttestKeyID
        self.attestedAt = attestedAt
        self.keepUntil = keepUntil
    }
}

/// Keeps App Attest keys, and the trust of installations.
public protocol AttestationStore: Sendable {
    /// Inserts the key unless its ID is held. Returns whether it did.
    func insert(_ key: AppAttestKeyRecord) async throws -> Bool

    /// The key with this ID, or `nil` if none is held.
    func appAttestKey(_ id: Bytes32) async throws -> AppAttestKeyRecord?

    /// Sets the counter and `keepUntil` if the key exists and its counter is lower. Returns whether it did.
    func raiseCounter(ofKey id: Bytes32, to counter: UInt32, keepUntil: Timestamp) async throws -> Bool

    /// Replaces the key's receipt and risk metric, if the key is held.
    func setReceipt(_ receipt: [UInt8], riskMetric: Int?, ofKey id: Bytes32) async throws

    /// Stores the record in place of whatever its installation had.
    func setTrust(_ trust: InstallationTrustRecord) async throws

    /// The installation's trust record, or `nil` if it has none.
    func trust(of installation: KeyThumbprint) async throws -> InstallationTrustRecord?

    /// Removes the installation's trust record, if it has one.
    func eraseTrust(of installation: KeyThumbprint) async throws

    /// Removes up to `limit` keys and trust records whose `keepUntil` is before `time`. Returns how many.
    func sweepAttestations(before time: Timestamp, limit: Int) async throws -> Int
}

/// Everything that admission keeps.
public typealias AdmissionStore = ApplicationStore & AttestationStore & CounterStore & NonceStore

/// An ``AttestationStore`` from which the erasure of an installation removes its App Attest key too. Without this, the
/// key stays until it expires.
public protocol AppAttestKeyErasing: Sendable {
    /// Removes the key with its receipt, if it is held.
    func eraseAppAttestKey(_ id: Bytes32) async throws
}
