/// What the rules and an action's reviews make of some evidence. It is pure.
struct Ruling {
    enum Answer {
        case byRules(RiskResponse)
        /// The action's hold is waiting.
        case standing(RiskDecision)
        case released(DecisionID)
        case rejected
    }

    let results: [RuleResult]
    /// The answer if everything is enforced.
    let intended: Answer
    /// The answer under the enforcement that was asked for.
    let binding: Answer
    /// Whether the answer is acted on. If not, ``response`` is only what would have been answered.
    let isEnforced: Bool
    /// The results of the rules that the binding answer was made from.
    private let counted: [RuleResult]

    init(_ rules: [RiskRule], on evidence: RiskEvidence, enforcing enforcement: Enforcement, after reviews: Reviews) {
        results = rules.map { $0.result(for: evidence) }
        intended = Answer(results, isPhoneTrusted: evidence.exact.isPhoneTrusted, after: reviews)
        switch enforcement {
        case .everything:
            counted = results
            binding = intended
        case .exceptions:
            let names = Set(rules.filter(\.holdsInEveryMode).map(\.name))
            // A rejection is an operator's word. Any other hold binds only if one of these rules placed it.
            let isPlacedByOne = reviews.hold?.results.contains {
                names.contains($0.name) && $0.fires && $0.response == .hold
            }
            var reviews = reviews
            if isPlacedByOne != true { reviews.hold = nil }
            counted = results.filter { names.contains($0.name) }
            binding = Answer(counted, isPhoneTrusted: evidence.exact.isPhoneTrusted, after: reviews)
        case .nothing:
            counted = []
            binding = .byRules(.allow)
        }
        isEnforced = enforcement.isEverything || binding.response != .allow
    }

    /// Whether the action may go ahead, if need be with a second factor.
    var letsPass: Bool { binding.response <= .secondFactor }

    /// The answer that is stored, and told to the observer.
    var response: RiskResponse { isEnforced ? binding.response : intended.response }

    /// The rules that stopped or challenged the action.
    var stoppedBy: [String] { objecting(among: counted.filter(\.isEnforced)) }

    /// The rules that would have stopped or challenged the action, had they been enforced.
    var wouldBeStoppedBy: [String] { objecting(among: results).filter { !stoppedBy.contains($0) } }

    /// The names of the rules that object. None does to an action that a reviewer has released.
    private func objecting(among results: [RuleResult]) -> [String] {
        if case .released = binding { return [] }
        return results.filter { $0.isAboveLimit && $0.response > .allow }.map(\.name)
    }
}

extension Ruling.Answer {
    fileprivate init(_ results: [RuleResult], isPhoneTrusted: Bool, after reviews: Reviews) {
        let ofRules = results.filter(\.fires).map(\.response).max() ?? .allow
        let strictest = reviews.isFrozen ? .block : ofRules
        if strictest != .block, reviews.isRejected {
            self = .rejected
        } else if strictest != .block, let hold = reviews.hold {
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
        case .rejected: .block
        }
    }

    func verdict(of id: DecisionID) -> Decision.Verdict {
        func refusing(_ reason: RefusalReason) -> Decision.Verdict { .refuse(Refusal(reason, by: id)) }
        if case .rejected = self { return refusing(.riskRejected) }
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
    var fires: Bool { isEnforced && isAboveLimit }
}
