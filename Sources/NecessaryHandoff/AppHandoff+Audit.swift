extension AppHandoff {
    /// Returns the account's latest audit records, the newest first.
    public func audit(of account: AccountID, limit: Int = 100) async throws -> [HandoffAuditRecord] {
        try await store.handoffAudit(of: account, limit: limit)
    }

    func auditRecord(
        _ action: HandoffAuditRecord.Action, of account: AccountID, _ platform: PhonePlatform, _ appVersion: String
    ) -> HandoffAuditRecord {
        let now = now
        return HandoffAuditRecord(
            action, time: now, keepUntil: now.adding(seconds: settings.auditRetentionSeconds), account: account,
            platform: platform, appVersion: appVersion)
    }

    func auditRecord(_ action: HandoffAuditRecord.Action, of handoff: HandoffRecord) -> HandoffAuditRecord {
        var record = auditRecord(action, of: handoff.account, handoff.platform, handoff.appVersion)
        record.handoff = handoff.id
        return record
    }

    /// Stores an audit record for each sign-in. It does so even if the caller hangs up, so that no step stays off the
    /// record.
    func record(_ action: HandoffAuditRecord.Action, of handoffs: [HandoffRecord]) async throws {
        let records = handoffs.map { auditRecord(action, of: $0) }
        try await despiteCancellation { try await self.store.appendHandoffAudit(records) }
    }

    /// Stores an audit record of a refusal, which stands even if this fails. Anyone with a used code can cause refusals
    /// at will, so only so many are stored for an account. The observer hears of them all.
    func record(_ refusal: Refusal, as record: HandoffAuditRecord, in event: CheckEvent) async {
        var record = record
        record.rule = refusal.reason.id
        record.reference = refusal.reference
        let share = RateLimiter.Rule("handoff_audited_refusals", RateLimit(100, perSeconds: 3600), else: refusal.reason)
        do {
            try await despiteCancellation { [record] in
                try await self.limiter.count(share, by: .account(record.account), in: event)
                try await self.store.appendHandoffAudit([record])
            }
        } catch {
            if !(error is Refusal) { _ = watch.reporting(error, in: event) }
        }
    }
}
