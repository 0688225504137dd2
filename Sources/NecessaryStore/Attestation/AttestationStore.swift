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
    case development
    case production
}

/// An App Attest key whose attestation held.
public struct AppAttestKeyRecord: Equatable, Sendable {
    public var id: Bytes32
    public var application: ApplicationID
    public var app: AppleApp
    public var environment: AppleEnvironment
    /// Whether the build that attested it was, which can be so in either environment.
    public var isSignedForDevelopment: Bool = false
    public var key: KeyCoordinates
    /// That of its last assertion.
    public var counter: UInt32 = 0
    /// The latest from Apple.
    public var receipt: [UInt8]
    /// About how many keys the device attested for this app in 30 days, if Apple has been asked.
    public var riskMetric: Int?
    /// When Apple gave that. Only a ``ReceiptScheduleStore`` keeps it, and a new key has none.
    public var riskMetricTime: Timestamp?
    public var keepUntil: Timestamp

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
    /// The environment is `development` for every development build, even one whose key is in production.
    case apple(AppleApp, AppleEnvironment)
    case android(AndroidApp)
}

/// What a platform said when it vouched for an installation's key.
public struct InstallationTrustRecord: Equatable, Sendable {
    public var installation: KeyThumbprint
    /// The text form of a `SessionTrust`, or empty once that was withdrawn.
    public var trust: String
    /// `nil` if the phone did not attest.
    public var build: AttestedBuild?
    public var appAttestKeyID: Bytes32?
    public var attestedAt: Timestamp
    public var keepUntil: Timestamp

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

    func appAttestKey(_ id: Bytes32) async throws -> AppAttestKeyRecord?

    /// Sets the counter and `keepUntil` if the key exists and its counter is lower. Returns whether it did.
    func raiseCounter(ofKey id: Bytes32, to counter: UInt32, keepUntil: Timestamp) async throws -> Bool

    func setReceipt(_ receipt: [UInt8], riskMetric: Int?, ofKey id: Bytes32) async throws

    /// Stores the record in place of whatever its installation had.
    func setTrust(_ trust: InstallationTrustRecord) async throws

    func trust(of installation: KeyThumbprint) async throws -> InstallationTrustRecord?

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
