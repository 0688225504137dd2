extension RiskEngine {
    /// Decides on an action, and stores the decision.
    ///
    /// Acting on the answer is up to you. For a proved request, use ``requirement(for:secondFactor:)``.
    ///
    /// An action that is allowed, or only needs a second factor, counts from then on: ``record(_:by:)`` it, or
    /// ``giveBack(_:)``. A held action stays one entry of the review queue. Once released it is allowed once, and once
    /// rejected it is blocked. So is every action of an account that is frozen.
    ///
    /// ```swift
    /// func pay(_ amount: Int64, to payee: String, with risk: RiskEngine) async throws {
    ///     let payout = RiskEvent.payout(amount, to: payee)
    ///     let context = RiskContext(account: account, clientAddress: request.clientAddress)
    ///     let decision = try await risk.decide(payout, by: context)
    ///     // This caller asks for no second factor, so an action that needs one does not happen.
    ///     if decision.response == .secondFactor { try await risk.giveBack(decision.id) }
    ///     guard decision.response == .allow else { return }
    ///     // Move the money.
    ///     try await risk.record(payout, by: context)
    /// }
    /// ```
    public func decide(_ action: RiskEvent, by context: RiskContext) async throws -> RiskDecision {
        var question = Question(action, by: context)
        question.checksFreeze = true
        return try await retryingLostWrites(of: "a reviewer's release") {
            let (stored, decision) = try await rule(on: question)
            guard try await decision.release?.apply(nil) == false else { return stored }
            try await decision.giveBack?()
            return nil
        }
    }

    /// Returns the decision on an action as one more requirement of a route.
    ///
    /// Wherever it is listed, the decision is made once every proof holds, and sees the findings of the route's
    /// `.scan`. If the request passes, the action counts from then on.
    ///
    /// A held action stays one entry of the review queue however it is entered again. Once released, it passes once. No
    /// other branch of `anyOf` makes good a block, a hold or an untrusted phone.
    ///
    /// On a phone that the account does not trust, `secondFactor` is not met by step-up, or by a PIN that was set
    /// there.
    public func requirement(
        for action: RiskEvent, secondFactor: Requirement = .anyOf([.stepUp(.anyFactor), .appPIN])
    ) -> Requirement {
        requirement(for: action, secondFactor: secondFactor, recordsAction: false)
    }

    /// Returns a stored decision, with its evidence and each rule's result.
    ///
    /// It is `nil` if there is no such decision, or once it is past its retention, unless it is waiting for review or
    /// its release or rejection still applies.
    public func decision(_ id: DecisionID) async throws -> RiskDecision? {
        try await store.decision(id).flatMap {
            now <= $0.keepUntil || $0.isLiveHold(at: now) ? try RiskDecision($0) : nil
        }
    }

    /// Returns the decision as a requirement. With `recordsAction`, a request that passes puts the action in the
    /// history.
    package func requirement(for action: RiskEvent, secondFactor: Requirement, recordsAction: Bool) -> Requirement {
        let decider = Decider(self, on: FieldWriter().adding(action)) { [self] request, basis in
            let context = RiskContext(request.caller)
            var question = Question(action, by: context, enforcing: basis.enforcement)
            question.findings = basis.findings
            question.reportSHA256 = basis.report?.payloadSHA256
            question.caller = request.caller
            question.known = basis.known

            var decision = try await rule(on: question).decision
            if recordsAction {
                decision.record = { [self, id = decision.id] in
                    try await record(action, by: context, allowedBy: id, through: $0)
                }
            }
            return decision
        }
        return .decision(by: decider, secondFactor: secondFactor)
    }

    /// Decides on what has no account session with a request proof, such as a sign-in.
    package func decideWithoutSession(_ action: RiskEvent, by context: RiskContext, enforcing enforcement: Enforcement)
        async throws -> (decision: Decision, evidence: ExactEvidence)
    {
        var question = Question(action, by: context, enforcing: enforcement)
        question.opensSession = action.kind.opensSession
        let ruling = try await rule(on: question)
        return (ruling.decision, ruling.stored.evidence.exact)
    }

    /// Names an action of an account's, from a phone or in a request.
    func digest(of action: RiskEvent, by account: AccountID?, from origin: Bytes32) throws -> Bytes32 {
        try key.authenticate(
            FieldWriter().adding("request").adding(account?.text ?? "").adding(origin).adding(action).bytes)
    }
}

extension FieldWriter {
    fileprivate func adding(_ action: RiskEvent) -> FieldWriter {
        adding(action.kind.rawValue).adding(action.amount.map(String.init) ?? "")
            .adding(action.counterparty.value ?? "")
    }
}
