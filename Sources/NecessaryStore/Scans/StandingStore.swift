import NecessaryCore
import NecessaryReport

/// What the standard scan policy remembers of one installation.
public struct StandingRecord: Equatable, Sendable {
    /// The thumbprint of the installation's key.
    public var installation: KeyThumbprint
    /// The record's version: 1 when it is first stored, and one more with every change.
    public var version: Int64 = 0
    /// The latest hold, which may have ended, or `nil` if there is none.
    public var hold: ScanHold?
    /// A count that rises with every hold. A report approves nothing once this has moved on.
    public var holdsPlaced: Int64 = 0
    /// How many scans in a row were answered with "scan again".
    public var inconclusiveScans: Int = 0
    /// What the installation's scans are compared with, or `nil` if there is nothing yet.
    public var lastAllowed: ScanBaseline?
    /// The findings that an operator has said do not count against the installation.
    public var exemptions: [FindingExemption] = []
    /// When the record may be swept.
    public var keepUntil: Timestamp

    /// Creates the standing of an installation of which nothing is known.
    public init(installation: KeyThumbprint, keepUntil: Timestamp) {
        self.installation = installation
        self.keepUntil = keepUntil
    }
}

/// The last allowed report and the recent findings, with which the installation's scans are compared until it ends.
public struct ScanBaseline: Equatable, Sendable {
    /// What the phone showed.
    public var profile: PhoneProfile
    /// The moment from which scans are no longer compared with the profile.
    public var endsAt: Timestamp

    /// Creates a baseline from a profile and its end.
    public init(profile: PhoneProfile, endsAt: Timestamp) {
        self.profile = profile
        self.endsAt = endsAt
    }
}

/// A decision to review or block, which every scan of the installation gets until it ends.
public struct ScanHold: Equatable, Sendable {
    /// The decision that every scan gets while the hold lasts.
    public var decision: ScanDecision
    /// The report that caused the hold.
    public var report: ReportID
    /// When the hold ends by itself.
    public var endsAt: Timestamp

    /// Creates a hold from all its parts.
    public init(decision: ScanDecision, report: ReportID, endsAt: Timestamp) {
        self.decision = decision
        self.report = report
        self.endsAt = endsAt
    }
}

/// An operator's word that one finding does not count against one installation.
public struct FindingExemption: Equatable, Sendable {
    /// The finding that does not count.
    public var code: ScanFinding.Code
    /// The moment from which the finding counts again.
    public var endsAt: Timestamp

    /// Creates an exemption from a finding and its end.
    public init(code: ScanFinding.Code, endsAt: Timestamp) {
        self.code = code
        self.endsAt = endsAt
    }
}

/// Keeps what the standard scan policy remembers of each installation.
public protocol StandingStore: Sendable {
    /// The installation's standing, or `nil` if it has none.
    func standing(of installation: KeyThumbprint) async throws -> StandingRecord?

    /// Stores the record if its installation's is at `version`, or if that is 0 and there is none. Returns whether it
    /// did.
    func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) async throws -> Bool

    /// Removes the installation's standing, with its hold and exemptions.
    func eraseStanding(of installation: KeyThumbprint) async throws

    /// Removes up to `limit` records whose `keepUntil` is before `time`. Returns how many.
    func sweepStandings(before time: Timestamp, limit: Int) async throws -> Int
}
