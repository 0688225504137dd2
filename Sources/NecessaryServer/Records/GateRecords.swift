extension DeviceGate {
    /// The look-ups that operators make. They check no authorisation, and are not recorded.
    public var records: GateRecords { GateRecords(hiddenGate: Redacted(self)) }
}

/// The look-ups behind a support call, from ``DeviceGate/records``. They throw the store's own errors.
public struct GateRecords: Sendable {
    fileprivate let hiddenGate: Redacted<DeviceGate>

    var gate: DeviceGate { hiddenGate.value }
    var store: any GateStore { gate.store }
    package var now: Timestamp { gate.verifier.settings.clock.now }
    package var hasHook: Bool { gate.trail.settings.hook != nil }

    /// The phone with this ID or thumbprint, if there is one.
    public func phone(_ name: some PhoneName) async throws -> InstallationSummary? {
        guard let record = try await store.installation(named: name) else { return nil }
        return try await gate.verifier.installation(record.identity.id)
    }

    /// The recent refusal with the reference that a customer reads out, or `nil` if none is kept. The reference may be
    /// in either case, and have any spaces or hyphens.
    public func refusal(withReference reference: String) async throws -> RefusalRecord? {
        // The letters o and l are read as 0 and 1, since people mistake them for those digits and no reference has
        // them.
        let digits = reference.lowercased().filter { !$0.isWhitespace && $0 != "-" }
            .replacing("o", with: "0").replacing("l", with: "1")
        guard digits.utf8.count == 16 else { return nil }
        return try await refusals(.reference(digits), limit: 1).first
    }

    /// Since when the account is frozen, or `nil` if it is not. Ask this wherever the gate is not asked, such as on
    /// your web site.
    public func freeze(of account: AccountID) async throws -> Timestamp? {
        try await store.freeze(of: account)
    }

    /// The entries of the audit trail, the latest first.
    ///
    /// - Parameters:
    ///   - account: Only those about this account, even if it has been erased.
    ///   - last: Only those before this one, for the next page.
    ///   - limit: The most to return.
    public func trail(of account: AccountID? = nil, before last: TrailEntryID? = nil, limit: Int = 100) async throws
        -> [TrailEntry]
    {
        let selection = try account.map { TrailSelection.accountDigest(try gate.trail.digest(of: $0)) }
        return try await trail(selection ?? .all, before: last, limit: limit)
    }

    package func trail(_ selection: TrailSelection, before last: TrailEntryID?, limit: Int) async throws -> [TrailEntry]
    {
        try await store.trail(selection, before: last, limit: limit)
    }

    package func refusals(_ selection: RefusalSelection, limit: Int) async throws -> [RefusalRecord] {
        try await gate.backlog.flushRefusals()
        return try await store.refusals(selection, limit: limit).filter { now <= $0.keepUntil }
    }

    package func decision(_ id: DecisionID) async throws -> RiskDecision? {
        try await gate.risk?.decision(id)
    }

    package func decisions(of account: AccountID, before last: DecisionID?, limit: Int) async throws -> [RiskDecision] {
        try await store.decisions(of: account, before: last, limit: limit).map(RiskDecision.init)
    }

    package func confirmations(of account: AccountID, limit: Int) async throws -> [Confirmation] {
        try await store.confirmations(of: account, from: Timestamp(unixSeconds: .min), limit: limit)
            .filter { now <= $0.keepUntil }.map { Confirmation($0, at: now) }
    }

    package func waitingCount(upTo limit: Int) async throws -> Int {
        try await store.waitingCount(upTo: limit)
    }

    package func queue(after last: DecisionID?, limit: Int) async throws -> [RiskDecision] {
        guard let risk = gate.risk else { return [] }
        guard let last else { return try await risk.reviewQueue(limit: limit) }
        return try await risk.reviewQueue(after: last, limit: limit)
    }

    package func heldPhones(after last: (end: Timestamp, key: KeyThumbprint)?, limit: Int) async throws -> [HeldPhone] {
        try await store.heldPhones(at: now, after: last, limit: limit)
    }

    /// A scan that is still kept. Only its findings may be shown without a record of the look.
    package func scan(_ id: ReportID) async throws -> ReportRecord? {
        try await store.report(id).flatMap { now <= $0.keepUntil ? $0 : nil }
    }

    /// The counts of the last so many days, by series.
    package func rollout(days: Int) async throws -> [String: [RolloutDay]] {
        let start = now.startOfDay.adding(seconds: -(days - 1) * 86_400)
        return Dictionary(grouping: try await store.rolloutDays(from: start), by: \.series)
    }

    /// What one rule makes of the latest decisions, of which it reads no more than `limit`.
    package func sample(of rule: RiskRule, limit: Int) async throws -> RuleReport {
        var report = RuleReport([rule], matured: now)
        for decision in try await store.decisions(of: nil, before: nil, limit: limit).map(RiskDecision.init) {
            report.add(decision.evidence, at: decision.record.time, outcome: decision.record.outcome)
        }
        return report
    }
}
