import NecessaryCore
import NecessaryReport

/// Who asked for a scan, and for what.
public struct ScanOrigin: Equatable, Sendable {
    public var installation: InstallationIdentity
    /// `nil` under an installation session.
    public var account: AccountID?
    /// A SHA-256 over the session that asked.
    public var sessionDigest: Bytes32
    /// A SHA-256 over that session and the one request that the scan is to approve, if it is to approve one.
    public var operationDigest: Bytes32?

    public init(
        installation: InstallationIdentity, account: AccountID?, sessionDigest: Bytes32, operationDigest: Bytes32?
    ) {
        self.installation = installation
        self.account = account
        self.sessionDigest = sessionDigest
        self.operationDigest = operationDigest
    }
}

/// What a phone was asked to measure.
public struct ScanChallengeRecord: Equatable, Sendable {
    public var id: ChallengeID
    public var origin: ScanOrigin
    public var nonceSHA256: Bytes32
    public var plan: ProbePlan
    public var issuedAt: Timestamp
    /// Well after it expires, so that a late report is told to scan again.
    public var keepUntil: Timestamp
    public var isUsed: Bool

    public init(
        id: ChallengeID, origin: ScanOrigin, nonceSHA256: Bytes32, plan: ProbePlan, issuedAt: Timestamp,
        keepUntil: Timestamp, isUsed: Bool
    ) {
        self.id = id
        self.origin = origin
        self.nonceSHA256 = nonceSHA256
        self.plan = plan
        self.issuedAt = issuedAt
        self.keepUntil = keepUntil
        self.isUsed = isUsed
    }
}

/// A signed report, and what was decided about it. Printing one does not show its measurements.
public struct ReportRecord: Equatable, Sendable {
    public var id: ReportID
    public var origin: ScanOrigin
    /// Of the bytes that the phone signed.
    public var payloadSHA256: Bytes32
    public var plan: ProbePlan
    public var judgement: Judgement
    public var decision: ScanDecision
    /// What a policy that only observes would have decided.
    public var observedDecision: ScanDecision?
    /// Those of the standard policy.
    public var findings: [ScanFinding] = []
    /// The installation's ``StandingRecord/holdsPlaced`` at the time of the decision.
    public var holdsPlaced: Int64 = 0
    public var receivedAt: Timestamp
    /// From this moment it approves nothing.
    public var approvesUntil: Timestamp
    public var keepUntil: Timestamp
    /// When it approved its request.
    public var spentAt: Timestamp?
    private var content: Redacted<[UInt8]?>

    public init(
        id: ReportID, origin: ScanOrigin, payloadSHA256: Bytes32, plan: ProbePlan, judgement: Judgement,
        decision: ScanDecision, measurements: [UInt8]?, receivedAt: Timestamp, approvesUntil: Timestamp,
        keepUntil: Timestamp, spentAt: Timestamp?
    ) {
        self.id = id
        self.origin = origin
        self.payloadSHA256 = payloadSHA256
        self.plan = plan
        self.judgement = judgement
        self.decision = decision
        content = Redacted(measurements)
        self.receivedAt = receivedAt
        self.approvesUntil = approvesUntil
        self.keepUntil = keepUntil
        self.spentAt = spentAt
    }

    /// The measurements that the contract names, as JSON, without the personal probes that were not asked for. `nil` if
    /// the contract refused the report, or if they could not be brought under 16 KiB. This is personal data.
    public var measurements: [UInt8]? { content.value }

    /// The report with its plan, as a file for `necessary judge` and `necessary release record`. This is personal data.
    public var exported: [UInt8]? {
        guard let measurements, let report = try? JSONValue(parsing: measurements) else { return nil }
        let file: JSONValue = ["plan": .object(plan.json), "report": report]
        return file.indented()
    }

    /// ``measurements``, read and judged again.
    public var judgedReport: JudgedReport? {
        measurements.flatMap { try? JSONObject(parsing: $0) }.map { JudgedReport($0, plan: plan) }
    }
}
