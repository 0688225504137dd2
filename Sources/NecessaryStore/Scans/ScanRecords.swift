import NecessaryCore
import NecessaryReport

/// Who asked for a scan, and for what.
public struct ScanOrigin: Equatable, Sendable {
    /// The installation that asked for the scan.
    public var installation: InstallationIdentity
    /// The account whose session asked, or `nil` under an installation session.
    public var account: AccountID?
    /// A SHA-256 over the session that asked.
    public var sessionDigest: Bytes32
    /// A SHA-256 over that session and the one request that the scan is to approve, if it is to approve one.
    public var operationDigest: Bytes32?

    /// Creates an origin from all its parts.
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
    /// The challenge's ID, which its report names.
    public var id: ChallengeID
    /// Who asked for the scan, and for what.
    public var origin: ScanOrigin
    /// The SHA-256 of the nonce that the report must carry. The nonce itself is not kept.
    public var nonceSHA256: Bytes32
    /// The probes that the phone was asked for.
    public var plan: ProbePlan
    /// When the challenge was issued, from which its lifetime counts.
    public var issuedAt: Timestamp
    /// When the challenge may be swept. That is well after it expires, so that a late report is told to scan again.
    public var keepUntil: Timestamp
    /// Whether a report has answered the challenge.
    public var isUsed: Bool

    /// Creates a record from all its parts.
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
    /// The report's ID, by which a request names it.
    public var id: ReportID
    /// Who asked for the scan, and for what.
    public var origin: ScanOrigin
    /// The SHA-256 of the bytes that the phone signed.
    public var payloadSHA256: Bytes32
    /// The probes that the phone was asked for.
    public var plan: ProbePlan
    /// How good the report's evidence is, by the measurement contract.
    public var judgement: Judgement
    /// The decision on the report that is acted on.
    public var decision: ScanDecision
    /// What a policy that only observes would have decided.
    public var observedDecision: ScanDecision?
    /// What the standard policy found in the report.
    public var findings: [ScanFinding] = []
    /// The installation's ``StandingRecord/holdsPlaced`` at the time of the decision.
    public var holdsPlaced: Int64 = 0
    /// When the report arrived, by the server's clock.
    public var receivedAt: Timestamp
    /// The moment from which the report approves nothing.
    public var approvesUntil: Timestamp
    /// When the report may be swept.
    public var keepUntil: Timestamp
    /// When the report approved its request, or `nil` if it has not.
    public var spentAt: Timestamp?
    private var content: Redacted<[UInt8]?>

    /// Creates a record with no findings and no observed decision, and with ``holdsPlaced`` at 0.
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

    /// The report with its plan, as a file for `necessary judge` and `necessary release record`, or `nil` if there are
    /// no ``measurements``. This is personal data.
    public var exported: [UInt8]? {
        guard let measurements, let report = try? JSONValue(parsing: measurements) else { return nil }
        let file: JSONValue = ["plan": .object(plan.json), "report": report]
        return file.indented()
    }

    /// The ``measurements`` read and judged again, or `nil` if there are none.
    public var judgedReport: JudgedReport? {
        measurements.flatMap { try? JSONObject(parsing: $0) }.map { JudgedReport($0, plan: plan) }
    }
}
