/// Issues scan challenges, and checks the reports that answer them.
struct ScanKeeper: Sendable {
    let store: any ScanStore
    let combining: (any CombiningStore)?
    let installations: any InstallationStore
    let decider: ReportDecider
    let limits: VerifierLimits
    let lowestCollectorVersions: [PhonePlatform: Int]
    let challengeRetentionSeconds: Int
    let reportRetentionSeconds: Int
    let unlinkedReportRetentionSeconds: Int
    let clock: any WallClock
    let random: any RandomSource
    let watch: CheckWatch

    func challenge(for caller: ProvedCaller, approving operation: RequestDescription?) async throws -> ScanChallenge {
        try await watch.checking(CheckEvent(.scanChallenge, at: clock.now, by: caller)) { event in
            let challenge = try ScanChallenge(
                for: caller.proof, approving: operation, probes: decider.policy.probes, at: clock.now, random: random)
            var record = challenge.recordToInsert
            record.keepUntil = record.issuedAt.adding(seconds: challengeRetentionSeconds)
            _ = try await limits.count(
                .scans, by: .installation(caller.installation), in: event, then: .challenge(record, in: store))
            return challenge
        }
    }

    func accept(_ report: SignedReport, from caller: ProvedCaller) async throws -> ScanResult {
        try await watch.checking(CheckEvent(.report, at: clock.now, by: caller)) { event in
            let unverified = try UnverifiedReport(reading: report, sentWith: caller.proof)
            var query = RecordQuery()
            query.challenge = unverified.challengeID
            query.standing = decider.policy.isStandard ? caller.installation.thumbprint : nil
            let known = try await combining?.records(for: query) ?? KnownRecords()

            guard let challenge = try await known.challenge(unverified.challengeID, else: store) else {
                throw Refusal(.scanChallengeUnknown, "\(unverified.challengeID)")
            }
            let now = clock.now
            let checked = try CheckedReport(
                verifying: unverified, answering: challenge, sentWith: caller.proof,
                lowestCollectorVersion: lowestCollectorVersions[caller.platform] ?? 0, at: now)
            let pending = PendingReport(
                id: try ReportID(random: random), checked: checked, judged: checked.judge(),
                retentionSeconds: try await retentionSeconds(ofReportFrom: challenge.origin))

            let (evidence, verdict) = try await decider.decide(on: pending, knowing: known)
            event.decision = (verdict.observedDecision ?? verdict.decision).rawValue
            event.findings = verdict.findings.map(\.code.rawValue)
            event.stoppedBy = verdict.stoppedBy.map(\.rawValue)
            event.wouldBeStoppedBy = verdict.wouldBeStoppedBy.map(\.rawValue)
            event.isEnforced = verdict.observedDecision == nil
            return ScanResult(evidence: evidence, decision: verdict.decision, findings: verdict.findings)
        }
    }

    /// How long to keep a report. It is less for an installation that no account uses: anyone can make those, so a
    /// bound on each one's reports is not enough.
    private func retentionSeconds(ofReportFrom origin: ScanOrigin) async throws -> Int {
        guard origin.account == nil, unlinkedReportRetentionSeconds < reportRetentionSeconds,
            try await installations.links(to: origin.installation).isEmpty
        else { return reportRetentionSeconds }
        return unlinkedReportRetentionSeconds
    }
}
