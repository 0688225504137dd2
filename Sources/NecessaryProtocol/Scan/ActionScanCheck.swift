extension RefusalReason {
    public static let reportNotNamed: Self = Self("ACTION-1", .needsScan, "there is no X-Integrity-Report header")
    public static let reportUnknown: Self = Self("ACTION-2", .needsScan, "no report has this ID")
    public static let reportForAnotherSession: Self = Self(
        "ACTION-3", .needsScan, "the report was made under another session")
    public static let reportForAnotherRequest: Self = Self(
        "ACTION-4", .needsScan, "the report was not made for this request")
    public static let reportSpent: Self = Self("ACTION-5", .needsScan, "the report has approved a request already")
    public static let reportTooOld: Self = Self("ACTION-6", .needsScan, "the report is too old to approve a request")
    public static let reportInconclusive: Self = Self("ACTION-7", .needsScan, "the decision was to scan again")
    public static let reportHeld: Self = Self("ACTION-8", .needsScan, next: .review, "the report is held for review")
    public static let reportBlocked: Self = Self(
        "ACTION-9", .needsScan, next: .contactSupport, "the decision on the report was to block")
    public static let reportNeedsSecondFactor: Self = Self(
        "ACTION-10", .needsApproval, "the report approves only together with step-up or the PIN")
    public static let reportVoided: Self = Self(
        "ACTION-11", .needsScan, "the installation was held after the report was made")
}

extension ReportRecord {
    /// Every check of a scan for one action but its single use, and the second factor that it may ask for.
    func requireApproves(_ request: RequestDescription, sessionDigest: Bytes32, now: Timestamp) throws {
        guard origin.sessionDigest == sessionDigest else { throw Refusal(.reportForAnotherSession, "report \(id)") }
        guard try origin.operationDigest == request.digest(with: sessionDigest) else {
            let detail = origin.operationDigest == nil ? "named no operation" : "named another operation"
            throw Refusal(.reportForAnotherRequest, "report \(id) \(detail)")
        }
        if let spentAt { throw Refusal(.reportSpent, "report \(id), at \(spentAt)") }
        try approvesUntil.requireAfter(now, else: .reportTooOld)
        try decision.requireApproving(report: id)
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
