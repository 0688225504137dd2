/// A request that met every requirement. Only a verifier makes one, so a function that takes one cannot be reached
/// by a forgotten check.
public struct ApprovedRequest: Sendable {
    let proved: ProvedRequest
    /// The proofs that were checked for the requirements.
    public let approvals: Approvals

    init(_ proved: ProvedRequest, approvals: Approvals) {
        self.proved = proved
        self.approvals = approvals
    }

    /// The phone that signed the request.
    public var caller: ProvedCaller { proved.caller }
    /// The account that the request acts for.
    public var account: AccountID { proved.account }
    /// The host's session that the request came under.
    public var session: AccountSession { proved.session }
    /// The installation whose key signed the request.
    public var installation: InstallationIdentity { proved.installation }
    /// The bytes of the body that were signed for. Act on these, and on no other copy. It is empty for a streamed body.
    public var body: [UInt8] { proved.body }
}

/// The proofs of a request that were checked and hold. One that no requirement called for is not checked.
public struct Approvals: Sendable {
    /// The report that approved the request, or `nil` if none was checked. Keep its ID or `payloadSHA256` with your
    /// record of the action.
    public internal(set) var report: ReportRecord?
    /// The step-up proof that held, or `nil` if none was checked.
    public internal(set) var stepUp: StepUpApproval?
    /// Whether a PIN proof was checked and held.
    public internal(set) var hasPIN: Bool = false
    /// The risk decision that let the request through, if one was required. Keep it, to feed the outcome back.
    public internal(set) var decisionID: DecisionID?
}
