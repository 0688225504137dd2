/// A report whose signature holds and that answers a live challenge.
public struct ScanEvidence: Sendable {
    /// The ID under which the report is kept.
    public let reportID: ReportID
    /// The installation that was challenged.
    public let installation: InstallationIdentity
    /// The signed-in account, or `nil` under an installation session.
    public let account: AccountID?
    /// Whether the scan was made to approve one request.
    public let isForAction: Bool
    /// What the challenge asked the phone to measure.
    public let plan: ProbePlan
    /// The report as the contract judged it. Read its judgement, or make a `ScanAssessment` of it.
    public let judged: JudgedReport
    /// The measurements, as the phone reported them.
    public let report: ScanReport
    /// When the report was checked, by the server's clock.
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
