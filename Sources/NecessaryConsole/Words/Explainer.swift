/// Says in sentences why rules stopped an action.
struct Explainer: Sendable {
    private static let signsOfWatching: KeyValuePairs<ScanFinding.Code, String> = [
        .screenCaptured: "while the screen was shared",
        .drivenByService: "while another app was tapping for them",
        .recentlyDriven: "just after another app was tapping for them",
        .remoteControlApp: "with a remote-control app on the phone",
        .sideloadedService: "with a sideloaded app that can control the phone",
        .hiddenService: "with a hidden app that can control the phone",
    ]

    private let words: Words
    private let ownRules: Set<String>

    init(_ visit: Visit) {
        words = visit.words
        ownRules = Set(visit.gate.policy.rules.filter(\.isOwn).map(\.rule.name))
    }

    /// The results that gave the decision its answer. Lesser ones would only bury them.
    static func causes(of decision: RiskDecision) -> [RuleResult] {
        let fired = decision.results.filter { $0.isAboveLimit && $0.isEnforced }
        let strictest = fired.map(\.response).max()
        return fired.filter { $0.response == strictest && $0.response > .allow }
    }

    /// Why the action got its answer, or nothing for one that was simply allowed.
    func why(_ decision: RiskDecision) -> String {
        let causes = Self.causes(of: decision)
        if decision.response == .block, causes.first?.response != .block {
            return decision.wasFrozen ? "The account was frozen." : "A reviewer had rejected this action or its payee."
        }
        if decision.response == .allow { return causes.isEmpty ? "" : "It passed on a reviewer's release." }
        var sentences: [String] = []
        for sentence in causes.map({ sentence(for: $0, in: decision.evidence) }) where !sentences.contains(sentence) {
            sentences.append(sentence)
        }
        return sentences.joined(separator: " ")
    }

    func sentence(for result: RuleResult, in evidence: RiskEvidence) -> String {
        phrase(for: result, in: evidence).startingASentence + "."
    }

    func purpose(of rule: String) -> String {
        standard(rule)?.purpose ?? "A rule of our own"
    }

    /// A measure or a limit with its unit.
    func measure(_ value: Double, of rule: String) -> String {
        switch standard(rule)?.unit {
        case .amount: words.amount(value)
        case .of(let noun): "\(value.short) \(noun)"
        case .flag: value < 1 && value >= 0 ? "always" : value.short
        case nil: value.short
        }
    }

    /// What a limit is typed in.
    func unit(of rule: String) -> String? {
        switch standard(rule)?.unit {
        case .amount: words.settings.currency ?? "the currency's smallest unit"
        case .of(let noun): noun
        case .flag, nil: nil
        }
    }

    /// The limits with which a rule can both fire and stay quiet, or `nil` for one of the host's own.
    func usefulLimits(of rule: String) -> Range<Double>? {
        standard(rule).map { 0..<$0.highestMeasure }
    }

    /// How many of the rule's own measure make one of the unit in which its limit is typed. An amount is typed as it is
    /// shown.
    func scale(of rule: String) -> Double {
        if case .amount = standard(rule)?.unit { Double(words.unitsPerWhole) } else { 1 }
    }

    private func standard(_ rule: String) -> RuleWords? {
        ownRules.contains(rule) ? nil : RuleWords.standard[rule]
    }

    private func phrase(for result: RuleResult, in evidence: RiskEvidence) -> String {
        let value = result.value ?? 0
        if let own = words.settings.explanations[result.name] { return own(value) }
        guard let rule = standard(result.name) else {
            return "the rule \(result.name) measured \(value.short), which is above its limit of \(result.limit.short)"
        }
        switch (result.name, rule.unit) {
        case ("scam", _), ("watched_payout", _): return watchedPayout(evidence.exact)
        case ("takeover", _): return takeover(evidence.exact)
        case ("tampering", _):
            let strong = evidence.exact.findings.filter { $0.weight == .strong }.map {
                $0.rawValue.replacing("_", with: " ")
            }
            return "\(rule.finding): \(strong.joined(separator: ", "))"
        case (_, .amount): return rule.finding.replacing("#", with: words.amount(value))
        default: return rule.finding.replacing("#", with: value.rough)
        }
    }

    /// The phrase for a payout from a watched phone. It is made from the evidence, since the rule's measure is
    /// weighted.
    private func watchedPayout(_ evidence: ExactEvidence) -> String {
        let sign = Self.signsOfWatching.first { evidence.findings.contains($0.key) }?.value
        let payee = evidence.paidToNewPayees > 0 ? "in all, to payees" : "to a payee"
        let circumstance = sign ?? "while another app could control the phone"
        return "\(timesUsual(evidence)), \(payee) first seen today, \(circumstance)"
    }

    private func takeover(_ evidence: ExactEvidence) -> String {
        let guesses = evidence.account.count(of: .wrongPassword, in: .day)
        let parts: [String?] = [
            timesUsual(evidence),
            evidence.hasNewPayee ? "to a payee first seen today" : nil,
            evidence.hasPhone ? "from a phone that the account does not yet trust" : "from a browser",
            evidence.account.count(of: .passwordReset, in: .day) > 0 ? "within a day of a password reset" : nil,
            guesses > 1 ? "after \(guesses) wrong passwords" : nil,
        ]
        return parts.compactMap { $0 }.joined(separator: ", ")
    }

    private func timesUsual(_ evidence: ExactEvidence) -> String {
        let usual = evidence.usualPayouts > 0 ? "this customer's usual payout" : "a typical first payout"
        let times = evidence.timesUsual(evidence.toThisOrNewPayees) ?? 0
        return "\(times.rough) times \(usual)"
    }
}
