// A host's own routes make these calls.
extension DeviceGate {
    /// Checks a sign-in or a sign-up: its proof, your check of its credentials, and the risk rules. It records how that
    /// ended, and links the account to the phone.
    ///
    /// ```swift
    /// let signedIn = try await gate.signIn(request, as: Login.self) { login in
    ///     guard let account = try await users.find(login.name) else { return .wrong(for: nil) }
    ///     return try await users.holds(login.password, for: account) ? .accepted(account) : .wrong(for: account)
    /// }
    /// let session = signedIn.session(id: sessionID)  // Keep this under the token that you issue.
    /// ```
    ///
    /// The gate accepts a bound session only if it was opened this way, or through browser-to-app sign-in.
    ///
    /// - Parameters:
    ///   - request: The request, under the app's installation session.
    ///   - type: What its JSON body is decoded as.
    ///   - check: Checks the credentials, under your own limit on guesses. A `Refusal` that it throws reaches the
    ///     phone, and any other error is a 503.
    public nonisolated(nonsending) func signIn<Body: Decodable>(
        _ request: DeviceRequest, as type: Body.Type,
        check: nonisolated(nonsending) (Body) async throws -> CredentialCheck
    ) async throws -> ApprovedSignIn {
        try approver.reader.requireWholeBody(of: request)
        let caller = try await signIns.caller(of: request)
        let body = try approver.reader.decode(type, from: request, by: caller)
        let start = signIns.start(of: request, by: caller)
        let credentials: CredentialCheck
        do {
            credentials = try await check(body)
        } catch {
            throw verifier.watch.reporting(error, in: start)
        }
        return try await signIns.finish(credentials, of: request, by: caller, from: start)
    }

    /// Checks a request that does something: its proof, its body, the requirements and the risk rules. If it passes,
    /// what serves once is spent, and the action is in the history.
    ///
    /// ```swift
    /// let payout = try await gate.approve(request, as: Payout.self, requiring: [.scan, .appPIN]) {
    ///     .payout($0.amount, to: $0.payee)
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - request: The request, under an account session.
    ///   - type: What its JSON body is decoded as. A body that does not decode is refused with 400.
    ///   - requirements: What it needs beyond its proof, in any order. `.scan` is added if a risk rule reads findings.
    ///   - mode: This route's mode, in place of the gate's.
    ///   - action: What the body does, for the risk rules and the history. `nil` asks no rule.
    public nonisolated(nonsending) func approve<Body: Decodable>(
        _ request: DeviceRequest, as type: Body.Type, requiring requirements: Requirements, mode: GateMode? = nil,
        action: (Body) throws -> RiskEvent?
    ) async throws -> ApprovedAction<Body> {
        let pending = try await prove(request, as: type, mode: mode)
        let event = try approver.reader.reading(request, by: pending.request.proved?.caller) {
            try action(pending.value)
        }
        return try await approver.approve(pending.request, event, requiring: requirements, spendingIn: nil)
            .of(pending.value)
    }

    /// Checks a request's proof and decodes its body, as the first stage of ``approve(_:as:requiring:mode:action:)``.
    ///
    /// Use it when the body decides what else is needed, or to approve inside your own transaction.
    ///
    /// ```swift
    /// let pending = try await gate.prove(request, as: Payout.self)
    /// let needed: Requirements = pending.value.amount > 10_000 ? [.scan, .appPIN] : [.scan]
    /// let payout = try await pending.approve(
    ///     .payout(pending.value.amount, to: pending.value.payee), requiring: needed)
    /// ```
    public nonisolated(nonsending) func prove<Body: Decodable>(
        _ request: DeviceRequest, as type: Body.Type, mode: GateMode? = nil
    ) async throws -> PendingAction<Body> {
        try approver.reader.requireWholeBody(of: request)
        let proved = try await approver.prove(request, mode: mode)
        let body = try approver.reader.decode(type, from: request, by: proved.proved?.caller)
        return PendingAction(value: body, request: proved, approver: approver)
    }

    /// Checks a request that only reads, such as for a balance. **No risk rule is asked**, and the body is not decoded.
    ///
    /// ```swift
    /// let account = try await gate.verify(request).account
    /// ```
    public func verify(_ request: DeviceRequest, requiring requirements: Requirements = [], mode: GateMode? = nil)
        async throws -> ApprovedAction<Void>
    {
        try await approver.approve(approver.prove(request, mode: mode), nil, requiring: requirements, spendingIn: nil)
    }

    /// The requirement that Apple or Google has vouched this far for the installation. Make it once, at start.
    ///
    /// - Throws: `ConfigurationError` if attestation is off, or has no app.
    public func attested(_ level: TrustLevel) throws(ConfigurationError) -> Requirement {
        guard let attestation else { throw ConfigurationError("no installation could be attested: set attestation") }
        try attestation.apps.requireAnApp(for: "attestation")
        return attestation.admission.requirement(level, in: attestation.application)
    }

    /// Admits a request from an app that has no Necessary SDK, as `AppAdmission.admit(_:_:)` does, but in the gate's
    /// mode.
    ///
    /// While observing, it returns `nil` for a request that would have been refused, or could not be checked. The gate
    /// must have ``GateSettings/attestation`` on.
    public func admit(_ action: AdmissionAction, _ request: AdmissionRequest) async throws -> Admitted? {
        guard let admission else { throw CouldNotCheck(.misuse, "admission needs attestation, which is off") }
        let isEnforced = approver.mode == .enforcing
        do {
            return try await admission.admit(action, request, isEnforced: isEnforced)
        } catch is any CheckError where !isEnforced {
            return nil
        }
    }

    /// Tells the risk rules of something that happened away from the app, such as a password reset or an incoming
    /// payment. It does nothing while risk is off.
    public func record(_ event: RiskEvent, for account: AccountID, from clientAddress: String? = nil) async throws {
        try await risk?.record(event, by: RiskContext(account: account, clientAddress: clientAddress))
    }
}
