extension SampleRecords {
    func auditEvent() throws -> LockoutAuditRecord {
        try LockoutAuditRecord(
            receivedAt: Self.time, keepUntil: Self.time.adding(seconds: 60), reason: .frida, appVersion: Self.oddText,
            buildNumber: "0042", environment: .testFlight, claimedAt: Self.time.adding(seconds: -1),
            keyedHint: digest("audit hint"), provedBy: identity().thumbprint, account: account)
    }

    func unsignedAuditEvent() throws -> LockoutAuditRecord {
        var event = try auditEvent()
        event.reason = .detectorError
        event.provedBy = nil
        event.account = nil
        return event
    }

    package func populateAudit(_ store: any LockoutAuditStore) async throws {
        try await store.insert(auditEvent())
        try await store.insert(unsignedAuditEvent())
    }

    /// Throws unless the store holds what ``populateAudit(_:)`` put there.
    package func verifyAudit(_ store: any LockoutAuditStore) async throws {
        let proved = try auditEvent()
        let unsigned = try unsignedAuditEvent()
        try require(
            await store.auditEvents(withHint: proved.keyedHint, keptAfter: Self.time, limit: 9), [unsigned, proved],
            "the read by hint")
        try require(
            await store.auditEvents(provedBy: identity().thumbprint, keptAfter: Self.time, limit: 9), [proved],
            "the read by installation")
    }
}
