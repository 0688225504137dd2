/// A report whose signature holds and that answers a live challenge.
public struct ScanEvidence: Sendable {
    public let reportID: ReportID
    public let installation: InstallationIdentity
    /// `nil` under an installation session.
    public let account: AccountID?
    /// Whether the scan was made to approve one request.
    public let isForAction: Bool
    public let plan: ProbePlan
    /// For its judgement, or for a `ScanAssessment`.
    public let judged: JudgedReport
    public let report: ScanReport
    public let time: Timestamp

    /// Evidence of your own making, for testing a ``ScanPolicy``'s closure. No check accepts one.
    ///
    /// - Throws: A `Refusal` for a report that the contract refused, which no policy is shown.
    public init(
        reportID: ReportID, installation: InstallationIdentity, account: AccountID? = nil, isForAction: Bool = false,
        plan: ProbePlan, judged: JudgedReport, time: Timestamp
    ) throws(Refusal) {
        guard let report = judged.report else {
            throw Refusal(.reportBreaksContract, judged.findings.prefix(3).map(\.description).joined(separator: "; "))
        }
        self.reportID = reportID
        self.installation = installation
        self.account = account
        self.isForAction = isForAction
        self.plan = plan
        self.judged = judged
        self.report = report
        self.time = time
    }
}
