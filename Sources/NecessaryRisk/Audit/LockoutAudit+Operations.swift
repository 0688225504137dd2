// These are the operator's calls. They check no authorisation, and throw the store's own errors.
extension LockoutAudit {
    /// Returns the latest events, proved and unsigned alike, the newest first.
    public func latestEvents(limit: Int = 100) async throws -> [LockoutAuditRecord] {
        try await store.auditEvents(keptAfter: now, limit: limit)
    }

    /// Returns the events that this installation's key signed, the newest first.
    public func events(provedBy installation: InstallationIdentity, limit: Int = 100) async throws
        -> [LockoutAuditRecord]
    {
        try await store.auditEvents(provedBy: installation.thumbprint, keptAfter: now, limit: limit)
    }

    /// Returns the events that name the phone which this installation claims to be on, the newest first.
    ///
    /// Anyone may have sent them, so never act on these alone.
    public func leads(about installation: InstallationIdentity, limit: Int = 100) async throws -> [LockoutAuditRecord] {
        let record = try await verifier.installationStore.installation(withThumbprint: installation.thumbprint)
        guard let hint = record?.keyedHint else { return [] }
        return try await store.auditEvents(withHint: hint, keptAfter: now, limit: limit)
    }

    /// Returns up to 100 installations that claim to be on the phone which the event names. Never act on this alone.
    public func installations(suggestedBy event: LockoutAuditRecord) async throws -> [InstallationIdentity] {
        try await verifier.installationStore.provedInstallations(withHint: event.keyedHint, limit: 100).map(\.identity)
    }

    /// Forgets the events that this installation signed. The verifier's erasures do so too, if it has the same store.
    public func erase(_ installation: InstallationIdentity) async throws {
        try await store.eraseAuditEvents(provedBy: installation.thumbprint)
    }
}
