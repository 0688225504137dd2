/// A request that a gate let through. Only a gate makes one, so a function that takes one cannot be reached by a
/// forgotten check. Printing one does not show its value.
public struct ApprovedAction<Value> {
    /// The host's session that the request came under.
    public let session: AccountSession
    /// The proofs that were checked and hold. `nil` for a session that names no installation, which only observing
    /// lets through.
    public let approvals: Approvals?
    /// The risk decision on the action, to keep with your record of it. `nil` if risk is off or there was no action.
    public let decisionID: DecisionID?
    /// The refusal that an enforcing gate would have given. `nil` unless the request passed only because the gate
    /// observes.
    public let observedRefusal: Refusal?
    /// The body that was signed for, decoded. Act on this, and on no other copy.
    public let value: Value
    let proved: ProvedRequest?

    /// The account that acts.
    public var account: AccountID { session.account }

    /// What the phone signed, to keep for a dispute. `nil` for a session that names no installation.
    ///
    /// - Parameter includingBody: Whether the receipt has the request's body, as for
    ///   `ApprovedRequest.receipt(includingBody:)`.
    public func receipt(includingBody: Bool) -> RequestReceipt? {
        proved.map { RequestReceipt(of: $0, approvals: approvals, includingBody: includingBody) }
    }
}

extension ApprovedAction: Sendable where Value: Sendable {}

extension ApprovedAction: CustomReflectable {
    /// A mirror of the session and the decision. It leaves out the value, which may hold a payee or a secret.
    public var customMirror: Mirror {
        Mirror(self, children: ["session": session, "decisionID": decisionID as Any], displayStyle: .struct)
    }
}

/// A request whose session and proof hold, and whose body is decoded. **Nothing else has been checked yet.** Printing
/// one does not show its value.
public struct PendingAction<Value> {
    /// The body that was signed for, decoded.
    public let value: Value
    let request: GateRequest
    let approver: GateApprover

    /// The account that asks.
    public var account: AccountID { request.session.account }

    /// Checks the requirements and asks the risk rules, as the second stage of
    /// ``DeviceGate/approve(_:as:requiring:mode:action:)``. Call it within two minutes of the first.
    ///
    /// The session and the installation are looked up again. It can be called again after your transaction rolled back.
    ///
    /// - Parameters:
    ///   - action: What the request does, for the risk rules and the history.
    ///   - requirements: What it needs beyond its proof.
    ///   - transaction: Spends the report and any release, and records the action, so that all three count only if
    ///     your transaction commits. See `SQLStore.reports(through:)`.
    public nonisolated(nonsending) func approve(
        _ action: RiskEvent?, requiring requirements: Requirements, spendingIn transaction: (any ReportSpending)? = nil
    ) async throws -> ApprovedAction<Value> {
        let request = try await approver.refreshed(request)
        return try await approver.approve(request, action, requiring: requirements, spendingIn: transaction).of(value)
    }
}

extension PendingAction: Sendable where Value: Sendable {}

extension PendingAction: CustomReflectable {
    /// A mirror of the session. It leaves out the value, which may hold a payee or a secret.
    public var customMirror: Mirror { Mirror(self, children: ["session": request.session], displayStyle: .struct) }
}

extension ApprovedAction<Void> {
    func of<Body>(_ body: Body) -> ApprovedAction<Body> {
        ApprovedAction<Body>(
            session: session, approvals: approvals, decisionID: decisionID, observedRefusal: observedRefusal,
            value: body, proved: proved)
    }
}
