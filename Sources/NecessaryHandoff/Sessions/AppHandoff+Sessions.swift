extension AppHandoff {
    /// Checks the session behind a request's bearer token, and the request proof if the session is bound.
    ///
    /// It spends the proof's nonce, so for one request call either this or `DeviceVerifier.verify`.
    public func signedInApp(of request: DeviceRequest, provedBy verifier: DeviceVerifier?) async throws -> SignedInApp {
        try await checking(.handoffSession, request) { event in
            try await admit(provedSession(of: request, provedBy: verifier, in: &event))
        }
    }

    /// Returns the `accounts` for a `DeviceVerifier`, with which a bound session is an account session.
    ///
    /// `host` is asked about every other token, and about re-authentication.
    public func directory(beside host: any AccountDirectory) -> any AccountDirectory {
        HandoffDirectory(handoff: self, host: host)
    }

    /// Returns the account's list of devices: its live sessions, the newest first.
    public func sessions(of account: AccountID) async throws -> [AppSession] {
        let handoffs = try await store.handoffs(of: account)
        let now = now
        return handoffs.filter { $0.revokedAt == nil && now < $0.keepUntil && $0.session.map(isIdle) != true }
            .compactMap { handoff in handoff.session.map { AppSession(handoff, $0) } }
            .sorted { ($0.openedAt, $0.id.description) > ($1.openedAt, $1.id.description) }
    }

    /// Ends sessions for good, and the codes that could still open one.
    ///
    /// If it throws, call it again.
    ///
    /// - Returns: How many live sessions were ended.
    @discardableResult
    public func revoke(_ selection: HandoffSelection) async throws -> Int {
        try await checking(.handoffRevocation, nil) { event in
            event.account = selection.account
            return try await revoke(selection, as: .revoked)
        }
    }

    /// Ends the caller's session. The host is not asked about the account, since a disabled one could then not sign
    /// out, and its session would come back with it.
    func signOut(_ request: DeviceRequest, provedBy verifier: DeviceVerifier?) async throws {
        try await checking(.handoffSignOut, request) { event in
            let session = try await provedSession(of: request, provedBy: verifier, in: &event)
            _ = try await revoke(.session(session.id, of: session.account), as: .signedOut)
        }
    }

    private func revoke(_ selection: HandoffSelection, as action: HandoffAuditRecord.Action) async throws -> Int {
        let batchSize = 500
        var sessions = 0
        while true {
            let now = now
            let batch = try await store.revokeHandoffs(selection, at: now, limit: batchSize)
            let live = batch.filter { now < $0.keepUntil }
            try await record(action, of: live)
            sessions += live.count { $0.session != nil }
            if batch.count < batchSize { return sessions }
        }
    }

    private func provedSession(
        of request: DeviceRequest, provedBy verifier: DeviceVerifier?, in event: inout CheckEvent
    ) async throws -> AppSession {
        let token = try request.bearerToken()
        let session = try await liveSession(token)
        event.account = session.account
        event.installation = session.installation?.id
        if let installation = session.installation {
            _ = try await verifier.required().proveCaller(request, under: .token(token, of: installation))
        }
        return session
    }

    fileprivate func liveSession(_ token: String) async throws -> AppSession {
        guard let handoff = try await store.handoff(withToken: Bytes32(sha256Of: token)), let session = handoff.session
        else { throw Refusal(.appSessionUnknown) }
        guard now < session.expiresAt else { throw Refusal(.appSessionExpired, "at \(session.expiresAt)") }
        if let time = handoff.revokedAt { throw Refusal(.appSessionRevoked, "at \(time)") }
        guard !isIdle(session) else { throw Refusal(.appSessionIdle) }
        if settings.idleSeconds != nil, session.lastUse < now {
            try await (store as? any HandoffActivityStore)?.noteUse(ofSession: handoff.id, at: now)
        }
        return AppSession(handoff, session)
    }

    private func isIdle(_ session: HandoffSessionRecord) -> Bool {
        settings.idleSeconds.map { now.seconds(since: session.lastUse) >= $0 } ?? false
    }

    /// Checks what can change while a session lives: the binding setting, the minimum version and the account.
    fileprivate func admit(_ session: AppSession, checkingFreeze: Bool = true) async throws -> SignedInApp {
        guard session.installation != nil || settings.binding == .optional else { throw Refusal(.appSessionUnbound) }
        try requireMinimum(session.appVersion, on: session.platform, else: .appTooOldForSession)
        let summary = try await summary(
            of: session.account, else: .accountCannotUseSession, checkingFreeze: checkingFreeze)
        return SignedInApp(session, summary: summary)
    }
}

extension HandoffSessionRecord {
    fileprivate var lastUse: Timestamp { lastUsedAt ?? openedAt }
}

private struct HandoffDirectory: AccountDirectory {
    let handoff: AppHandoff
    let host: any AccountDirectory

    func session(forBearerToken token: String) async throws -> AccountSession? {
        guard token.after(AppSession.tokenPrefix) != nil else { return try await host.session(forBearerToken: token) }
        // The verifier sees a freeze when it looks the installation up.
        let session = try await handoff.admit(handoff.liveSession(token), checkingFreeze: false).session
        return AccountSession(
            account: session.account, id: AccountSessionID(AppSession.tokenPrefix + session.id.description),
            installation: session.installation)
    }

    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool {
        try await host.reauthenticates(session, with: credentials)
    }
}
