/// What a policy made of one report.
struct ScanVerdict {
    var decision: ScanDecision
    var observedDecision: ScanDecision?
    var findings: [ScanFinding] = []
    var holdsPlaced: Int64 = 0
    /// The findings that counted against the phone.
    var stoppedBy: [ScanFinding.Code] = []
    /// The findings that would have counted against the phone, had they been enforced.
    var wouldBeStoppedBy: [ScanFinding.Code] = []
}

/// The standard policy, as a pure step from one standing of an installation to the next.
struct StandardPolicy {
    let releases: ReleaseRecords
    let rules: ScanRules
    let modes: FindingModes
    let retentionSeconds: Int

    func decide(on scan: ScanEvidence, standing: inout StandingRecord) -> ScanVerdict {
        let exempt = Set(standing.exemptions.map(\.code))
        let lastAllowed = standing.lastAllowed?.profile
        let assessment = ScanAssessment(scan.judged, releases: releases, lastAllowed: lastAllowed) { code in
            let isSetAside = exempt.contains(code) || modes.observed.contains(code) || rules.responses[code] == .allow
            return isSetAside ? nil : rules.response(to: code)
        }
        let intended = counting(
            rules.decision(on: assessment, isForAction: scan.isForAction, exempting: exempt.union(modes.observed)),
            in: &standing)

        var decision = intended
        if !modes.enforces(rules) {
            // Scanning again must not get around a finding that is enforced.
            let enforced = modes.enforced.union(assessment.doubted.filter(modes.enforced.contains).map(\.whenGone))
            let codes = assessment.findings.map(\.code).filter { enforced.contains($0) && !exempt.contains($0) }
            decision = rules.decision(onFindings: codes, isForAction: scan.isForAction)
        }
        if modes.enforces(rules) || !modes.enforced.isEmpty { decision = holding(decision, on: scan, in: &standing) }
        if let profile = assessment.profile {
            remember(profile, isAllowed: max(intended, decision) == .allow, at: scan.time, in: &standing)
        }

        var verdict = ScanVerdict(decision: decision, findings: assessment.findings, holdsPlaced: standing.holdsPlaced)
        if !modes.enforces(rules) {
            verdict.observedDecision = max(intended, decision)
        } else if assessment.findings.contains(where: { modes.observed.contains($0.code) }) {
            let withAll = rules.decision(on: assessment, isForAction: scan.isForAction, exempting: exempt)
            verdict.observedDecision = withAll > decision ? withAll : nil
        }
        noteCauses(among: assessment.findings.map(\.code).filter { !exempt.contains($0) }, in: &verdict)
        return verdict
    }

    private func noteCauses(among codes: [ScanFinding.Code], in verdict: inout ScanVerdict) {
        let counted = rules.stopping(among: codes.filter { modes.enforces($0, under: rules) })
        verdict.stoppedBy = counted
        verdict.wouldBeStoppedBy = rules.stopping(among: codes).filter { !counted.contains($0) }
    }

    /// Counts the answers of "scan again" in a row. A phone that keeps being told to scan again is asked for a second
    /// factor instead.
    private func counting(_ decision: ScanDecision, in standing: inout StandingRecord) -> ScanDecision {
        guard decision == .scanAgain else {
            standing.inconclusiveScans = 0
            return decision
        }
        guard standing.inconclusiveScans < rules.scansBeforeSecondFactor else { return .secondFactor }
        standing.inconclusiveScans += 1
        return decision
    }

    /// Places a hold if the decision calls for one. A decision to review or block stays on the installation, and
    /// answers its later scans too.
    private func holding(
        _ decision: ScanDecision, on scan: ScanEvidence, in standing: inout StandingRecord
    ) -> ScanDecision {
        let least = standing.hold?.decision ?? .review
        if decision >= .review, decision >= least {
            let seconds = decision == .block ? rules.blockSeconds : rules.reviewSeconds
            standing.place(
                ScanHold(decision: decision, report: scan.reportID, endsAt: scan.time.adding(seconds: seconds)))
        }
        return standing.hold?.decision ?? decision
    }

    /// Keeps what the next report is compared with. A report that is not allowed adds only its findings, and prolongs
    /// nothing.
    private func remember(
        _ profile: PhoneProfile, isAllowed: Bool, at time: Timestamp, in standing: inout StandingRecord
    ) {
        let held = standing.lastAllowed
        if isAllowed {
            standing.lastAllowed = baseline(profile, at: time, after: held)
        } else if let joined = profile.addingSightings(to: held?.profile) {
            standing.lastAllowed = ScanBaseline(
                profile: joined, endsAt: held?.endsAt ?? time.adding(seconds: retentionSeconds))
        }
    }

    /// The baseline to keep. One that is the same and still young is left as it is, so that most scans write nothing.
    private func baseline(_ profile: PhoneProfile, at time: Timestamp, after held: ScanBaseline?) -> ScanBaseline {
        if let held, held.profile == profile, held.endsAt > time.adding(seconds: retentionSeconds / 10 * 9) {
            return held
        }
        return ScanBaseline(profile: profile, endsAt: time.adding(seconds: retentionSeconds))
    }
}

extension StandingRecord {
    package mutating func place(_ hold: ScanHold) {
        self.hold = hold
        holdsPlaced &+= 1
    }

    /// The standing without what has expired, whether or not that was swept.
    package func current(at now: Timestamp) -> StandingRecord {
        var current = self
        if let hold, hold.endsAt <= now { current.hold = nil }
        current.exemptions.removeAll { $0.endsAt <= now }
        if let lastAllowed, lastAllowed.endsAt <= now { current.lastAllowed = nil }
        if keepUntil < now { current.inconclusiveScans = 0 }
        return current
    }
}
