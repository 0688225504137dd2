/// A request that met every requirement. Only a verifier makes one, so a function that takes one cannot be reached
/// by a forgotten check.
public struct ApprovedRequest: Sendable {
    let proved: ProvedRequest
    public let approvals: Approvals

    init(_ proved: ProvedRequest, approvals: Approvals) {
        self.proved = proved
        self.approvals = approvals
    }

    public var caller: ProvedCaller { proved.caller }
    public var account: AccountID { proved.account }
    public var session: AccountSession { proved.session }
    public var installation: InstallationIdentity { proved.installation }
    /// The bytes that were signed for. Act on these, and on no other copy. Empty for a streamed body.
    public var body: [UInt8] { proved.body }
}

/// The proofs of a request that were checked and hold. One that no requirement called for is not checked.
public struct Approvals: Sendable {
    /// Keep its ID or `payloadSHA256` with your record of the action.
    public internal(set) var report: ReportRecord?
    public internal(set) var stepUp: StepUpApproval?
    public internal(set) var hasPIN: Bool = false
    /// The risk decision that let the request through, if one was required. Keep it, to feed the outcome back.
    public internal(set) var decisionID: DecisionID?
}
