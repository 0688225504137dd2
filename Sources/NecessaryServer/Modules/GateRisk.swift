extension RefusalReason {
    /// `GATE-1`: the host's closure did not accept the credentials of a sign-in.
    public static let signInRefused: Self = Self("GATE-1", .reauthenticationFailed, "the credentials are wrong")
    /// `GATE-2`: a rule asked for a second factor where the phone cannot give one, which is at a sign-in or under an
    /// unbound session.
    public static let hostSecondFactorNeeded: Self = Self(
        "GATE-2", .needsApproval, "a rule asks for a second factor, and the host has checked none")
}

/// Risk as a gate runs it.
struct GateRisk: Sendable {
    let engine: RiskEngine
    let secondFactor: Requirement

    /// Whether a rule that is enforced reads findings, so that every action needs a scan.
    var readsScans: Bool { engine.rules.contains(where: \.needsScan) }
    var readsScansInEveryMode: Bool { engine.rules.contains { $0.needsScan && $0.holdsInEveryMode } }

    /// All that an action needs. The decision comes first, so that none of the host's own checks runs for an action
    /// that it refuses.
    func requirements(for action: RiskEvent, beside listed: Requirements) -> Requirements {
        let decision = engine.requirement(for: action, secondFactor: secondFactor, recordsAction: true)
        return [decision] + listed + (readsScans ? [.scan(secondFactor: secondFactor)] : [])
    }

    /// Decides on what has no bound session, and runs `act` unless that refuses it. All is given back if `act`
    /// fails.
    func guarding<Value>(
        _ action: RiskEvent, by context: RiskContext, hasSecondFactor: Bool,
        enforcing enforcement: Enforcement, spendingIn transaction: (any ReportSpending)? = nil,
        act: (Decision) async throws -> Value
    ) async throws -> Value {
        let decision = try await retryingLostWrites(of: "a reviewer's release") { () -> Decision? in
            let (decision, evidence) = try await engine.decideWithoutSession(
                action, by: context, enforcing: enforcement)
            // The key of a phone that the account already trusts is a factor beside the password.
            let isKnownPhone =
                context.installation != nil && evidence.isPhoneTrusted && evidence.installationsOfAccount > 0
            let refusal = decision.refusal(
                by: decision.bindingVerdict, hasSecondFactor: hasSecondFactor || isKnownPhone)
            if refusal == nil, try await decision.release?.apply(transaction) != false { return decision }
            try? await despiteCancellation { try await decision.giveBack?() }
            if let refusal { throw refusal }
            return nil
        }
        return try await acting(on: decision, in: transaction) { try await act(decision) }
    }

    /// Runs `act` for a decision that allows it, and gives back what that decision took if `act` fails.
    func acting<Value>(
        on decision: Decision, in transaction: (any ReportSpending)? = nil, _ act: () async throws -> Value
    )
        async throws -> Value
    {
        do {
            return try await act()
        } catch {
            try? await despiteCancellation { try await decision.release?.undo(transaction) }
            try? await despiteCancellation { try await decision.giveBack?() }
            throw error
        }
    }

    /// Records a failure even if the task is cancelled, since a caller who hangs up must not keep it off the record.
    func recordFailure(_ event: RiskEvent, by context: RiskContext) async throws {
        try await despiteCancellation { try await engine.recordFailure(event, by: context) }
    }

    /// The calls with which a phone that the account trusts approves a new one.
    func routes(provedBy verifier: DeviceVerifier) -> [DeviceRoute] {
        let prefix = verifier.settings.pathPrefix
        let reader = BodyReader(watch: verifier.watch, clock: verifier.settings.clock)
        let code = DeviceRoute("POST", prefix + "/v1/account/phones/code") { request in
            try reader.requireWholeBody(of: request)
            return DeviceAnswer(json: try await engine.approvalCode(for: verifier.prove(request)).json)
        }
        let approve = DeviceRoute("POST", prefix + "/v1/account/phones/approve") { request in
            struct Body: Decodable { let code: String }
            try reader.requireWholeBody(of: request)
            let proved = try await verifier.prove(request)
            let body = try reader.decode(Body.self, from: request, by: proved.caller)
            try await engine.approvePhone(showing: body.code, by: proved.require([.secondFactor(secondFactor)]))
            return DeviceAnswer(json: ["approved": true])
        }
        return [code, approve]
    }
}

/// Keeps a marked phone or account from setting a PIN or a step-up key, though it has the password.
struct UnmarkedAccounts: AccountDirectory {
    let accounts: any AccountDirectory
    let risk: RiskEngine?

    func session(forBearerToken token: String) async throws -> AccountSession? {
        try await accounts.session(forBearerToken: token)
    }

    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool {
        let subjects = [
            .account(session.account), session.installation.map { RiskSubject.installation($0.thumbprint) },
        ]
        if try await risk?.isAnyMarked(subjects.compactMap { $0 }) == true { throw Refusal(.riskBlocked) }
        return try await accounts.reauthenticates(session, with: credentials)
    }
}

extension RiskRule {
    fileprivate var needsScan: Bool { isEnforced && needs.contains(.scan) }
}

extension Decision {
    func refusal(by verdict: Verdict, hasSecondFactor: Bool) -> Refusal? {
        switch verdict {
        case .refuse(let refusal):
            return refusal
        case .secondFactor where !hasSecondFactor:
            var refusal = Refusal(.hostSecondFactorNeeded, "decision \(id)")
            refusal.decisionID = id
            return refusal
        case .allow, .secondFactor:
            return nil
        }
    }
}
