// The SDK's eight calls, over HTTP and as typed methods.
extension DeviceVerifier {
    /// The longest body of any of the SDK's calls. A host need read no more than this for ``answer(_:adding:)``.
    public static let longestCallBody: Int = SizeLimits.reportBody

    /// The paths of the SDK's eight calls as they reach this server, prefix included.
    public var callPaths: [String] { routes.map(\.path) }

    package var routes: [DeviceRoute] {
        Call.allCases.map { call in
            DeviceRoute("POST", settings.pathPrefix + settings.paths.path(of: call)) { [self] request in
                try await SDKCalls(verifier: self).perform(call, request).answer(adding: [:])
            }
        }
    }

    /// Answers one of the SDK's eight calls, refusals included. Returns `nil` for any other request.
    ///
    /// - Parameters:
    ///   - request: The request, with its whole body.
    ///   - members: More for the answer to a call that succeeded, which the SDK hands to the app. They never replace
    ///     the protocol's own.
    ///   - isolation: The caller's actor, on which `members` runs.
    public func answer(
        _ request: DeviceRequest, isolation: isolated (any Actor)? = #isolation,
        adding members: (AnsweredCall) async -> JSONObject
    ) async -> DeviceAnswer? {
        let calls = SDKCalls(verifier: self)
        guard let call = calls.call(in: request) else { return nil }
        do {
            let answered = try await calls.perform(call, request)
            return await answered.answer(adding: members(answered))
        } catch {
            return DeviceAnswer(failure: error)
        }
    }

    /// Answers one of the SDK's eight calls from outside any actor, or returns `nil` for any other request.
    ///
    /// Refusals are answered too. The answer to a call that succeeded has further members only if `members` gives some.
    @_disfavoredOverload
    public func answer(_ request: DeviceRequest, adding members: (AnsweredCall) async -> JSONObject = { _ in [:] })
        async -> DeviceAnswer?
    {
        await answer(request, isolation: nil, adding: members)
    }

    /// Registers a key. For one that is held already it changes nothing, not even the step-up key: anyone who has the
    /// public key can make this call.
    public func register(_ registration: Registration, from address: String?) async throws -> RegistrationResult {
        try await registrar.register(registration, from: address)
    }

    /// Gives a registered installation something to sign. Nothing is stored for it.
    public func keyChallenge(for id: InstallationID, from address: String?) async throws -> KeyChallenge {
        try await keyProver.challenge(for: id, from: address)
    }

    /// Checks the answer to a key challenge, and opens a session for the installation.
    public func proveKey(_ answer: KeyAnswer, from address: String?) async throws -> InstallationSession {
        try await keyProver.prove(answer, from: address)
    }

    /// Starts a scan. With an `operation`, its report can approve that one request under this account session.
    public func scanChallenge(
        for caller: ProvedCaller, approving operation: RequestDescription?
    ) async throws -> ScanChallenge {
        try await scans.challenge(for: caller, approving: operation)
    }

    /// Checks a report, judges it, asks the scan policy and stores the outcome.
    public func acceptReport(_ report: SignedReport, from caller: ProvedCaller) async throws -> ScanResult {
        try await scans.accept(report, from: caller)
    }

    /// Sets the account's PIN and clears any lock. Proofs and running checks of the old one stop counting at once.
    public func setPIN(_ new: NewPIN, for request: ProvedRequest) async throws {
        try await pins.set(new, for: request)
    }

    /// Checks a PIN, and answers with a proof that unlocks the one request that the entry describes.
    public func provePIN(_ entry: PINEntry, for request: ProvedRequest) async throws -> PINProof {
        try await pins.prove(entry, for: request)
    }

    /// Makes the new key this account's only step-up key on this installation. Other accounts there keep theirs.
    public func reenrol(_ reenrolment: Reenrolment, for request: ProvedRequest) async throws {
        try await stepUps.reenrol(reenrolment, for: request)
    }
}
