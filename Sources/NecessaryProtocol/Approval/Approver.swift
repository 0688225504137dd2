/// Weighs proved requests against their requirements, and spends what serves once if they pass.
package final class Approver: Sendable {
    /// A request that was let through.
    package struct Weighed: Sendable {
        package let approvals: Approvals
        /// What would have refused it, had everything been enforced.
        package let observedRefusal: Refusal?
    }

    let scans: ActionScans
    let stepUps: StepUpKeeper
    let pins: PINKeeper
    let combining: (any CombiningStore)?
    let clock: any WallClock
    let watch: CheckWatch

    init(
        scans: ActionScans, stepUps: StepUpKeeper, pins: PINKeeper, combining: (any CombiningStore)?,
        clock: any WallClock, watch: CheckWatch
    ) {
        self.scans = scans
        self.stepUps = stepUps
        self.pins = pins
        self.combining = combining
        self.clock = clock
        self.watch = watch
    }

    package func weigh(
        _ request: ProvedRequest, _ requirements: Requirements, enforcing enforcement: Enforcement = .everything,
        spendingIn transaction: (any ReportSpending)? = nil
    ) async throws -> Weighed {
        var start = CheckEvent(.requirements, at: clock.now, by: request.caller)
        start.isEnforced = enforcement.isEverything
        // Most routes ask for the proof alone.
        if requirements.isEmpty {
            return try await watch.checking(start) { _ in Weighed(approvals: Approvals(), observedRefusal: nil) }
        }
        var spending = Spending(reports: scans.store, transaction: transaction)
        var check = RequirementCheck(
            RequestFacts(of: request, for: requirements, by: self, enforcing: enforcement, in: start),
            policy: scans.policy)
        do {
            return try await watch.checking(start) { event in
                try await retryingLostWrites(of: "a reviewer's release") {
                    try await attempt(&check, requirements, enforcing: enforcement, spending: &spending, in: &event)
                }
            }
        } catch {
            await spending.giveBack()
            await check.facts.withdrawDecisions()
            throw error
        }
    }

    /// Reads in one call, if the store can, what the proofs that the request carries will be checked against.
    func readAhead(for request: ProvedRequest, withTrust: Bool) async throws -> KnownRecords {
        guard let combining else { return KnownRecords() }
        var query = RecordQuery()
        scans.foresee(readsFor: request, in: &query)
        try stepUps.foresee(readsFor: request, in: &query)
        pins.foresee(readsFor: request, in: &query)
        if withTrust { query.trust = request.installation.thumbprint }
        return try await combining.records(for: query)
    }

    /// Returns `nil` if another request spent a release first, after which the decisions must be made again.
    private func attempt(
        _ check: inout RequirementCheck, _ requirements: Requirements, enforcing enforcement: Enforcement,
        spending: inout Spending, in event: inout CheckEvent
    ) async throws -> Weighed? {
        var observed = try await check.refusal(of: requirements, enforcing: .everything)
        var binding = enforcement.isEverything ? observed : nil
        if case .exceptions = enforcement {
            binding = try await check.refusal(of: requirements, enforcing: enforcement)
        }
        event.decisionID = check.approvals.decisionID
        if let binding {
            event.isEnforced = true
            throw binding
        }

        let decisions = check.facts.decisions
        guard try await spending.spendReleases(of: decisions) else {
            await check.facts.withdrawDecisions()
            return nil
        }
        var approvals = check.approvals
        if let report = approvals.report, observed == nil || enforcement.needsScan {
            let now = clock.now
            if try await spending.spend(report.id, at: now) {
                approvals.report?.spentAt = now
            } else {
                observed = Refusal(.reportSpent, "report \(report.id)")
                event.isEnforced = enforcement.needsScan
                if let observed, enforcement.needsScan { throw observed }
            }
        }
        try await spending.record(decisions)
        if let observed { event.outcome = .refused(observed) }
        return Weighed(approvals: approvals, observedRefusal: observed)
    }
}

extension Enforcement {
    fileprivate var needsScan: Bool {
        switch self {
        case .everything: true
        case .exceptions(let needsScan): needsScan
        case .nothing: false
        }
    }
}
