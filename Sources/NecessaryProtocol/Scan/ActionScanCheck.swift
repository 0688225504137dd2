extension RefusalReason {
    /// `ACTION-1`: a scan is required, and the request has no `X-Integrity-Report` header.
    public static let reportNotNamed: Self = Self("ACTION-1", .needsScan, "there is no X-Integrity-Report header")
    /// `ACTION-2`: the `X-Integrity-Report` header names no stored report.
    public static let reportUnknown: Self = Self("ACTION-2", .needsScan, "no report has this ID")
    /// `ACTION-3`: the report was made under another session.
    public static let reportForAnotherSession: Self = Self(
        "ACTION-3", .needsScan, "the report was made under another session")
    /// `ACTION-4`: the report was not made for this request.
    public static let reportForAnotherRequest: Self = Self(
        "ACTION-4", .needsScan, "the report was not made for this request")
    /// `ACTION-5`: the report has approved a request already.
    public static let reportSpent: Self = Self("ACTION-5", .needsScan, "the report has approved a request already")
    /// `ACTION-6`: the report was stored 120 seconds ago or more, and is too old to approve a request.
    public static let reportTooOld: Self = Self("ACTION-6", .needsScan, "the report is too old to approve a request")
    /// `ACTION-7`: the decision on the report was to scan again.
    public static let reportInconclusive: Self = Self("ACTION-7", .needsScan, "the decision was to scan again")
    /// `ACTION-8`: the report, or its installation, is held for review.
    public static let reportHeld: Self = Self("ACTION-8", .needsScan, next: .review, "the report is held for review")
        .stopping(as: .hold)
    /// `ACTION-9`: the decision on the report was to block, or its installation is blocked.
    public static let reportBlocked: Self = Self(
        "ACTION-9", .needsScan, next: .contactSupport, "the decision on the report was to block"
    ).stopping(as: .block)
    /// `ACTION-10`: the report approves only together with a second factor, which the request lacks.
    public static let reportNeedsSecondFactor: Self = Self(
        "ACTION-10", .needsApproval, "the report approves only together with step-up or the PIN")
    /// `ACTION-11`: a hold was placed on the installation after the report was decided, even if it has ended since.
    public static let reportVoided: Self = Self(
        "ACTION-11", .needsScan, "the installation was held after the report was made")
    /// `ACTION-12`: a second factor is asked for without a step-up proof, and a recent scan shows a service that could
    /// type the PIN.
    public static let reportNeedsBiometric: Self = Self(
        "ACTION-12", .needsStepUp, "a service may be typing, so the second factor needs a biometric step-up")
}

/// A stored report that approves one request. **The report is yet to be spent.**
public struct CheckedScan: Sendable {
    /// The report to spend. Mark it as spent after everything else holds, in one step with checking that it was not. If
    /// it was, refuse with `reportSpent`.
    public let reportToSpend: ReportID
    /// Whether the report approves only together with step-up or the PIN.
    public let needsSecondFactor: Bool

    /// The report that a request names in `X-Integrity-Report`, or `nil` if it names none.
    ///
    /// - Throws: A `Refusal` if the header is repeated or is not a UUID.
    public static func reportID(namedBy proof: CheckedRequestProof) throws -> ReportID? {
        guard let header = try proof.request.singleHeader("X-Integrity-Report") else { return nil }
        guard let id = ReportID(header) else { throw Refusal(.reportUnknown, "the header is not a UUID") }
        return id
    }

    /// Checks that a report was made under this session for exactly this request, is fresh, and was allowed.
    ///
    /// - Throws: A `Refusal` that names the rule.
    public init(verifying report: ReportRecord, approves proof: CheckedRequestProof, at now: Timestamp) throws {
        let sessionDigest = try proof.session.digest()
        guard report.origin.sessionDigest == sessionDigest else {
            throw Refusal(.reportForAnotherSession, "report \(report.id)")
        }
        guard try report.origin.operationDigest == proof.received.description.digest(with: sessionDigest) else {
            let detail = report.origin.operationDigest == nil ? "named no operation" : "named another operation"
            throw Refusal(.reportForAnotherRequest, "report \(report.id) \(detail)")
        }
        if let spentAt = report.spentAt { throw Refusal(.reportSpent, "report \(report.id), at \(spentAt)") }
        try report.approvesUntil.requireAfter(now, else: .reportTooOld)
        try report.decision.requireApproving(report: report.id)
        reportToSpend = report.id
        needsSecondFactor = report.decision == .secondFactor
    }
}

extension ScanDecision {
    func requireApproving(report id: ReportID) throws(Refusal) {
        switch self {
        case .allow, .secondFactor: return
        case .scanAgain: throw Refusal(.reportInconclusive, "report \(id)")
        case .block: throw Refusal(.reportBlocked, "report \(id)")
        case .review:
            var refusal = Refusal(.reportHeld, "report \(id)")
            refusal.heldReport = id
            throw refusal
        }
    }
}
