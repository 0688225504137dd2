/// A report that is checked and judged, and whose challenge is yet to be used up.
struct PendingReport: Sendable {
    let id: ReportID
    let checked: CheckedReport
    let judged: JudgedReport
    let retentionSeconds: Int

    /// What the policy is shown.
    ///
    /// - Throws: A `Refusal` for a report that the contract refused.
    func evidence() throws(Refusal) -> ScanEvidence {
        let origin = checked.challenge.origin
        return try ScanEvidence(
            reportID: id, installation: origin.installation, account: origin.account,
            isForAction: origin.operationDigest != nil, plan: checked.challenge.plan, judged: judged,
            time: checked.receivedAt)
    }

    func record(with verdict: ScanVerdict) -> ReportRecord {
        var record = checked.record(
            id: id, judged: judged, decision: verdict.decision, retentionSeconds: retentionSeconds)
        record.observedDecision = verdict.observedDecision
        record.findings = verdict.findings
        record.holdsPlaced = verdict.holdsPlaced
        return record
    }

    /// The record of a report that is refused. Its hash is kept, for the support call that may follow.
    var recordOfRefusal: ReportRecord { record(with: ScanVerdict(decision: .scanAgain)) }
}

/// Has the policy decide on a report, and stores the outcome. Of copies that are sent together, one gets a decision.
struct ReportDecider: Sendable {
    let store: any ScanStore
    let standings: Standings
    let combining: (any CombiningStore)?
    let policy: ScanPolicy

    func decide(on report: PendingReport, knowing known: KnownRecords) async throws -> (ScanEvidence, ScanVerdict) {
        let scan: ScanEvidence
        do {
            scan = try report.evidence()
        } catch {
            _ = try await file(ReportFiling(report.recordOfRefusal, using: report.checked.challengeToSpend))
            throw error
        }
        switch policy.kind {
        case .custom(let decide):
            return (scan, try await verdict(on: report) { try await decide(scan) })
        case .standard(let releases, let rules):
            let standard = StandardPolicy(
                releases: releases.records, rules: rules, modes: policy.modes,
                retentionSeconds: standings.retentionSeconds)
            let verdict = try await verdict(on: report, of: scan.installation, knowing: known) {
                standard.decide(on: scan, standing: &$0)
            }
            return (scan, verdict)
        }
    }

    /// Asks a host's policy. A host's policy may have effects, so the challenge is used up before it runs.
    private func verdict(on report: PendingReport, by decide: () async throws -> ScanDecision) async throws
        -> ScanVerdict
    {
        guard try await store.useScanChallenge(report.checked.challengeToSpend) else {
            throw Refusal(.scanChallengeUsed)
        }
        let verdict: ScanVerdict
        do {
            verdict = ScanVerdict(decision: try await decide())
        } catch let refusal as Refusal {
            try await store.insert(report.recordOfRefusal)
            throw refusal
        }
        try await store.insert(report.record(with: verdict))
        return verdict
    }

    /// Asks the standard policy. The standard policy is a pure step, so it runs first, and all that follows from it is
    /// written together.
    private func verdict(
        on report: PendingReport, of installation: InstallationIdentity, knowing known: KnownRecords,
        by step: @escaping @Sendable (inout StandingRecord) -> ScanVerdict
    ) async throws -> ScanVerdict {
        let held = try await standings.current(of: installation, knowing: known)
        let (first, change) = standings.trying(step, from: held, of: installation)
        let filing = ReportFiling(report.record(with: first), using: report.checked.challengeToSpend, changing: change)
        @Sendable func finish() async throws -> ScanVerdict {
            if try await file(filing) { return first }
            let verdict = try await standings.update(of: installation, step)
            try await store.insert(report.record(with: verdict))
            return verdict
        }
        // A change to the standing is stored even if the caller hangs up, since that must not keep a hold from being
        // placed.
        return change == nil ? try await finish() : try await despiteCancellation(finish)
    }

    /// Returns false if the challenge is now used up, but another change to the standing came first.
    private func file(_ filing: ReportFiling) async throws -> Bool {
        let outcome =
            if let combining {
                try await combining.file(filing)
            } else {
                try await filing.perform(in: store, standings.store)
            }
        guard outcome != .challengeWasUsed else { throw Refusal(.scanChallengeUsed) }
        return outcome == .filed
    }
}
