extension DeviceVerifier {
    /// The first stage of ``verify(_:requiring:)``: checks the account session and the request proof, and spends its
    /// nonce. Use it when the body decides what else is needed, or to spend the report in your own transaction.
    public func prove(_ request: DeviceRequest) async throws -> ProvedRequest {
        try await prove(request, isEnforced: true)
    }

    /// Checks the proof of a request that comes before or beside an account session: a sign-in, a refresh or a scan.
    public func proveCaller(_ request: DeviceRequest, under session: ExpectedSession) async throws -> ProvedCaller {
        try await proveCaller(request, expecting: session.kind, isEnforced: true)
    }

    /// Records that `account` has signed in on the caller's installation. Its first proved request does so too.
    public func link(_ account: AccountID, to caller: ProvedCaller) async throws {
        do {
            try account.requireStorable()
            try await link(account, to: caller.installation, reenrolledKey: nil)
        } catch {
            throw reporting(error, in: event(.requestProof, by: caller))
        }
    }

    func link(_ account: AccountID, to installation: InstallationIdentity, reenrolledKey: StepUpKeyRecord?) async throws
    {
        let link = AccountLink(
            account: account, installation: installation, linkedAt: now, reenrolledKey: reenrolledKey)
        guard try await stores.installations.upsert(link) else { throw Refusal(.installationUnknown) }
    }

    func prove(_ request: DeviceRequest, isEnforced: Bool) async throws -> ProvedRequest {
        let caller = try await proveCaller(request, expecting: .account, isEnforced: isEnforced)
        guard let session = caller.accountSession else { throw Refusal(.accountSessionNeeded) }
        return ProvedRequest(caller: caller, session: session, verifier: Redacted(self))
    }

    private func proveCaller(
        _ request: DeviceRequest, expecting expected: ExpectedSession.Kind, isEnforced: Bool
    ) async throws -> ProvedCaller {
        var start = event(.requestProof, from: request.clientAddress)
        start.isEnforced = isEnforced
        return try await checking(start) { event in
            let session = try await session(of: request, expecting: expected, in: &event)
            let (installation, account) = (session.installation, session.account?.account)
            event.installation = installation.id
            let held = try await activeInstallation(
                installation.id, withKey: installation.thumbprint, linkedTo: account)
            guard held.record.lastProvedAt != nil else {
                if case .installation = session.kind { throw Refusal(.installationSessionUnproved) }
                throw Refusal(.hostSessionUnproved)
            }

            let now = now
            let received = ReceivedRequest(
                installation: installation.id,
                description: try RequestDescription(request, pathPrefix: settings.pathPrefix),
                tokenSHA256: session.tokenSHA256)
            let proof = try CheckedRequestProof(of: request, received: received, key: held.record.key, now: now)

            // Anyone can open such a session, and every request stores a nonce.
            if case .installation = session.kind {
                try await count(.installationRequests, by: .address(request.clientAddress), in: event)
            }
            // Only after the signature, so that a stranger cannot use a nonce up.
            let nonce = FieldWriter().adding("request").adding(proof.nonce)
            guard try await spendOnce(nonce, of: installation.thumbprint, freshAt: now) else {
                throw Refusal(.proofReplayed)
            }
            if let account, held.link == nil { try await link(account, to: installation, reenrolledKey: nil) }
            return ProvedCaller(
                ProvedCaller.Evidence(
                    request: request, received: received, nonce: proof.nonce, session: session, provedAt: now,
                    held: held))
        }
    }
}
