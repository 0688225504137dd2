extension NextStep {
    /// Show a code on this phone, and have the person enter it on one that the account trusts.
    public static let approvePhone: Self = Self(rawValue: "approve_phone")
}

extension RefusalCode {
    public static let actionNotAllowed: Self = Self(
        "action_not_allowed", status: 403, next: .contactSupport, message: "This cannot be done now.")
}

extension RefusalReason {
    public static let riskNeedsTrustedPhone: Self = Self(
        "RISK-1", .actionNotAllowed, next: .approvePhone, "a trusted phone must approve this one"
    ).stopping(as: .waitingPeriod)
    public static let riskHeld: Self = Self(
        "RISK-2", .actionNotAllowed, next: .review, "the request is held for review"
    ).stopping(as: .hold)
    public static let riskBlocked: Self = Self("RISK-3", .actionNotAllowed, "the request is blocked").stopping(
        as: .block)
    public static let riskRejected: Self = Self("RISK-4", .actionNotAllowed, "a reviewer rejected this request")
        .stopping(as: .block)
}

extension Refusal {
    init(_ reason: RefusalReason, by decision: DecisionID) {
        self.init(reason, "decision \(decision)")
        decisionID = decision
    }
}
