extension NextStep {
    /// The app should show a code on this phone, for the person to enter on one that the account trusts.
    public static let approvePhone: Self = Self(rawValue: "approve_phone")
}

extension RefusalCode {
    /// 403: the fraud rules do not allow the action. The message does not say which rule fired.
    public static let actionNotAllowed: Self = Self(
        "action_not_allowed", status: 403, next: .contactSupport, message: "This cannot be done now.")
}

extension RefusalReason {
    /// `RISK-1`: the action needs a trusted phone's approval of this one.
    public static let riskNeedsTrustedPhone: Self = Self(
        "RISK-1", .actionNotAllowed, next: .approvePhone, "a trusted phone must approve this one"
    ).stopping(as: .waitingPeriod)
    /// `RISK-2`: the action is held for a reviewer.
    public static let riskHeld: Self = Self(
        "RISK-2", .actionNotAllowed, next: .review, "the request is held for review"
    ).stopping(as: .hold)
    /// `RISK-3`: a rule blocks the action, or a link was ended while its phone asked for an approval code.
    public static let riskBlocked: Self = Self("RISK-3", .actionNotAllowed, "the request is blocked").stopping(
        as: .block)
    /// `RISK-4`: in the last seven days a reviewer rejected the action, or another of the account's with the same
    /// payee.
    public static let riskRejected: Self = Self("RISK-4", .actionNotAllowed, "a reviewer rejected this request")
        .stopping(as: .block)
}

extension Refusal {
    init(_ reason: RefusalReason, by decision: DecisionID) {
        self.init(reason, "decision \(decision)")
        decisionID = decision
    }
}
