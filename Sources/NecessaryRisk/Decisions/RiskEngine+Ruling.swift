extension RiskEngine {
    /// All that one decision is asked about.
    struct Question {
        let action: RiskEvent
        let context: RiskContext
        let enforcement: Enforcement
        /// Those of the request's own scan that count.
        var findings: [ScanFinding.Code] = []
        var reportSHA256: Bytes32?
        /// Names the same request when it is sent again.
        var requestDigest: Bytes32?
        /// Whether the account is signed in on the installation.
        var isUnderSession: Bool = false
        /// Whether the answer says if it may sign in there.
        var opensSession: Bool = false

        init(_ action: RiskEvent, by context: RiskContext, enforcing enforcement: Enforcement = .everything) {
            self.action = action
            self.context = context
            self.enforcement = enforcement
        }
    }

    /// Decides, and stores the decision. A hold is placed at once, but a release is left for the caller to spend.
    func rule(on question: Question) async throws -> (stored: RiskDecision, decision: Decision) {
        var start = CheckEvent(.riskDecision, at: now, clientAddress: question.context.clientAddress)
        start.account = question.context.account
        start.installation = question.context.installation?.id
        return try await watch.checking(start) { event in
            let context = try await described(question)
            let (evidence, isLinkRecorded) = try await evidence(for: question.action, by: context)
            let ruling = Ruling(
                rules(for: question), on: evidence, enforcing: question.enforcement,
                after: try await liveHold(of: question.requestDigest))

            // A link that has ended starts its waiting period when the phone is used again.
            if question.isUnderSession, !isLinkRecorded {
                try await store.append(nil, subjects: [], link: link(of: context, since: now))
            }
            let stored = try await keep(ruling, on: evidence, answering: question)
            event.isEnforced = ruling.isEnforced
            event.decision = ruling.response.rawValue
            event.decisionID = stored.id
            event.findings = ruling.results.filter(\.isAboveLimit).map(\.name)

            var decision = Decision(
                id: stored.id, verdict: ruling.intended.verdict(of: stored.id),
                bindingVerdict: ruling.binding.verdict(of: stored.id))
            if case .released(let hold) = ruling.binding { decision.release = release(of: hold) }
            return (stored, decision)
        }
    }

    /// A phone must be signed in to ask for approval, so no rule can make that a condition of signing in.
    private func rules(for question: Question) -> [RiskRule] {
        question.opensSession ? settings.rules.filter { $0.response != .trustedPhone } : settings.rules
    }

    /// The context with what the host knows, and without the findings from which the installation is exempt.
    private func described(_ question: Question) async throws -> RiskContext {
        var context = question.context
        context.findings += question.findings
        try await settings.describe?(&context)
        // The verifier has applied the exemptions to its own findings, and not to any that the host adds.
        guard context.findings != question.findings, let key = context.installation?.thumbprint,
            let standing = try await (store as? any StandingStore)?.standing(of: key)?.current(at: now)
        else { return context }
        context.findings.removeAll { code in standing.exemptions.contains { $0.code == code } }
        return context
    }

    /// The request's last hold, if it is waiting or its review still applies.
    private func liveHold(of request: Bytes32?) async throws -> RiskDecision? {
        let reviewSeconds = 7 * 86_400
        guard let request, let held = try await store.heldDecision(forRequest: request), held.review != .passed,
            now.seconds(since: held.reviewNote?.time ?? now) < reviewSeconds
        else { return nil }
        return try RiskDecision(held)
    }

    /// Returns the decision that stands for the request: a new one, or the hold that it already has.
    private func keep(_ ruling: Ruling, on evidence: RiskEvidence, answering question: Question) async throws
        -> RiskDecision
    {
        if case .standing(let hold) = ruling.binding { return hold }
        var record = RiskDecisionRecord(
            id: try DecisionID(random: settings.random), time: now,
            keepUntil: now.adding(seconds: settings.decisionRetentionSeconds), action: question.action.kind.rawValue,
            response: ruling.response,
            grounds: RiskDecision.grounds(evidence, ruling.results, isEnforced: ruling.isEnforced))
        record.account = question.context.account
        record.installation = question.context.installation?.thumbprint
        record.requestDigest = question.requestDigest
        record.reportSHA256 = question.reportSHA256
        record.review = ruling.binding.response == .hold ? .waiting : nil

        if try await !store.insert(record), let request = question.requestDigest,
            let first = try await store.heldDecision(forRequest: request)
        {
            return try RiskDecision(first)
        }
        return RiskDecision(record, evidence: evidence, results: ruling.results, isEnforced: ruling.isEnforced)
    }

    private func release(of hold: DecisionID) -> Decision.Effect {
        @Sendable func advance(from old: ReviewStatus, to new: ReviewStatus, in transaction: (any ReportSpending)?)
            async throws -> Bool
        {
            let decisions = transaction as? any RiskDecisionStore ?? store
            return try await decisions.advanceReview(of: hold, from: old, to: new, noting: nil)
        }
        return Decision.Effect(
            apply: { try await advance(from: .released, to: .passed, in: $0) },
            undo: { _ = try await advance(from: .passed, to: .released, in: $0) })
    }
}
