extension DeviceVerifier {
    /// Ends a decision to review or block, and forgets the report that the phone was being compared with. The reports
    /// that the hold voided stay void. Without an exemption, the same finding holds the phone again.
    public func clearHold(on installation: InstallationIdentity) async throws {
        try await updateStanding(of: installation) { ($0.hold, $0.lastAllowed, $0.inconclusiveScans) = (nil, nil, 0) }
    }

    /// Keeps one finding from counting against one installation until `end`. A time that has passed ends the
    /// exemption. It does not clear a hold.
    ///
    /// - Throws: `ConfigurationError` for a code that this version does not raise.
    public func exempt(_ installation: InstallationIdentity, from code: ScanFinding.Code, until end: Timestamp)
        async throws
    {
        try code.requireKnown()
        try await updateStanding(of: installation) { standing in
            standing.exemptions.removeAll { $0.code == code }
            standing.exemptions.append(FindingExemption(code: code, endsAt: end))
        }
    }

    func standing(of installation: InstallationIdentity) async throws -> StandingRecord? {
        try await stores.standings.standing(of: installation.thumbprint)?.current(at: now)
    }

    /// Refuses a report that was stored before the installation's latest hold.
    func requireNotVoided(_ report: ReportRecord) async throws {
        guard scanPolicy.placesHolds, let standing = try await standing(of: report.origin.installation) else { return }
        try standing.hold.map { try $0.decision.requireApproving(report: $0.report) }
        guard standing.holdsPlaced == report.holdsPlaced else { throw Refusal(.reportVoided, "report \(report.id)") }
    }

    @discardableResult
    package func updateStanding<Value>(
        of installation: InstallationIdentity, _ step: (inout StandingRecord) -> Value
    ) async throws -> Value {
        let retention = settings.reportRetentionSeconds
        return try await retryingLostWrites(of: "an installation's standing") {
            let held = try await standing(of: installation)
            var next = held ?? StandingRecord(installation: installation.thumbprint, keepUntil: now)
            let value = step(&next)
            // Most scans change nothing, and then write only to keep the record from being swept.
            if next == held, next.keepUntil > now.adding(seconds: retention / 10 * 9) { return value }

            let ends = next.exemptions.map(\.endsAt) + [next.hold?.endsAt, next.lastAllowed?.endsAt].compactMap { $0 }
            next.keepUntil = ends.reduce(now.adding(seconds: retention), max)
            next.version &+= 1
            return try await stores.standings.replaceStanding(next, ifAtVersion: held?.version ?? 0) ? value : nil
        }
    }
}
