extension DeviceGate {
    /// Asks the risk rules about an action that came from no phone, and asks for a confirmation if it needs one.
    ///
    /// A hold or a block is thrown as a `Refusal`, before any phone is troubled. The gate must have
    /// ``GateSettings/confirmations`` on.
    ///
    /// ```swift
    /// let action = try WebAction(
    ///     .payout(2500, to: "Zoe"), by: account, from: request.clientAddress,
    ///     showing: ["Amount": "25.00 EUR", "To": "Zoe"])
    /// switch try await gate.approve(action, confirming: .whenARuleAsks) {
    /// case .approved: print("Pay")
    /// case .confirm(let asked): print("Type \(asked.code) in the app")
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - action: What the account does.
    ///   - when: Whether it needs the phone even if no rule asks for that.
    ///   - requirements: What the phone's approval needs.
    ///   - transaction: Records an action that needs no confirmation only if your transaction commits.
    public func approve(
        _ action: WebAction, confirming when: WebConfirming,
        requiring requirements: Requirements = Confirmations.usualRequirements,
        spendingIn transaction: (any ReportSpending)? = nil
    ) async throws -> WebApproval {
        let confirmations = try confirmationsOrMisuse()
        let approved: ApprovedWebAction? = try await verifier.watch.checking(event(for: action)) { event in
            try action.account.requireStorable()
            try await confirmations.requireNoFreeze(of: action.account)
            guard let risk = approver.risk else { return nil }
            let (decision, _) = try await risk.engine.decideWithoutSession(
                action.event, by: action.context, enforcing: enforcement)
            event.decisionID = decision.id
            if case .refuse(let refusal) = decision.bindingVerdict { throw refusal }
            // A reviewer's release spares the action any rule's challenge, but says nothing of who sits at the browser.
            guard when == .whenARuleAsks, case .allow = decision.bindingVerdict, decision.release == nil else {
                // What the decision counted is given back, since the action counts again when it is confirmed.
                try await despiteCancellation { try await decision.giveBack?() }
                return nil
            }
            try await risk.acting(on: decision) {
                try await risk.engine.record(
                    action.event, by: action.context, allowedBy: decision.id, through: transaction)
            }
            return ApprovedWebAction(account: action.account, decisionID: decision.id, confirmation: nil)
        }
        if let approved { return .approved(approved) }
        let asking = Confirmations.Asking(
            account: action.account, subject: action.subject, requirements: requirements, action: action.event)
        return .confirm(try await confirmations.ask(asking))
    }

    /// Lets an action through on the phone's approval of it, once. The rules are asked again, with that as its second
    /// factor.
    ///
    /// - Parameters:
    ///   - action: Made afresh from what you are about to carry out.
    ///   - id: The confirmation that ``approve(_:confirming:requiring:spendingIn:)`` asked for.
    ///   - transaction: Spends the approval and records the action only if your transaction commits.
    public func approve(
        _ action: WebAction, confirmedBy id: ConfirmationID, spendingIn transaction: (any ReportSpending)? = nil
    )
        async throws -> ApprovedWebAction
    {
        let confirmations = try confirmationsOrMisuse()
        return try await verifier.watch.checking(event(for: action)) { event in
            let record = try await confirmations.spendable(id, of: action.account, on: action.subject)
            // The action is compared too, since two payees can have one name and the phone may have shown only that.
            guard try record.question.actionDigest == confirmations.digest(of: action.event, for: id) else {
                throw Refusal(.approvalForSomethingElse, "it was not asked for this amount and payee")
            }
            func spend(under decision: DecisionID?) async throws -> ApprovedWebAction {
                let spent = try await confirmations.spend(record, in: transaction)
                return ApprovedWebAction(
                    account: action.account, decisionID: decision, confirmation: spent.confirmation)
            }
            guard let risk = approver.risk else { return try await spend(under: nil) }
            let approved = try await risk.guarding(
                action.event, by: action.context, hasSecondFactor: true, enforcing: enforcement, spendingIn: transaction
            ) { decision in
                // Spending comes last, since an action can be given back and an approval cannot.
                try await risk.engine.record(
                    action.event, by: action.context, allowedBy: decision.id, through: transaction)
                return try await spend(under: decision.id)
            }
            event.decisionID = approved.decisionID
            return approved
        }
    }

    private var enforcement: Enforcement { approver.mode.enforcement(needsScan: false) }

    private func confirmationsOrMisuse() throws -> Confirmations {
        guard let confirmations else { throw CouldNotCheck(.misuse, "a web action needs confirmations, which are off") }
        return confirmations
    }

    private func event(for action: WebAction) -> CheckEvent {
        var event = CheckEvent(
            .requirements, at: verifier.settings.clock.now, clientAddress: action.context.clientAddress)
        event.account = action.account
        return event
    }
}
