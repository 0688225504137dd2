extension NextStep {
    /// Show a code on this phone, and have the person enter it on one that the account trusts.
    public static let approvePhone: Self = Self(rawValue: "approve_phone")
}

extension RefusalCode {
    /// The code of the fraud rules' refusals. Its message does not say which rule fired.
    public static let actionNotAllowed: Self = Self(
        "action_not_allowed", status: 403, next: .contactSupport, message: "This cannot be done now.")
}

extension RefusalReason {
    /// The action needs a trusted phone's approval of this one.
    public static let riskNeedsTrustedPhone: Self = Self(
        "RISK-1", .actionNotAllowed, next: .approvePhone, "a trusted phone must approve this one"
    ).stopping(as: .waitingPeriod)
    /// The action waits for a reviewer.
    public static let riskHeld: Self = Self(
        "RISK-2", .actionNotAllowed, next: .review, "the request is held for review"
    ).stopping(as: .hold)
    /// A rule blocks the action.
    public static let riskBlocked: Self = Self("RISK-3", .actionNotAllowed, "the request is blocked").stopping(
        as: .block)
    /// A reviewer has rejected the action.
    public static let riskRejected: Self = Self("RISK-4", .actionNotAllowed, "a reviewer rejected this request")
        .stopping(as: .block)
}

extension Refusal {
    init(_ reason: RefusalReason, by decision: DecisionID) {
        self.init(reason, "decision \(decision)")
        decisionID = decision
    }
}
