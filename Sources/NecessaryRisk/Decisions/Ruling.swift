/// What the rules and a request's last hold make of some evidence. It is pure.
struct Ruling {
    enum Answer {
        case byRules(RiskResponse)
        /// The request's hold is waiting, or was rejected.
        case standing(RiskDecision)
        case released(DecisionID)
    }

    let results: [RuleResult]
    /// The answer if everything is enforced.
    let intended: Answer
    /// The answer under the enforcement that was asked for.
    let binding: Answer
    /// False if ``response`` is only what would have been answered.
    let isEnforced: Bool

    init(_ rules: [RiskRule], on evidence: RiskEvidence, enforcing enforcement: Enforcement, after hold: RiskDecision?)
    {
        results = rules.map { $0.result(for: evidence) }
        intended = Answer(results, isPhoneTrusted: evidence.exact.isPhoneTrusted, after: hold)
        switch enforcement {
        case .everything:
            binding = intended
        case .exceptions:
            let names = Set(rules.filter(\.holdsInEveryMode).map(\.name))
            // A rejection is an operator's word. Any other hold binds only if one of these rules placed it.
            let isPlacedByOne = hold?.results.contains { names.contains($0.name) && $0.fires && $0.response == .hold }
            binding = Answer(
                results.filter { names.contains($0.name) }, isPhoneTrusted: evidence.exact.isPhoneTrusted,
                after: isPlacedByOne == true || hold?.record.review == .rejected ? hold : nil)
        case .nothing:
            binding = .byRules(.allow)
        }
        isEnforced = enforcement.isEverything || binding.response != .allow
    }

    /// What is stored, and told to the observer.
    var response: RiskResponse { isEnforced ? binding.response : intended.response }
}

extension Ruling.Answer {
    fileprivate init(_ results: [RuleResult], isPhoneTrusted: Bool, after hold: RiskDecision?) {
        let strictest = results.filter(\.fires).map(\.response).max() ?? .allow
        if strictest != .block, let hold {
            self = hold.record.review == .released ? .released(hold.id) : .standing(hold)
        } else {
            // A phone that is trusted already has nobody to approve it, so it is asked for a second factor.
            self = .byRules(strictest == .trustedPhone && isPhoneTrusted ? .secondFactor : strictest)
        }
    }

    var response: RiskResponse {
        switch self {
        case .byRules(let response): response
        case .standing: .hold
        case .released: .allow
        }
    }

    func verdict(of id: DecisionID) -> Decision.Verdict {
        func refusing(_ reason: RefusalReason) -> Decision.Verdict {
            var refusal = Refusal(reason, "decision \(id)")
            refusal.decisionID = id
            return .refuse(refusal)
        }
        if case .standing(let hold) = self, hold.record.review == .rejected { return refusing(.riskRejected) }
        switch response {
        case .allow: return .allow
        case .secondFactor: return .secondFactor
        case .trustedPhone: return refusing(.riskNeedsTrustedPhone)
        case .hold: return refusing(.riskHeld)
        case .block: return refusing(.riskBlocked)
        }
    }
}

extension RuleResult {
    fileprivate var fires: Bool { isEnforced && isAboveLimit }
}
