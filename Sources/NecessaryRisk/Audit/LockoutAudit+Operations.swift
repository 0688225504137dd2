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
        guard let hint = try await verifier.keyedHint(of: installation) else { return [] }
        return try await store.auditEvents(withHint: hint, keptAfter: now, limit: limit)
    }

    /// Up to 100 installations that claim to be on the phone which the event names. Never act on this alone.
    public func installations(suggestedBy event: LockoutAuditRecord) async throws -> [InstallationIdentity] {
        try await verifier.provedInstallations(withHint: event.keyedHint, limit: 100)
    }

    /// Forgets the events that this installation signed. `DeviceVerifier.erase(account:)` does so for an account.
    public func erase(_ installation: InstallationIdentity) async throws {
        try await store.eraseAuditEvents(provedBy: installation.thumbprint)
    }
}
