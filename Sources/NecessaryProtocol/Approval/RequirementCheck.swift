extension RefusalReason {
    /// `APPROVAL-1`: the request meets none of the alternatives of a ``Requirement/anyOf(_:)``.
    public static let noAlternativeMet: Self = Self(
        "APPROVAL-1", .needsApproval, "none of the alternative requirements is met")
    /// `APPROVAL-2`: the second stage came 120 seconds or more after the request proof was checked.
    public static let secondStageTooLate: Self = Self(
        "APPROVAL-2", .proofNotAccepted, "too much time has passed since the proof was checked")
}

/// Weighs one request against its requirements, and spends nothing.
///
/// It goes through them twice. The first pass gathers every proof, and takes each decision to be met. Only if that
/// passes does the second make the decisions, on all the proofs. So it does not matter where a decision is listed.
struct RequirementCheck {
    /// Where in the requirements one stands, and how it is to be weighed there.
    private struct Position {
        var place: RequestFacts.Place = []
        /// Whether a proof that is lacking refuses the request. It is false where that is only observed.
        var needsProofs: Bool
        /// Whether a host's closure may run. It may not after a failure in the same list, since it may count on what is
        /// listed before it.
        var runsClosures: Bool = true
        /// Which factors count, within the second factor that a decision asks of a phone that the account does not
        /// trust.
        var untrustedPhone: Decision.UntrustedPhone?

        subscript(index: Int) -> Position {
            var inner = self
            inner.place.append(index)
            return inner
        }
    }

    /// The state of one pass.
    private struct Pass {
        let enforcement: Enforcement
        let decides: Bool
        /// What the requirements so far have established.
        var approvals: Approvals = Approvals()
        var hasSkippedDecision: Bool = false
        /// Whether a closure waits for the second pass. Closures keep their order, so all later ones then wait too.
        var hasSkippedClosure: Bool = false
        var hasFinalFailure: Bool = false
        /// Whether an untrusted phone sent a factor that shows nothing.
        var hasEmptyFactor: Bool = false
        /// Whether an untrusted phone left out a PIN that it may send.
        var lacksPIN: Bool = false
    }

    var facts: RequestFacts
    private let policy: ScanPolicy
    private var pass: Pass = Pass(enforcement: .everything, decides: false)

    init(_ facts: RequestFacts, policy: ScanPolicy) {
        self.facts = facts
        self.policy = policy
    }

    /// What the last weighing established. Its report is yet to be spent.
    var approvals: Approvals { pass.approvals }

    /// Why the request is refused under this enforcement, or `nil` if it passes.
    mutating func refusal(of requirements: Requirements, enforcing enforcement: Enforcement) async throws -> Refusal? {
        if let refusal = try await run(Pass(enforcement: enforcement, decides: false), over: requirements) {
            return refusal
        }
        guard pass.hasSkippedDecision else { return nil }

        let hadReport = facts.report != nil
        let refusal = try await run(Pass(enforcement: enforcement, decides: true), over: requirements)
        guard refusal == nil, !hadReport, facts.report != nil else { return refusal }
        // The scan was first called for after a decision, which has therefore not seen its findings.
        await facts.withdrawDecisions()
        return try await run(Pass(enforcement: enforcement, decides: true), over: requirements)
    }

    private mutating func run(_ pass: Pass, over requirements: Requirements) async throws -> Refusal? {
        self.pass = pass
        return try await shortfall(ofAll: requirements, at: Position(needsProofs: pass.enforcement.isEverything))?
            .refusal
    }

    private mutating func shortfall(ofAll requirements: Requirements, at position: Position) async throws -> Shortfall?
    {
        var position = position
        var found: Shortfall?
        for (index, requirement) in requirements.enumerated() {
            guard let shortfall = try await shortfall(of: requirement, at: position[index]) else { continue }
            found = found?.followed(by: shortfall) ?? shortfall
            position.runsClosures = false
            pass.hasFinalFailure = pass.hasFinalFailure || shortfall.isFinal
        }
        return found
    }

    /// Why no alternative holds. Every one is weighed, since the failure of any may be final.
    private mutating func shortfall(ofAny alternatives: Requirements, at position: Position) async throws -> Shortfall?
    {
        var unmet: [Refusal] = []
        var final: Shortfall?
        for (index, alternative) in alternatives.enumerated() {
            guard let shortfall = try await shortfall(of: alternative, at: position[index]) else { continue }
            unmet.append(shortfall.refusal)
            guard let part = shortfall.finalPart else { continue }
            final = final?.followed(by: part) ?? part
            pass.hasFinalFailure = true
        }
        if let final { return final }
        guard unmet.count == alternatives.count else { return nil }
        return .unmet(Refusal(.noAlternativeMet, unmet.map(\.reason.description).joined(separator: "; ")))
    }

    private mutating func shortfall(of requirement: Requirement, at position: Position) async throws -> Shortfall? {
        switch requirement.kind {
        case .scan(let secondFactor):
            let shortfall = try await scanShortfall(secondFactor: secondFactor, at: position)
            if case .exceptions(needsScan: true) = pass.enforcement { return shortfall }
            return position.needsProofs ? shortfall : nil
        case .appPIN:
            let shortfall = try await pinShortfall(on: position.untrustedPhone)
            return position.needsProofs ? shortfall : nil
        case .stepUp(let factors, let traits):
            let shortfall = try await stepUpShortfall(factors, traits, on: position.untrustedPhone)
            return position.needsProofs ? shortfall : nil
        case .condition(let condition):
            guard position.needsProofs else { return nil }
            return try await shortfall(after: facts.answer(at: position.place, of: condition), at: position)
        case .anyOf(let alternatives):
            return try await shortfall(ofAny: alternatives, at: position)
        case .secondFactor(let factor):
            return position.needsProofs ? try await shortfall(ofSecondFactor: factor, at: position) : nil
        case .decision(let decider, let secondFactor):
            return try await decisionShortfall(by: decider, secondFactor: secondFactor, at: position)
        case .custom(let check):
            // A custom check waits for any decision that is listed before it, since it must not run if that refuses.
            pass.hasSkippedClosure = pass.hasSkippedClosure || pass.hasSkippedDecision
            guard mayRunClosure(at: position) else { return nil }
            let answer = try await facts.answer(at: position.place) { [approvals] request in
                try await check(request, approvals)
                return []
            }
            return try await shortfall(after: answer, at: position)
        case .deferred(let decide):
            guard mayRunClosure(at: position) else { return nil }
            let answer = try await facts.answer(at: position.place) { [approvals] in try await decide($0, approvals) }
            return try await shortfall(after: answer, at: position)
        }
    }

    private mutating func scanShortfall(secondFactor: Requirement, at position: Position) async throws -> Shortfall? {
        let report: ReportRecord
        switch try await facts.checkedScan() {
        case .failure(let refusal): return .final(refusal)
        case .success(nil): return .unmet(Refusal(.reportNotNamed))
        case .success(let scan?): report = scan.report
        }
        pass.approvals.report = report

        let decision = pass.enforcement.isEverything ? policy.unsuspendedDecision(on: report) : report.decision
        do {
            try decision.requireApproving(report: report.id)
        } catch {
            return .final(error)
        }
        guard decision == .secondFactor, let unmet = try await shortfall(ofSecondFactor: secondFactor, at: position)
        else { return nil }
        let cause = unmet.refusal.detail ?? unmet.refusal.reason.description
        return unmet.finalPart ?? .final(Refusal(.reportNeedsSecondFactor, cause))
    }

    private mutating func pinShortfall(on phone: Decision.UntrustedPhone?) async throws -> Shortfall? {
        switch try await facts.checkedPIN() {
        case .failure(let refusal): return .final(refusal)
        case .success(nil):
            pass.lacksPIN = pass.lacksPIN || phone != nil
            return .unmet(Refusal(.pinProofMissing))
        case .success(let setAt?):
            pass.approvals.hasPIN = true
            return phone?.acceptsPIN(setAt) == false ? emptyFactor(.pinProofMissing) : nil
        }
    }

    private mutating func stepUpShortfall(
        _ factors: StepUpFactors, _ traits: StepUpKeyTraits, on phone: Decision.UntrustedPhone?
    ) async throws -> Shortfall? {
        switch try await facts.checkedStepUp() {
        case .failure(let refusal): return .final(refusal)
        case .success(nil): return .unmet(Refusal(.stepUpMissing))
        case .success(let stepUp?):
            pass.approvals.stepUp = stepUp
            return phone == nil
                ? stepUp.shortfall(of: factors, traits).map(Shortfall.unmet) : emptyFactor(.stepUpMissing)
        }
    }

    private mutating func emptyFactor(_ reason: RefusalReason) -> Shortfall {
        pass.hasEmptyFactor = true
        return .unmet(Refusal(reason))
    }

    private mutating func decisionShortfall(by decider: Decider, secondFactor: Requirement, at position: Position)
        async throws -> Shortfall?
    {
        guard pass.decides else {
            pass.hasSkippedDecision = true
            return nil
        }
        let decision = try await facts.decision(by: decider)
        pass.approvals.decisionID = decision.id
        switch pass.enforcement.isEverything ? decision.verdict : decision.bindingVerdict {
        case .allow: return nil
        case .secondFactor:
            var position = position
            position.untrustedPhone = decision.untrustedPhone
            guard let unmet = try await shortfall(ofSecondFactor: secondFactor, at: position) else { return nil }
            guard let phone = decision.untrustedPhone, pass.hasEmptyFactor, !unmet.isFinal else {
                return unmet.caused(by: decision.id)
            }
            // The refusal says what would help. If it only asked for approval, the app would send the same factor again
            // and again.
            let wouldPINDo = pass.lacksPIN ? try await facts.timeOfPIN().map(phone.acceptsPIN) == true : false
            return Shortfall.final(wouldPINDo ? Refusal(.pinProofMissing) : phone.refusal).caused(by: decision.id)
        case .refuse(let refusal): return .final(refusal)
        }
    }

    /// Weighs a second factor. Whatever asks for one gets it, even where other proofs are only observed.
    private mutating func shortfall(ofSecondFactor factor: Requirement, at position: Position) async throws
        -> Shortfall?
    {
        var inner = position[0]
        inner.needsProofs = true
        let unmet = try await shortfall(of: factor, at: inner)
        guard try await facts.needsBiometric() else { return unmet }

        // The biometric step-up is needed beside the host's factor. If it replaced that, a thief could swap a PIN for
        // their own finger.
        guard let lacking = try await stepUpShortfall(.biometric, [], on: nil)?.refusal else { return unmet }
        let biometric = Shortfall.final(lacking.reason == .stepUpMissing ? Refusal(.reportNeedsBiometric) : lacking)
        return unmet?.finalPart?.followed(by: biometric) ?? biometric
    }

    private func mayRunClosure(at position: Position) -> Bool {
        position.runsClosures && !pass.hasFinalFailure && !pass.hasSkippedClosure
    }

    private mutating func shortfall(after answer: RequestFacts.Answer, at position: Position) async throws -> Shortfall?
    {
        switch answer {
        case .fallsShort(let shortfall): shortfall
        case .needs(let further): try await shortfall(ofAll: further, at: position)
        }
    }
}
