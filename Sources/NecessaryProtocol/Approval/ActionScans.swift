/// Finds the report that a request names, and checks it against the installation's standing.
struct ActionScans: Sendable {
    /// A report that approves its request, and is yet to be spent.
    struct Scan {
        let report: ReportRecord
        /// The report's findings, without those that do not count for this installation.
        let findings: [ScanFinding.Code]
        let needsBiometric: Bool
    }

    let store: any ScanStore
    let standings: Standings
    let policy: ScanPolicy
    let clock: any WallClock

    /// Returns `nil` if the request names no report. One that does not approve it is refused.
    func scan(of request: ProvedRequest, knowing known: KnownRecords) async throws -> Scan? {
        let proof = request.caller.proof
        guard let id = try CheckedScan.reportID(namedBy: proof) else {
            // A held phone must not get to an alternative by leaving its report out.
            if policy.placesHolds {
                try await standings.current(of: request.installation, knowing: known)?.requireNoHold()
            }
            return nil
        }
        guard let report = try await known.report(id, else: store) else { throw Refusal(.reportUnknown, "\(id)") }
        _ = try CheckedScan(verifying: report, approves: proof, at: clock.now)

        let standing = policy.isStandard ? try await standings.current(of: request.installation, knowing: known) : nil
        if policy.placesHolds, let standing {
            try standing.requireNoHold()
            guard standing.holdsPlaced == report.holdsPlaced else { throw Refusal(.reportVoided, "report \(id)") }
        }
        let findings = report.findings.map(\.code)
        return Scan(
            report: report, findings: counting(findings, under: standing),
            needsBiometric: needsBiometric(after: findings, under: standing))
    }

    /// Whether a second factor must be biometric, for a request with no report. It goes by the phone's recent scans
    /// alone.
    func needsBiometric(for request: ProvedRequest, knowing known: KnownRecords) async throws -> Bool {
        guard policy.isStandard else { return false }
        return needsBiometric(after: [], under: try await standings.current(of: request.installation, knowing: known))
    }

    /// Adds to `query` what checking the request's scan would read.
    func foresee(readsFor request: ProvedRequest, in query: inout RecordQuery) {
        query.report = try? CheckedScan.reportID(namedBy: request.caller.proof)
        if policy.isStandard { query.standing = request.installation.thumbprint }
    }

    /// Whether a service may be typing. Earlier scans count too, since each resets the counts of taps, and a probe can
    /// be made to fail.
    private func needsBiometric(after findings: [ScanFinding.Code], under standing: StandingRecord?) -> Bool {
        let recent = standing?.lastAllowed?.profile.freshFindings(at: clock.now) ?? []
        return counting(findings + recent, under: standing).contains(where: policy.needsBiometric)
    }

    private func counting(_ findings: [ScanFinding.Code], under standing: StandingRecord?) -> [ScanFinding.Code] {
        let exempt = policy.modes.observed.union(standing?.exemptions.map(\.code) ?? [])
        return findings.filter { !exempt.contains($0) }
    }
}

extension StandingRecord {
    fileprivate func requireNoHold() throws(Refusal) {
        if let hold { try hold.decision.requireApproving(report: hold.report) }
    }
}
