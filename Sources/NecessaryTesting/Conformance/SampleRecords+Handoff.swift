extension SampleRecords {
    /// A code that has not been exchanged.
    func handoff(_ name: String = "first") throws -> HandoffRecord {
        try HandoffRecord(
            id: id("\(name) handoff"), account: account, platform: .ios,
            appVersion: digest("version").hex + Self.oddText,
            codeSHA256: digest("\(name) code"), challenge: digest("\(name) challenge"), issuedAt: Self.time,
            codeExpiresAt: Self.time.adding(seconds: 120))
    }

    func handoffSession(_ name: String = "first") throws -> HandoffSessionRecord {
        try HandoffSessionRecord(
            tokenSHA256: digest("\(name) token"), openedAt: Self.time.adding(seconds: 1),
            expiresAt: Self.time.adding(seconds: 600), installation: identity())
    }

    func revokedHandoff() throws -> HandoffRecord {
        var revoked = try handoff("revoked")
        revoked.session = try handoffSession("revoked")
        revoked.revokedAt = Self.time.adding(seconds: 2)
        return revoked
    }

    /// Two audit records: one with no optional part, and one with all.
    func handoffAudit() throws -> [HandoffAuditRecord] {
        let bare = HandoffAuditRecord(
            .codeIssued, time: Self.time, keepUntil: Self.time.adding(seconds: 9), account: account, platform: .android,
            appVersion: Self.oddText)
        var full = bare
        full.action = .exchangeRefused
        full.handoff = try handoff().id
        full.rule = "HANDOFF-1"
        full.reference = Self.oddText
        return [bare, full]
    }

    /// Writes a code, a revoked session and two audit records.
    package func populateHandoff(_ store: any HandoffAuditStore & HandoffRecordStore) async throws {
        try await store.insert(handoff())
        try await store.insert(revokedHandoff())
        try await store.appendHandoffAudit(handoffAudit())
    }

    /// Throws unless the store holds exactly what ``populateHandoff(_:)`` wrote.
    package func verifyHandoff(_ store: any HandoffAuditStore & HandoffRecordStore) async throws {
        try require(await store.handoff(withCode: handoff().codeSHA256), handoff(), "reading a code")
        try require(
            await store.handoff(withToken: handoffSession("revoked").tokenSHA256), revokedHandoff(), "reading a session"
        )
        try require(await store.handoffs(of: account).count, 2, "counting the account's records")
        try require(await store.handoffAudit(of: account, limit: 9), handoffAudit().reversed(), "reading the audit")
    }
}
