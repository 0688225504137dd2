extension RefusalReason {
    public static let noAlternativeMet: Self = Self(
        "APPROVAL-1", .needsApproval, "none of the alternative requirements is met")
    public static let secondStageTooLate: Self = Self(
        "APPROVAL-2", .proofNotAccepted, "too much time has passed since the proof was checked")
}

/// Weighs one request against its requirements. Each proof is checked at most once, when it is first called for.
struct RequirementCheck {
    private let request: ProvedRequest
    private let event: CheckEvent
    private var approvals: Approvals = Approvals()

    init(_ request: ProvedRequest, in event: CheckEvent) {
        self.request = request
        self.event = event
    }

    private var verifier: DeviceVerifier { request.verifier.value }

    /// The report among the approvals is yet to be spent.
    mutating func approvals(meeting requirements: Requirements) async throws -> Approvals {
        for requirement in requirements {
            if let unmet = try await shortfall(of: requirement) { throw unmet }
        }
        return approvals
    }

    /// Why the requirement is not met, which an alternative may make good. A proof that is bad is thrown instead.
    private mutating func shortfall(of requirement: Requirement) async throws -> Refusal? {
        switch requirement.kind {
        case .scan(let secondFactor):
            guard let report = try await report() else { return Refusal(.reportNotNamed) }
            guard report.decision == .secondFactor, let unmet = try await shortfall(of: secondFactor) else {
                return nil
            }
            throw Refusal(.reportNeedsSecondFactor, unmet.detail ?? unmet.reason.description)
        case .appPIN:
            return try await hasPIN() ? nil : Refusal(.pinProofMissing)
        case .stepUp(let factors, let traits):
            guard let stepUp = try await stepUp() else { return Refusal(.stepUpMissing) }
            return stepUp.shortfall(of: factors, traits)
        case .deferred(let decide):
            let further: Requirements
            do {
                further = try await decide(request, approvals)
            } catch let refusal as Refusal {
                return refusal
            }
            for requirement in further {
                if let unmet = try await shortfall(of: requirement) { return unmet }
            }
            return nil
        case .anyOf(let alternatives):
            var shortfalls: [Refusal] = []
            for alternative in alternatives {
                if let unmet = try await shortfall(of: alternative) { shortfalls.append(unmet) }
            }
            guard shortfalls.count == alternatives.count else { return nil }
            return Refusal(.noAlternativeMet, shortfalls.map(\.reason.description).joined(separator: "; "))
        }
    }

    private mutating func report() async throws -> ReportRecord? {
        if let report = approvals.report { return report }
        let evidence = request.caller.evidence
        guard let header = try evidence.request.singleHeader("X-Integrity-Report") else { return nil }
        guard let id = ReportID(header) else { throw Refusal(.reportUnknown, "the header is not a UUID") }
        guard let report = try await verifier.stores.scans.report(id) else { throw Refusal(.reportUnknown, "\(id)") }
        try report.requireApproves(
            evidence.received.description, sessionDigest: evidence.session.digest(), now: verifier.now)
        try await verifier.requireNotVoided(report)
        approvals.report = report
        return report
    }

    private mutating func stepUp() async throws -> StepUpApproval? {
        if approvals.stepUp == nil { approvals.stepUp = try await verifier.stepUp(of: request, in: event) }
        return approvals.stepUp
    }

    private mutating func hasPIN() async throws -> Bool {
        if !approvals.hasPIN { approvals.hasPIN = try await verifier.hasPINProof(request) }
        return approvals.hasPIN
    }
}

extension StepUpApproval {
    fileprivate func shortfall(of factors: StepUpFactors, _ traits: StepUpKeyTraits) -> Refusal? {
        if !factors.accepted.contains(unlock.factor) {
            Refusal(.stepUpFactorNotAccepted, "it is \(unlock.factor)")
        } else if traits.contains(.perUse), !unlock.isPerUse {
            Refusal(.stepUpKeyWindowed, "one unlock lasts \(unlock.windowSeconds) s")
        } else if traits.contains(.reenrolled), !isReenrolled {
            Refusal(.stepUpKeyNotReenrolled)
        } else {
            nil
        }
    }
}
