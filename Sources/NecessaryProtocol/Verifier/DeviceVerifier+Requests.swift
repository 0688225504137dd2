// What a host's own routes call.
extension DeviceVerifier {
    /// Checks that the phone which holds this account session signed exactly this request, that it is new, and that it
    /// meets the requirements.
    ///
    /// ```swift
    /// do {
    ///     let approved = try await verifier.verify(request, requiring: [.scan, .appPIN])
    ///     return DeviceAnswer(json: ["paid_by": .string(approved.account.text)])
    /// } catch {
    ///     return DeviceAnswer(failure: error)
    /// }
    /// ```
    public func verify(_ request: DeviceRequest, requiring requirements: Requirements) async throws -> ApprovedRequest {
        let proved = try await prove(request)
        return ApprovedRequest(proved, approvals: try await approver.weigh(proved, requirements).approvals)
    }

    /// Says what ``verify(_:requiring:)`` would have done, for rolling out to apps that may not sign yet.
    ///
    /// Like `verify`, it spends the nonce and the report, so call only one of the two. It places no hold, spends no
    /// release and counts no failure against anyone. Its events are marked as not enforced.
    @discardableResult
    public func observe(_ request: DeviceRequest, requiring requirements: Requirements) async -> CheckOutcome {
        do {
            let proved = try await prove(request, isEnforced: false)
            let weighed = try await approver.weigh(proved, requirements, enforcing: .nothing)
            return weighed.observedRefusal.map(CheckOutcome.refused) ?? .accepted
        } catch {
            return CheckOutcome(thrown: error)
        }
    }

    /// The first stage of ``verify(_:requiring:)``: checks the account session and the request proof, and spends its
    /// nonce. Use it when the body decides what else is needed, or to spend the report in your own transaction.
    ///
    /// ```swift
    /// let proved = try await verifier.prove(request)
    /// let amount = try JSONObject(parsing: proved.body)["amount"]?.integer ?? .max
    /// let approved = try await proved.require(amount > 10_000 ? [.scan, .appPIN] : [])
    /// ```
    public func prove(_ request: DeviceRequest) async throws -> ProvedRequest {
        try await prove(request, isEnforced: true)
    }

    /// Checks the proof of a request that comes before or beside an account session: a sign-in, a refresh or a scan.
    ///
    /// ```swift
    /// let caller = try await verifier.proveCaller(request, under: .installationSession)
    /// // Once the password holds:
    /// try await verifier.link(account, to: caller)
    /// let session = AccountSession(account: account, id: sessionID, installation: caller.installation)
    /// ```
    public func proveCaller(_ request: DeviceRequest, under session: ExpectedSession) async throws -> ProvedCaller {
        try await requests.prove(request, expecting: session.kind, isEnforced: true)
    }

    /// Records that `account` has signed in on the caller's installation. Its first proved request does so too.
    public func link(_ account: AccountID, to caller: ProvedCaller) async throws {
        try await requests.link(account, to: caller)
    }

    private func prove(_ request: DeviceRequest, isEnforced: Bool) async throws -> ProvedRequest {
        let caller = try await requests.prove(request, expecting: .account, isEnforced: isEnforced)
        guard let session = caller.accountSession else { throw Refusal(.accountSessionNeeded) }
        return ProvedRequest(caller: caller, session: session, verifier: Redacted(self))
    }
}
