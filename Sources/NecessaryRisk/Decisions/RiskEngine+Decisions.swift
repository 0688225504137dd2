extension NextStep {
    /// Show a code on this phone, and have the person enter it on one that the account trusts.
    public static let approvePhone: Self = Self(rawValue: "approve_phone")
}

extension RefusalCode {
    public static let actionNotAllowed: Self = Self(
        "action_not_allowed", status: 403, next: .contactSupport, message: "This cannot be done now.")
}

extension RefusalReason {
    public static let riskNeedsTrustedPhone: Self = Self(
        "RISK-1", .actionNotAllowed, next: .approvePhone, "a trusted phone must approve this one")
    public static let riskHeld: Self = Self(
        "RISK-2", .actionNotAllowed, next: .review, "the request is held for review")
    public static let riskBlocked: Self = Self("RISK-3", .actionNotAllowed, "the request is blocked")
    public static let riskRejected: Self = Self("RISK-4", .actionNotAllowed, "a reviewer rejected this request")
}

extension RiskEngine {
    /// How long a release or a rejection applies to the same request.
    private static let reviewSeconds: Int = 7 * 86_400

    /// Decides and records. Acting on the answer is up to you; for a proved request, use ``requirement(for:secondFactor:)``.
    public func decide(_ action: RiskEvent, by context: RiskContext) async throws -> RiskDecision {
        try await decide(action, by: context, request: nil, report: nil)
    }

    /// The decision as one more requirement. List it last, after `.scan`, whose findings it then sees.
    ///
    /// A request that is held stays one entry of the review queue however often it is sent. Once released, it passes once.
    public func requirement(
        for action: RiskEvent, secondFactor: Requirement = .anyOf([.stepUp(.anyFactor), .appPIN])
    ) -> Requirement {
        .deferred { [self] request, approvals in
            var context = RiskContext(request.caller)
            context.findings = approvals.report?.findings.map(\.code) ?? []
            let digest = try digest(of: request, for: action)
            let decision = try await decide(
                action, by: context, request: digest, report: approvals.report?.payloadSHA256)

            let detail = "decision \(decision.id)"
            switch decision.response {
            case .allow: return []
            case .secondFactor: return [secondFactor]
            case .trustedPhone: throw Refusal(.riskNeedsTrustedPhone, detail)
            case .hold: throw Refusal(decision.record.review == .rejected ? .riskRejected : .riskHeld, detail)
            case .block: throw Refusal(.riskBlocked, detail)
            }
        }
    }

    /// With its evidence and each rule's result. `nil` once it is past its retention.
    public func decision(_ id: DecisionID) async throws -> RiskDecision? {
        try await store.decision(id).flatMap { now <= $0.keepUntil ? try RiskDecision($0) : nil }
    }

    /// With the action, since the same bytes can move another amount later, as "withdraw everything" does.
    private func digest(of request: ProvedRequest, for action: RiskEvent) throws -> Bytes32 {
        try key.authenticate(
            FieldWriter().adding("request").adding(request.account.text).adding(request.caller.repeatableDigest())
                .adding(action.kind.rawValue).adding(action.amount.map(String.init) ?? "")
                .adding(action.counterparty.value ?? "").bytes)
    }

    private func decide(_ action: RiskEvent, by context: RiskContext, request: Bytes32?, report: Bytes32?) async throws
        -> RiskDecision
    {
        var start = CheckEvent(.riskDecision, at: now, clientAddress: context.clientAddress)
        (start.account, start.installation) = (context.account, context.installation?.id)
        return try await watch.checking(start) { event in
            var context = context
            try await settings.describe?(&context)
            let evidence = try await evidence(for: action, by: context)
            let results = settings.rules.map { $0.result(for: evidence) }
            var response = Self.response(to: results, isPhoneTrusted: evidence.exact.isPhoneTrusted)
            event.findings = results.filter(\.isAboveLimit).map(\.name)
            defer { event.decision = response.rawValue }

            if response != .block, let request, let held = try await store.heldDecision(forRequest: request),
                now.seconds(since: held.reviewNote?.time ?? now) < Self.reviewSeconds
            {
                if held.review == .waiting || held.review == .rejected {
                    response = .hold
                    return try RiskDecision(held)
                }
                if try await store.advanceReview(of: held.id, from: .released, to: .passed, noting: nil) {
                    response = .allow
                }
            }
            // In case the host did not record the sign-in: the waiting period has to start, and only one phone may be
            // trusted as the account's first.
            if !evidence.exact.isPhoneTrusted || evidence.exact.installationsOfAccount == 0, request != nil {
                try await store.append(nil, subjects: [], link: link(of: context, since: now))
            }

            var record = RiskDecisionRecord(
                id: try DecisionID(random: settings.random), time: now,
                keepUntil: now.adding(seconds: settings.decisionRetentionSeconds),
                action: action.kind.rawValue, response: response, grounds: RiskDecision.grounds(evidence, results))
            (record.account, record.installation) = (context.account, context.installation?.thumbprint)
            (record.requestDigest, record.reportSHA256, record.review) = (
                request, report, response == .hold ? .waiting : nil
            )
            if try await !store.insert(record), let request,
                let first = try await store.heldDecision(forRequest: request)
            {
                return try RiskDecision(first)
            }
            return RiskDecision(record, evidence: evidence, results: results)
        }
    }

    /// A phone that is trusted already has nobody to approve it, so it is asked for a second factor.
    private static func response(to results: [RuleResult], isPhoneTrusted: Bool) -> RiskResponse {
        let strictest = results.filter { $0.isEnforced && $0.isAboveLimit }.map(\.response).max() ?? .allow
        return strictest == .trustedPhone && isPhoneTrusted ? .secondFactor : strictest
    }
}
