import NecessaryCore

/// A report, graded by the measurement contract.
///
/// This reads the JSON alone. Whether the report was signed, is fresh and answers its challenge is checked beforehand.
///
/// ```swift
/// let judged = JudgedReport(json, plan: ProbePlan(required: [.tracer, .codeIntegrity], optional: []))
/// if judged.judgement != .complete {
///     for finding in judged.findings { print(finding.code, finding) }
/// }
/// ```
public struct JudgedReport: Equatable, Sendable {
    /// Keeps a hostile report from filling a log.
    package static let maximumFindings: Int = 64

    /// The worst judgement among the findings, or `complete` if there are none.
    public let judgement: Judgement
    /// One finding for each cause, worst first, and at most 64.
    public let findings: [ContractFinding]
    /// The report with its measurements, which is `nil` exactly when it is refused.
    public let report: ScanReport?
    /// The personal probes that the challenge asked for.
    private(set) var askedProbes: [ProbeName] = []

    /// Judges a report's JSON against the plan of its challenge. Personal probes that `plan` does not name are dropped
    /// first, so they are neither judged nor kept.
    public init(_ json: JSONObject, plan: ProbePlan) {
        self.init(JSONView(.object(json)), plan: plan)
    }

    package init(_ json: JSONView, plan: ProbePlan) {
        switch ReportForm.read(json, plan: plan) {
        case .malformed(let findings):
            self.init(findings: findings, report: nil)
        case .wellFormed(let report):
            let gaps = plan.required { report[$0]?.gaps.isEmpty == false }.flatMap { report[$0]?.gaps ?? [] }
            self.init(findings: report.contradictions + gaps, report: report)
            askedProbes = plan.optional
        }
    }

    /// Two are equal if they are the same report with the same findings, whatever was asked.
    public static func == (left: JudgedReport, right: JudgedReport) -> Bool {
        left.findings == right.findings && left.report == right.report
    }

    /// Judges the decoded bytes that a phone signed. More than 65,536 bytes, or anything but a JSON object, is judged
    /// `refused`.
    public init(payload: [UInt8], plan: ProbePlan) {
        if let finding = ContractFinding(payloadBytes: payload.count) {
            self.init(refusedFor: finding)
            return
        }
        do {
            self.init(try JSONView(parsingObject: payload), plan: plan)
        } catch {
            self.init(
                refusedFor: ContractFinding(
                    .payloadMalformed, field: "report_payload", "is not a JSON object: \(error)"))
        }
    }

    /// Refuses a payload that never got as far as being JSON.
    package init(refusedFor finding: ContractFinding) {
        self.init(findings: [finding], report: nil)
    }

    private init(findings: [ContractFinding], report: ScanReport?) {
        self.findings = Array(findings.sorted { $0.judgement > $1.judgement }.prefix(Self.maximumFindings))
        self.judgement = report == nil ? .refused : (self.findings.first?.judgement ?? .complete)
        self.report = report
    }
}

extension ContractFinding {
    /// The finding for a payload of so many bytes, or `nil` if that is not too large.
    package init?(payloadBytes size: Int) {
        guard size > ReportContract.maximumPayloadBytes else { return nil }
        self.init(
            .payloadTooLarge, field: "report_payload",
            "is \(size) bytes; the limit is \(ReportContract.maximumPayloadBytes)")
    }
}
