/// What scans ask for, and what a report may go on to approve. There is no default, since a report that is `complete`
/// can come from a rooted phone.
public struct ScanPolicy: Sendable {
    public var probes: ProbeSelection
    let decide: @Sendable (ScanEvidence) async throws -> ScanDecision

    /// `decide` is called once for each signed report that the contract does not refuse.
    public init(
        probes: ProbeSelection = ProbeSelection(),
        decide: @escaping @Sendable (ScanEvidence) async throws -> ScanDecision
    ) {
        self.probes = probes
        self.decide = decide
    }

    /// Goes by whether the report is whole and adds up, and **not by what it found**: a hooked phone that reports
    /// its hooks is allowed.
    public static func judgementOnly(probes: ProbeSelection = ProbeSelection()) -> ScanPolicy {
        ScanPolicy(probes: probes) { scan in
            switch scan.judgement {
            case .complete, .partial: .allow
            case .incomplete: .scanAgain
            case .invalid, .refused: .review
            }
        }
    }
}

/// A report whose signature holds and that answers a live challenge.
public struct ScanEvidence: Sendable {
    public let reportID: ReportID
    public let installation: InstallationIdentity
    /// `nil` under an installation session.
    public let account: AccountID?
    /// Whether the scan was made to approve one request.
    public let isForAction: Bool
    public let plan: ProbePlan
    public let judgement: Judgement
    public let findings: [ContractFinding]
    public let report: ScanReport
    public let time: Timestamp
}
