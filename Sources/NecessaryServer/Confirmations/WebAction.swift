/// Something that an account does with no phone, as in a browser or a call centre.
public struct WebAction: Sendable {
    let event: RiskEvent
    let context: RiskContext
    let account: AccountID
    let subject: ConfirmationSubject

    /// Describes an action, for the risk rules and for the person alike.
    ///
    /// - Parameters:
    ///   - event: What the rules decide on. Its kind is the confirmation's.
    ///   - account: Who acts, by your own session.
    ///   - clientAddress: The browser's network address, if there is one.
    ///   - details: What the phone shows and signs. Make them from the same values as `event`.
    /// - Throws: A `Refusal` for a negative amount, for no details, or for details that ``ConfirmationSubject``
    ///   refuses.
    public init(
        _ event: RiskEvent, by account: AccountID, from clientAddress: String?,
        showing details: KeyValuePairs<String, String>
    )
        throws(Refusal)
    {
        if let amount = event.amount, amount < 0 { throw Refusal(.memberMalformed, "the amount is negative") }
        guard !details.isEmpty else { throw Refusal(.confirmationUnfit, "there is nothing to show") }
        self.event = event
        self.account = account
        context = RiskContext(account: account, clientAddress: clientAddress)
        subject = try ConfirmationSubject(event.kind.rawValue, details: details)
    }
}

/// A ``WebAction`` that a gate let through, and has recorded. Only a gate makes one.
public struct ApprovedWebAction: Sendable {
    /// The account that acts.
    public let account: AccountID
    /// The risk decision on the action, to keep with your record. `nil` while risk is off.
    public let decisionID: DecisionID?
    /// The confirmation that was spent, with its receipt. `nil` if no rule asked for one.
    public let confirmation: Confirmation?
}

/// What comes next for a ``WebAction``.
public enum WebApproval: Sendable {
    /// The action is approved and recorded, so carry it out.
    case approved(ApprovedWebAction)
    /// The action needs the phone, so show the code. Once the phone has approved, call
    /// ``DeviceGate/approve(_:confirmedBy:spendingIn:)``.
    case confirm(AskedConfirmation)
}

/// When a ``WebAction`` needs the phone.
public enum WebConfirming: Sendable {
    /// The action needs the phone whatever the rules say, and in every mode.
    case always
    /// The action needs the phone only if a rule that is enforced answers `confirmOnPhone`, or a reviewer has released
    /// it from a hold. With risk off, it always does.
    case whenARuleAsks
}
