/// A request under a live account session.
struct GateRequest: Sendable {
    let request: DeviceRequest
    let session: AccountSession
    /// The request with its proof checked. `nil` for a session that names no installation.
    let proved: ProvedRequest?
    let mode: GateMode
}

/// Approves requests in the gate's mode, or in a route's own.
struct GateApprover: Sendable {
    let verifier: DeviceVerifier
    let risk: GateRisk?
    let reader: BodyReader
    let mode: GateMode
    let requiresBoundSessions: Bool
    let scans: RunningScans?
    let freezes: any FreezeStore

    /// Checks a request's session and proof. The session alone decides whether a proof is needed, since a thief could
    /// otherwise leave the headers out.
    func prove(_ request: DeviceRequest, mode routeMode: GateMode?) async throws -> GateRequest {
        let mode = routeMode ?? mode
        // A lookup that fails is made again below, where the observer hears why.
        if mode == .observing, !requiresBoundSessions, let session = try? await session(of: request),
            session.installation == nil
        {
            return GateRequest(request: request, session: session, proved: nil, mode: mode)
        }
        let proved = try await verifier.prove(request)
        return GateRequest(request: request, session: proved.session, proved: proved, mode: mode)
    }

    func refreshed(_ old: GateRequest) async throws -> GateRequest {
        if let proved = old.proved {
            return GateRequest(
                request: old.request, session: old.session, proved: try await proved.refreshed(), mode: old.mode)
        }
        do {
            guard try await session(of: old.request) == old.session else { throw Refusal(.accountSessionUnknown) }
            return old
        } catch {
            throw verifier.watch.reporting(error, in: event(for: old))
        }
    }

    func approve(
        _ request: GateRequest, _ action: RiskEvent?, requiring listed: Requirements,
        spendingIn transaction: (any ReportSpending)?
    ) async throws -> ApprovedAction<Void> {
        try reader.reading(request.request, by: request.proved?.caller) {
            // A negative amount would pass every limit, and would lower the account's usual one.
            if let amount = action?.amount, amount < 0 { throw Refusal(.memberMalformed, "the amount is negative") }
        }
        guard let proved = request.proved else {
            // A closure needs a proved request, and the host's own check must not be skipped in silence.
            guard !listed.contains(where: \.hasClosure) else {
                throw verifier.watch.reporting(Refusal(.accountSessionUnbound), in: event(for: request))
            }
            return try await approveUnbound(request, action, in: transaction)
        }

        var requirements = listed
        var needsScan = scans?.enforcesAFinding == true
        if let risk, let action {
            requirements = risk.requirements(for: action, beside: listed)
            needsScan = needsScan || risk.readsScansInEveryMode
        }
        let weighed = try await verifier.approver.weigh(
            proved, requirements, enforcing: request.mode.enforcement(needsScan: needsScan), spendingIn: transaction)
        return ApprovedAction(
            session: request.session, approvals: weighed.approvals, decisionID: weighed.approvals.decisionID,
            observedRefusal: weighed.observedRefusal, value: (), proved: proved)
    }

    /// Approves a request from an older app. It can give no proof, so only the risk rules are asked, as for a browser.
    private func approveUnbound(_ request: GateRequest, _ action: RiskEvent?, in transaction: (any ReportSpending)?)
        async throws -> ApprovedAction<Void>
    {
        try await verifier.watch.checking(event(for: request)) { event in
            let account = request.session.account
            try account.requireStorable()
            try await requireNoFreeze(since: freezes.freeze(of: account))
            if let risk, let action {
                let context = RiskContext(account: account, clientAddress: request.request.clientAddress)
                event.decisionID = try await risk.guarding(
                    action, by: context, hasSecondFactor: false,
                    enforcing: request.mode.enforcement(needsScan: false), spendingIn: transaction
                ) { decision in
                    try await risk.engine.record(action, by: context, allowedBy: decision.id, through: transaction)
                    return decision.id
                }
            }
            let unbound = Refusal(.accountSessionUnbound)
            event.outcome = .refused(unbound)
            event.isEnforced = false
            return ApprovedAction(
                session: request.session, approvals: nil, decisionID: event.decisionID, observedRefusal: unbound,
                value: (), proved: nil)
        }
    }

    private func session(of request: DeviceRequest) async throws -> AccountSession {
        try await verifier.sessions.accountSession(forBearerToken: request.bearerToken())
    }

    private func event(for request: GateRequest) -> CheckEvent {
        var event = CheckEvent(
            .requirements, at: verifier.settings.clock.now, clientAddress: request.request.clientAddress)
        event.account = request.session.account
        return event
    }
}

extension GateMode {
    func enforcement(needsScan: Bool) -> Enforcement {
        self == .enforcing ? .everything : .exceptions(needsScan: needsScan)
    }
}
