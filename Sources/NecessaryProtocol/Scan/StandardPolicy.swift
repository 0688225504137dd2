/// What a policy made of one report.
struct ScanVerdict {
    var decision: ScanDecision
    var observedDecision: ScanDecision?
    var findings: [ScanFinding] = []
    var holdsPlaced: Int64 = 0
}

/// The standard policy, as a pure step from one standing of an installation to the next.
struct StandardPolicy {
    let releases: ReleaseRecords
    let rules: ScanRules
    let retentionSeconds: Int

    func decide(on scan: ScanEvidence, standing: inout StandingRecord) -> ScanVerdict {
        let assessment = ScanAssessment(scan.judged, releases: releases, lastAllowed: standing.lastAllowed?.profile)
        var decision = rules.decision(
            on: assessment, isForAction: scan.isForAction, exempting: Set(standing.exemptions.map(\.code)))

        if decision != .scanAgain {
            standing.inconclusiveScans = 0
        } else if standing.inconclusiveScans < rules.scansBeforeSecondFactor {
            standing.inconclusiveScans += 1
        } else {
            decision = .secondFactor
        }

        if rules.isEnforced {
            if decision >= .review, decision >= standing.hold?.decision ?? .review {
                let seconds = decision == .block ? rules.blockSeconds : rules.reviewSeconds
                standing.place(
                    ScanHold(decision: decision, report: scan.reportID, endsAt: scan.time.adding(seconds: seconds)))
            }
            decision = standing.hold?.decision ?? decision
        }
        if decision == .allow {
            standing.lastAllowed = assessment.profile.map { baseline($0, at: scan.time, after: standing.lastAllowed) }
        }
        return ScanVerdict(
            decision: rules.isEnforced ? decision : .allow, observedDecision: rules.isEnforced ? nil : decision,
            findings: assessment.findings, holdsPlaced: standing.holdsPlaced)
    }

    /// One that is the same and still young is left as it is, so that most scans write nothing.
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

    /// Without what has expired, whether or not it was swept.
    func current(at now: Timestamp) -> StandingRecord {
        var current = self
        if let hold, hold.endsAt <= now { current.hold = nil }
        current.exemptions.removeAll { $0.endsAt <= now }
        if let lastAllowed, lastAllowed.endsAt <= now { current.lastAllowed = nil }
        if keepUntil < now { current.inconclusiveScans = 0 }
        return current
    }
}
