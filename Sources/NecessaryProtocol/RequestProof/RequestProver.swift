/// Checks a request's session and proof, and spends its nonce.
struct RequestProver: Sendable {
    let sessions: SessionFinder
    let installations: any InstallationStore
    let phones: AccountPhones
    let nonces: ProofNonces
    let limits: VerifierLimits
    let pathPrefix: String
    /// Whether a proved request may make the link that a sign-in did not.
    let linksAtFirstRequest: Bool
    let clock: any WallClock
    let watch: CheckWatch

    func prove(
        _ request: DeviceRequest, expecting expected: ExpectedSession.Kind, isEnforced: Bool
    ) async throws -> ProvedCaller {
        var start = CheckEvent(.requestProof, at: clock.now, clientAddress: request.clientAddress)
        start.isEnforced = isEnforced
        return try await watch.checking(start) { event in
            let session = try await sessions.session(of: request, expecting: expected, in: &event)
            event.installation = session.installation.id
            let held = try await installation(of: session)
            let proof = try CheckedRequestProof(
                verifying: request, under: session, from: held.record, pathPrefix: pathPrefix, at: clock.now)

            // These requests are limited, because anyone can open an installation session and every request stores a
            // nonce.
            if case .installation = session.kind {
                try await limits.count(.installationRequests, by: .address(request.clientAddress), in: event)
            }
            guard try await nonces.spend(proof.nonceToSpend) else { throw Refusal(.proofReplayed) }
            try requireNoFreeze(since: held.frozenSince)

            if let account = session.account?.account, held.link == nil {
                guard linksAtFirstRequest else { throw Refusal(.accountNotLinked) }
                try await phones.link(account, to: held.record, at: clock.now)
            }
            return ProvedCaller(proof, on: held)
        }
    }

    /// Looks the caller up again. Since a request was proved, its session may have ended, and its installation may have
    /// been switched off, erased or given another step-up key.
    func refresh(_ caller: ProvedCaller) async throws -> ProvedCaller {
        let start = CheckEvent(.requirements, at: clock.now, by: caller)
        do {
            let proof = caller.proof
            try proof.checkedAt.adding(seconds: Windows.proofSkew).requireAfter(clock.now, else: .secondStageTooLate)
            let session = try await sessions.accountSession(forBearerToken: proof.request.bearerToken())
            guard session == caller.accountSession else {
                throw Refusal(.accountSessionUnknown, "the token now stands for another session")
            }
            let held = try await installation(of: proof.session)
            try requireNoFreeze(since: held.frozenSince)
            guard held.link != nil else { throw Refusal(.accountNotLinked) }
            return ProvedCaller(proof, on: held)
        } catch {
            throw watch.reporting(error, in: start)
        }
    }

    func link(_ account: AccountID, to caller: ProvedCaller) async throws {
        let start = CheckEvent(.requestProof, at: clock.now, by: caller)
        do {
            try account.requireStorable()
            try await phones.link(account, to: caller.held.record, at: clock.now)
        } catch {
            throw watch.reporting(error, in: start)
        }
    }

    private func installation(of session: CallerSession) async throws -> HeldInstallation {
        try await installations.activeInstallation(
            session.installation.id, withKey: session.installation.thumbprint, linkedTo: session.account?.account)
    }
}
