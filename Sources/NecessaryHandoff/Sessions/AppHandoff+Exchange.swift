/// What an app presents to get its session.
private struct Grant {
    let platform: PhonePlatform
    let appVersion: String
    let codeSHA256: Bytes32
    let verifierSHA256: Bytes32

    init(_ request: DeviceRequest, names: HandoffNames) throws {
        func only(_ header: String) -> String? { try? request.singleHeader(header) }
        guard let platform = PhonePlatform(client: only(names.clientHeader)) else {
            throw Refusal(.exchangeMalformed, names.clientHeader)
        }
        guard let version = only(names.appVersionHeader).flatMap(ClientVersion.init) else {
            throw Refusal(.exchangeMalformed, names.appVersionHeader)
        }
        guard let body = try? JSONObject(parsing: request.body) else { throw Refusal(.exchangeMalformed, "the body") }
        guard let code = body["code"]?.string, Bytes32(base64URL: code) != nil else {
            throw Refusal(.exchangeMalformed, "code")
        }
        guard let verifier = body["codeVerifier"]?.string, verifier.isUnreserved(Contract.verifierLengths) else {
            throw Refusal(.exchangeMalformed, "codeVerifier")
        }
        self.platform = platform
        appVersion = version.description
        codeSHA256 = try Bytes32(sha256Of: code)
        verifierSHA256 = try Bytes32(sha256Of: verifier)
    }

    func requireRedeems(_ handoff: HandoffRecord, from installed: PhonePlatform?, at now: Timestamp) throws(Refusal) {
        guard now < handoff.codeExpiresAt else { throw Refusal(.handoffCodeExpired, "at \(handoff.codeExpiresAt)") }
        guard handoff.session == nil, handoff.revokedAt == nil else { throw Refusal(.handoffCodeSpent) }
        guard platform == handoff.platform, installed == nil || installed == handoff.platform else {
            throw Refusal(.exchangePlatformMismatch, "it is for \(handoff.platform)")
        }
        guard appVersion.hasSameBytes(as: handoff.appVersion) else {
            throw Refusal(.exchangeVersionMismatch, "it is for \(handoff.appVersion), and this is \(appVersion)")
        }
        guard verifierSHA256.equalsInConstantTime(handoff.challenge) else { throw Refusal(.codeVerifierMismatch) }
    }
}

extension AppHandoff {
    /// Exchanges a code for a session. A refusal leaves the code as it was, so that whoever steals one cannot spoil the
    /// sign-in with it.
    func exchange(_ request: DeviceRequest, provedBy verifier: DeviceVerifier?) async throws -> JSONObject {
        try await checking(.handoffExchange, request) { event in
            try site.requireReady()
            try await limiter.count(settings.exchangeLimit, by: .address(request.clientAddress), in: event)
            guard request.body.count <= Contract.longestMessage else {
                throw Refusal(.exchangeTooLarge, "\(request.body.count) bytes")
            }
            // The proof is checked before the code is read, so that its refusals say nothing about the code.
            let caller = try await caller(of: request, provedBy: verifier)
            event.installation = caller?.installation.id

            let grant = try Grant(request, names: settings.names)
            guard let handoff = try await store.handoff(withCode: grant.codeSHA256) else {
                throw Refusal(.handoffCodeUnknown)
            }
            event.account = handoff.account
            let json: JSONObject
            do {
                try grant.requireRedeems(handoff, from: caller?.platform, at: now)
                json = try await settings.signInGuard(handoff.account, caller, request.clientAddress) {
                    try await self.openSession(of: handoff, on: caller?.installation)
                }
            } catch let refusal as Refusal {
                await record(refusal, as: auditRecord(.exchangeRefused, of: handoff), in: event)
                throw refusal
            }
            try await record(.sessionOpened, of: [handoff])
            if let caller, let verifier {
                try await verifier.link(handoff.account, to: caller)
                try await verifier.watch.record(&event)
            }
            return json
        }
    }

    /// Checks the exchange's request proof, if it has or needs one. Any part of a proof asks for a bound session, so a
    /// proof that is broken never gives an unbound one.
    private func caller(of request: DeviceRequest, provedBy verifier: DeviceVerifier?) async throws -> ProvedCaller? {
        let parts = ["Authorization", "X-Access-Proof", "X-Access-Signature"].flatMap(request.values(ofHeader:))
        if parts.isEmpty, settings.binding == .optional { return nil }
        let verifier = try verifier.required()
        guard !parts.isEmpty else { throw Refusal(.exchangeUnproved) }
        return try await verifier.proveCaller(request, under: .installationSession)
    }

    private func openSession(of handoff: HandoffRecord, on installation: InstallationIdentity?) async throws
        -> JSONObject
    {
        guard site.platforms.contains(handoff.platform) else {
            throw Refusal(.appCannotExchange, "\(handoff.platform)")
        }
        try requireMinimum(handoff.appVersion, on: handoff.platform, else: .appCannotExchange)
        let summary = try await summary(of: handoff.account, else: .accountCannotExchange)

        // The expiry is checked again, since the host may have taken long to answer.
        let now = now
        guard now < handoff.codeExpiresAt else { throw Refusal(.handoffCodeExpired, "at \(handoff.codeExpiresAt)") }
        let token = AppSession.tokenPrefix + (try settings.random.bytes32().base64URL)
        let session = HandoffSessionRecord(
            tokenSHA256: try Bytes32(sha256Of: token), openedAt: now,
            expiresAt: now.adding(seconds: settings.sessionSeconds), installation: installation)
        guard try await store.openSession(session, of: handoff.id) else { throw Refusal(.handoffCodeSpent) }
        var json = SignedInApp(AppSession(handoff, session), summary: summary).json
        json["sessionToken"] = .string(token)
        return json
    }
}

extension DeviceVerifier? {
    func required() throws(CouldNotCheck) -> DeviceVerifier {
        guard let self else { throw CouldNotCheck(.misuse, "a bound session needs a verifier for its request proofs") }
        return self
    }
}
