// What these calls set is stored, and takes the place of what the code has set. Every server that runs its upkeep has
// it within 15 seconds.
extension OperatorCalls {
    /// Sets a risk rule's limit and mode on all servers. For either, `nil` goes back to what your code sets.
    ///
    /// Each server that runs its upkeep has the change within 15 seconds.
    @discardableResult
    public func setRule(_ name: String, limit: Double?, mode: GateMode?) async throws -> TrailEntry {
        try await setRule(name, limit: limit, mode: mode, writingLimits: \.short)
    }

    package func setRule(
        _ name: String, limit: Double?, mode: GateMode?, writingLimits write: @escaping @Sendable (Double) -> String
    ) async throws -> TrailEntry {
        @Sendable func summary(of rule: String) -> String? {
            gate.policy.rules.first { $0.rule.name == rule }.map { "\($0.mode.name) (limit: \(write($0.rule.limit)))" }
        }
        try await gate.policy.refresh()
        // What was set for a rule that the code no longer has can still be taken back.
        guard summary(of: name) != nil || gate.policy.isStored(rule: name) else {
            throw OperatorError(.notFound, "There is no rule called \(name.quoted).")
        }
        if let limit, !limit.isFinite { throw OperatorError(.invalid, "A limit must be a number.") }
        return try await perform(.setRule, about: AuditTrail.Subject()) { effects in
            let before = summary(of: name) ?? "a setting with no rule"
            try await gate.policy.change(.rule(name)) {
                let setsNothing = limit == nil && mode == nil
                $0.rules[name] = setsNothing ? nil : StoredPolicy.RuleChange(limit: limit, mode: mode)
            }
            effects.append("Changed \(name) from \(before) to \(summary(of: name) ?? "none").")
        }
    }

    /// Sets a scan finding's mode on all servers. `nil` goes back to what your code sets.
    ///
    /// Each server that runs its upkeep has the change within 15 seconds.
    @discardableResult
    public func setFinding(_ code: ScanFinding.Code, mode: GateMode?) async throws -> TrailEntry {
        try requireKnown(code)
        return try await perform(.setFinding, about: AuditTrail.Subject()) { effects in
            try await gate.policy.change(.finding(code)) { $0.findings[code] = mode }
            effects.append("Set \(code) to \(mode?.name ?? "the mode that the code gives it").")
        }
    }

    /// Adds the build that a scan shows to the release records of all servers.
    ///
    /// **Pass only a scan from a reference phone of your own.** Once an app has one build, any other that customers
    /// still run must be recorded too.
    @discardableResult
    public func recordRelease(from report: ReportID) async throws -> TrailEntry {
        let record = try await find(report)
        let subject = AuditTrail.Subject(phones: [record.origin.installation])
        return try await perform(.recordRelease, about: subject) { effects in
            guard let judged = record.judgedReport else {
                throw OperatorError(.conflict, "That scan's measurements were not kept.")
            }
            try await gate.policy.refresh()
            let addition = try gate.policy.addition(from: judged)
            try await gate.policy.change(.release(report)) { $0.releases[report] = addition }
            effects += addition.builds.map { "Recorded \($0.app) \($0.version) on \($0.platform)." }
        }
    }

    /// Takes back what ``recordRelease(from:)`` added for this scan.
    @discardableResult
    public func removeRelease(recordedFrom report: ReportID) async throws -> TrailEntry {
        try await perform(.removeRelease, about: AuditTrail.Subject()) { effects in
            var removed: ReleaseRecords?
            try await gate.policy.change(.release(report)) { policy in
                removed = policy.releases.removeValue(forKey: report)
                if removed == nil { throw OperatorError(.conflict, "No release was recorded from that scan.") }
            }
            effects += (removed?.builds ?? []).map { "Removed a record of \($0.app) \($0.version) on \($0.platform)." }
        }
    }
}
