// The operator's calls. They check no authorisation, and throw the store's own errors. Lists begin with the newest.
extension LockoutAudit {
    /// Proved and unsigned alike.
    public func latestEvents(limit: Int = 100) async throws -> [LockoutAuditRecord] {
        try await store.auditEvents(keptAfter: now, limit: limit)
    }

    /// The events that this installation's key signed.
    public func events(provedBy installation: InstallationIdentity, limit: Int = 100) async throws
        -> [LockoutAuditRecord]
    {
        try await store.auditEvents(provedBy: installation.thumbprint, keptAfter: now, limit: limit)
    }

    /// The events that name the phone which this installation claims to be on, whoever sent them. Never act on these
    /// alone.
    public func leads(about installation: InstallationIdentity, limit: Int = 100) async throws -> [LockoutAuditRecord] {
        let record = try await verifier.installationStore.installation(withThumbprint: installation.thumbprint)
        guard let hint = record?.keyedHint else { return [] }
        return try await store.auditEvents(withHint: hint, keptAfter: now, limit: limit)
    }

    /// Up to 100 installations that claim to be on the phone which the event names. Never act on this alone.
    public func installations(suggestedBy event: LockoutAuditRecord) async throws -> [InstallationIdentity] {
        try await verifier.installationStore.provedInstallations(withHint: event.keyedHint, limit: 100).map(\.identity)
    }

    /// Forgets the events that this installation signed. The verifier's erasures do so too, if it has the same store.
    public func erase(_ installation: InstallationIdentity) async throws {
        try await store.eraseAuditEvents(provedBy: installation.thumbprint)
    }
}
