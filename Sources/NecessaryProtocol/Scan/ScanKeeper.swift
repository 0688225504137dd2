/// Issues scan challenges, and decides on the reports that answer them.
struct ScanKeeper: Sendable {
    let store: any ScanStore
    let installations: any InstallationStore
    let standings: Standings
    let policy: ScanPolicy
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
            try caller.proof.session.requireMayApprove(operation)
            try await limits.count(.scans, by: .installation(caller.installation), in: event)
            let challenge = try ScanChallenge(
                for: caller.proof, approving: operation, probes: policy.probes, at: clock.now, random: random)
            var record = challenge.recordToInsert
            record.keepUntil = record.issuedAt.adding(seconds: challengeRetentionSeconds)
            try await store.insert(record)
            return challenge
        }
    }

    func accept(_ report: SignedReport, from caller: ProvedCaller) async throws -> ScanResult {
        try await watch.checking(CheckEvent(.report, at: clock.now, by: caller)) { event in
            let unverified = try UnverifiedReport(reading: report, sentWith: caller.proof)
            guard let challenge = try await store.scanChallenge(unverified.challengeID) else {
                throw Refusal(.scanChallengeUnknown, "\(unverified.challengeID)")
            }
            let now = clock.now
            let checked = try CheckedReport(
                verifying: unverified, answering: challenge, sentWith: caller.proof,
                lowestCollectorVersion: lowestCollectorVersions[caller.platform] ?? 0, at: now)
            // The challenge is used up before the policy runs, so that copies sent together get one decision.
            guard try await store.useScanChallenge(checked.challengeToSpend) else { throw Refusal(.scanChallengeUsed) }
            return try await decide(on: checked, answering: challenge, at: now, in: &event)
        }
    }

    private func decide(
        on report: CheckedReport, answering challenge: ScanChallengeRecord, at now: Timestamp,
        in event: inout CheckEvent
    ) async throws -> ScanResult {
        let id = try ReportID(random: random)
        let judged = report.judge()
        let retention = try await retentionSeconds(ofReportFrom: challenge.origin)
        func keep(_ verdict: ScanVerdict) async throws {
            var record = report.record(
                id: id, judged: judged, decision: verdict.decision, retentionSeconds: retention)
            record.observedDecision = verdict.observedDecision
            record.findings = verdict.findings
            record.holdsPlaced = verdict.holdsPlaced
            try await store.insert(record)
        }

        let evidence: ScanEvidence
        let verdict: ScanVerdict
        do {
            evidence = try ScanEvidence(
                reportID: id, installation: challenge.origin.installation, account: challenge.origin.account,
                isForAction: challenge.origin.operationDigest != nil, plan: challenge.plan, judged: judged, time: now)
            verdict = try await self.verdict(on: evidence)
        } catch let refusal as Refusal {
            // Its hash is kept, for the support call that may follow.
            try await keep(ScanVerdict(decision: .scanAgain))
            throw refusal
        }
        try await keep(verdict)
        event.decision = (verdict.observedDecision ?? verdict.decision).rawValue
        event.findings = verdict.findings.map(\.code.rawValue)
        event.stoppedBy = verdict.stoppedBy.map(\.rawValue)
        event.wouldBeStoppedBy = verdict.wouldBeStoppedBy.map(\.rawValue)
        event.isEnforced = verdict.observedDecision == nil
        return ScanResult(evidence: evidence, decision: verdict.decision, findings: verdict.findings)
    }

    /// Anyone can make installations, so a bound on each one's reports is not enough.
    private func retentionSeconds(ofReportFrom origin: ScanOrigin) async throws -> Int {
        guard origin.account == nil, unlinkedReportRetentionSeconds < reportRetentionSeconds,
            try await installations.links(to: origin.installation).isEmpty
        else { return reportRetentionSeconds }
        return unlinkedReportRetentionSeconds
    }

    private func verdict(on scan: ScanEvidence) async throws -> ScanVerdict {
        switch policy.kind {
        case .custom(let decide):
            return ScanVerdict(decision: try await decide(scan))
        case .standard(let releases, let rules):
            let standard = StandardPolicy(
                releases: releases.records, rules: rules, modes: policy.modes, retentionSeconds: reportRetentionSeconds)
            // Hanging up must not keep a hold from being placed.
            return try await despiteCancellation {
                try await standings.update(of: scan.installation) { standard.decide(on: scan, standing: &$0) }
            }
        }
    }
}
