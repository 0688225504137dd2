extension DeviceVerifier {
    /// Starts a scan. With an `operation`, its report can approve that one request under this account session.
    public func scanChallenge(
        for caller: ProvedCaller, approving operation: RequestDescription?
    ) async throws -> ScanChallenge {
        try await checking(event(.scanChallenge, by: caller)) { event in
            guard operation == nil || caller.accountSession != nil else { throw Refusal(.operationWithoutAccount) }
            try await count(.scans, by: .installation(caller.installation), in: event)

            let (now, random) = (now, settings.random)
            let (id, nonce) = (try ChallengeID(random: random), try random.bytes32())
            let sessionDigest = try caller.evidence.session.digest()
            let record = ScanChallengeRecord(
                id: id,
                origin: ScanOrigin(
                    installation: caller.installation, account: caller.accountSession?.account,
                    sessionDigest: sessionDigest, operationDigest: try operation?.digest(with: sessionDigest)),
                nonceSHA256: try Bytes32(sha256Of: nonce.bytes),
                plan: scanPolicy.probes.plan(
                    for: caller.platform, isForAction: operation != nil, coins: try random.bytes32()),
                issuedAt: now, keepUntil: now.adding(seconds: settings.nonceRetentionSeconds), isUsed: false)
            try await stores.scans.insert(record)
            return ScanChallenge(
                id: record.id, platform: caller.platform, plan: record.plan,
                expiresAt: now.adding(seconds: Windows.scanChallenge), nonce: Redacted(nonce))
        }
    }

    /// Checks a report, judges it, asks the scan policy and stores the outcome.
    public func acceptReport(_ report: SignedReport, from caller: ProvedCaller) async throws -> ScanResult {
        try await checking(event(.report, by: caller)) { event in
            let unverified = try UnverifiedReport(report, from: caller.installation.id)
            guard let challenge = try await stores.scans.scanChallenge(unverified.challengeID) else {
                throw Refusal(.scanChallengeUnknown, "\(unverified.challengeID)")
            }
            let lowestCollector = max(
                settings.lowestCollectorVersions[caller.platform] ?? 0,
                ReportContract.lowestCollector(on: caller.platform))
            let now = now
            let signed = try unverified.verified(
                against: challenge, from: caller.evidence.held.record, sessionDigest: caller.evidence.session.digest(),
                lowestCollector: lowestCollector, now: now)
            // Before the policy, so that copies sent together get one decision between them.
            guard try await stores.scans.useScanChallenge(challenge.id) else { throw Refusal(.scanChallengeUsed) }
            return try await decide(on: signed, answering: challenge, at: now, in: &event)
        }
    }

    private func decide(
        on signed: SignedClaims, answering challenge: ScanChallengeRecord, at now: Timestamp, in event: inout CheckEvent
    ) async throws -> ScanResult {
        let id = try ReportID(random: settings.random)
        let judged = JudgedReport(signed.claims.json, plan: challenge.plan)
        let origin = challenge.origin

        func store(_ verdict: ScanVerdict) async throws {
            var record = ReportRecord(
                id: id, origin: origin, payloadSHA256: signed.sha256, plan: challenge.plan,
                judgement: judged.judgement, decision: verdict.decision,
                measurements: judged.report.map(signed.bytes(keeping:)), receivedAt: now,
                approvesUntil: now.adding(seconds: Windows.reportApproval),
                keepUntil: now.adding(seconds: settings.reportRetentionSeconds), spentAt: nil)
            record.observedDecision = verdict.observedDecision
            record.findings = verdict.findings
            record.holdsPlaced = verdict.holdsPlaced
            try await stores.scans.insert(record)
        }

        let evidence: ScanEvidence
        let verdict: ScanVerdict
        do {
            guard let report = judged.report else {
                let causes = judged.findings.prefix(3).map(\.description)
                throw Refusal(.reportBreaksContract, causes.joined(separator: "; "))
            }
            evidence = ScanEvidence(
                reportID: id, installation: origin.installation, account: origin.account,
                isForAction: origin.operationDigest != nil, plan: challenge.plan, judged: judged, report: report,
                time: now)
            verdict = try await self.verdict(on: evidence)
        } catch let refusal as Refusal {
            // Its hash is kept, for the support call that may follow.
            try await store(ScanVerdict(decision: .scanAgain))
            throw refusal
        }
        try await store(verdict)
        event.decision = (verdict.observedDecision ?? verdict.decision).rawValue
        event.findings = verdict.findings.map(\.code.rawValue)
        event.isEnforced = verdict.observedDecision == nil
        return ScanResult(evidence: evidence, decision: verdict.decision, findings: verdict.findings)
    }

    private func verdict(on scan: ScanEvidence) async throws -> ScanVerdict {
        switch scanPolicy.kind {
        case .custom(let decide):
            return ScanVerdict(decision: try await decide(scan))
        case .standard(let releases, let rules):
            let policy = StandardPolicy(
                releases: releases.records, rules: rules, retentionSeconds: settings.reportRetentionSeconds)
            // Hanging up must not keep a hold from being placed.
            return try await despiteCancellation {
                try await self.updateStanding(of: scan.installation) { policy.decide(on: scan, standing: &$0) }
            }
        }
    }
}

extension SignedClaims {
    /// The signed bytes themselves, unless a personal probe was dropped from them.
    fileprivate func bytes(keeping report: ScanReport) -> [UInt8] {
        let (sent, kept) = (claims.json["probe_results"]?.object, report.json["probe_results"]?.object)
        return sent?.members.count == kept?.members.count ? bytes : report.json.serialized()
    }
}
