import NecessaryCore
import NecessaryReport

/// What the standard scan policy remembers of one installation.
public struct StandingRecord: Equatable, Sendable {
    public var installation: KeyThumbprint
    /// 1 when it is first stored, and one more with every change.
    public var version: Int64 = 0
    public var hold: ScanHold?
    /// Rises with every hold. A report approves nothing once this has moved on.
    public var holdsPlaced: Int64 = 0
    /// How many scans in a row were answered with "scan again".
    public var inconclusiveScans: Int = 0
    public var lastAllowed: ScanBaseline?
    public var exemptions: [FindingExemption] = []
    public var keepUntil: Timestamp

    /// The standing of an installation of which nothing is known.
    public init(installation: KeyThumbprint, keepUntil: Timestamp) {
        self.installation = installation
        self.keepUntil = keepUntil
    }
}

/// The last allowed report and the recent findings, with which the installation's scans are compared until it ends.
public struct ScanBaseline: Equatable, Sendable {
    public var profile: PhoneProfile
    public var endsAt: Timestamp

    public init(profile: PhoneProfile, endsAt: Timestamp) {
        self.profile = profile
        self.endsAt = endsAt
    }
}

/// A decision to review or block, which every scan of the installation gets until it ends.
public struct ScanHold: Equatable, Sendable {
    public var decision: ScanDecision
    /// The report that caused it.
    public var report: ReportID
    public var endsAt: Timestamp

    public init(decision: ScanDecision, report: ReportID, endsAt: Timestamp) {
        self.decision = decision
        self.report = report
        self.endsAt = endsAt
    }
}

/// An operator's word that one finding does not count against one installation.
public struct FindingExemption: Equatable, Sendable {
    public var code: ScanFinding.Code
    public var endsAt: Timestamp

    public init(code: ScanFinding.Code, endsAt: Timestamp) {
        self.code = code
        self.endsAt = endsAt
    }
}

/// Keeps what the standard scan policy remembers of each installation.
public protocol StandingStore: Sendable {
    func standing(of installation: KeyThumbprint) async throws -> StandingRecord?

    /// Stores the record if its installation's is at `version`, or if that is 0 and there is none. Returns whether it
    /// did.
    func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) async throws -> Bool

    func eraseStanding(of installation: KeyThumbprint) async throws

    /// Removes up to `limit` records whose `keepUntil` is before `time`. Returns how many.
    func sweepStandings(before time: Timestamp, limit: Int) async throws -> Int
}
