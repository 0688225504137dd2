extension RiskEngine {
    /// Decides and records. Acting on the answer is up to you; for a proved request, use
    /// ``requirement(for:secondFactor:)``.
    public func decide(_ action: RiskEvent, by context: RiskContext) async throws -> RiskDecision {
        try await rule(on: Question(action, by: context)).stored
    }

    /// The decision as one more requirement. Wherever it is listed, it is made once every proof holds, and sees the
    /// findings of the route's `.scan`.
    ///
    /// A request that is held stays one entry of the review queue however often it is sent. Once released, it passes
    /// once. No other branch of `anyOf` makes good a block, a hold or an untrusted phone.
    public func requirement(
        for action: RiskEvent, secondFactor: Requirement = .anyOf([.stepUp(.anyFactor), .appPIN])
    ) -> Requirement {
        requirement(for: action, secondFactor: secondFactor, recordsAction: false)
    }

    /// With its evidence and each rule's result. `nil` once it is past its retention.
    public func decision(_ id: DecisionID) async throws -> RiskDecision? {
        try await store.decision(id).flatMap { now <= $0.keepUntil ? try RiskDecision($0) : nil }
    }

    /// With `recordsAction`, a request that passes puts the action in the history.
    package func requirement(for action: RiskEvent, secondFactor: Requirement, recordsAction: Bool) -> Requirement {
        let decider = Decider(self, on: FieldWriter().adding(action)) { [self] request, basis in
            let context = RiskContext(request.caller)
            var question = Question(action, by: context, enforcing: basis.enforcement)
            question.findings = basis.findings
            question.reportSHA256 = basis.report?.payloadSHA256
            question.isUnderSession = true
            // The action is part of it, since the same bytes can move another amount, as "withdraw everything" does.
            question.requestDigest = try digest(of: action, by: request.account, as: request.caller.repeatableDigest())

            var decision = try await rule(on: question).decision
            if recordsAction { decision.record = { [self] in try await record(action, by: context, through: $0) } }
            return decision
        }
        return .decision(by: decider, secondFactor: secondFactor)
    }

    /// Decides on what has no account session with a request proof, such as a sign-in. A hold is of the account, the
    /// phone and the action, since a sign-in's bytes hold a password.
    package func decideWithoutSession(
        _ action: RiskEvent, of account: AccountID, by context: RiskContext, enforcing enforcement: Enforcement
    ) async throws -> (decision: Decision, evidence: ExactEvidence) {
        var question = Question(action, by: context, enforcing: enforcement)
        question.opensSession = action.kind == .signIn || action.kind == .signUp
        question.requestDigest = try digest(
            of: action, by: account, as: context.installation?.thumbprint.digest ?? .zero)
        let ruling = try await rule(on: question)
        return (ruling.decision, ruling.stored.evidence.exact)
    }

    private func digest(of action: RiskEvent, by account: AccountID, as request: Bytes32) throws -> Bytes32 {
        try key.authenticate(FieldWriter().adding("request").adding(account.text).adding(request).adding(action).bytes)
    }
}

extension FieldWriter {
    fileprivate func adding(_ action: RiskEvent) -> FieldWriter {
        adding(action.kind.rawValue).adding(action.amount.map(String.init) ?? "")
            .adding(action.counterparty.value ?? "")
    }
}
