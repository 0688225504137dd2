/// The module of fraud rules, which decide on each sign-in and on each action that you approve.
///
/// Every rule follows the gate's mode, whatever its `isEnforced` says, unless ``modes`` names another.
///
/// ```swift
/// var settings = GateSettings()
/// settings.risk = .standard
/// settings.risk?.limits["new_payee"] = 5
/// settings.risk?.modes["new_phone"] = .observing
/// ```
public struct RiskModule: Sendable {
    /// Your own rules, which run beside the standard ones. One with a standard rule's name takes its place.
    public var ownRules: [RiskRule] = []
    /// The limits that count in place of the rules' own, by rule name, such as those that a calibration proposes.
    public var limits: [String: Double] = [:]
    /// The answers that count in place of the rules' own, by rule name. A second factor adds nothing on a route that
    /// always asks for one.
    public var answers: [String: RiskResponse] = [:]
    /// The mode of each rule that does not follow the gate's, by rule name.
    public var modes: [String: GateMode] = [:]
    /// What a request needs when a rule asks for a second factor, and what a phone needs to approve another. The
    /// default is any step-up, or the PIN.
    public var secondFactor: Requirement = .anySecondFactor
    /// The closure that gives what you know of a client's address, such as that it is a data centre's.
    public var addressLabels: (@Sendable (_ address: String, AccountID?) async throws -> [AddressLabel])?
    /// The engine's settings: the waiting period, the default usual amount, places and retention. Its rules, clock,
    /// observer and random source are the gate's.
    public var settings: RiskSettings = RiskSettings()

    /// The module with the standard rules. Those that need attestation, Apple's metric, Play Integrity or address
    /// labels count once the gate has that.
    public static var standard: RiskModule { RiskModule() }

    /// The rules as the engine is to run them, given the evidence that the other modules supply.
    func rules(given supplied: RiskRule.Needs) throws(ConfigurationError) -> [RiskRule] {
        let own = Set(ownRules.map(\.name))
        let rules = RiskRule.standard.filter { !own.contains($0.name) } + ownRules
        try requireUsable(with: rules)
        var supplied = supplied
        if addressLabels != nil { supplied.insert(.addressLabels) }
        if settings.locate != nil { supplied.insert(.place) }

        return try rules.limited(to: limits).answering(answers).map { rule throws(ConfigurationError) in
            var rule = rule
            let mode = rule.name == RiskRule.fraudMarkName ? .enforcing : modes[rule.name]
            let lacking = rule.needs.subtracting(supplied)
            let isAskedFor = mode == .enforcing || (mode == nil && own.contains(rule.name))
            guard lacking.isEmpty || !isAskedFor else {
                throw ConfigurationError("the rule \(rule.name) could never fire: \(lacking.advice)")
            }
            rule.isEnforced = mode != .observing && lacking.isEmpty
            rule.holdsInEveryMode = mode == .enforcing
            return rule
        }
    }

    func engine(_ wiring: Wiring, rules: [RiskRule], attestation: GateAttestation?) throws -> GateRisk {
        var shared = try wiring.shared(with: settings, called: "risk.settings")
        shared.random = try wiring.random(inPlaceOf: settings.random, of: "risk.settings")
        shared.rules = rules
        shared.describe = { [addressLabels, own = settings.describe] context in
            try await attestation?.describe(&context)
            if let addressLabels, let address = context.clientAddress {
                context.addressLabels = try await addressLabels(address, context.account)
            }
            try await own?(&context)
        }
        // The closure is left out when it has nothing to add, since with any such closure a phone that has not attested
        // counts as degraded.
        if attestation == nil, addressLabels == nil, settings.describe == nil { shared.describe = nil }
        let engine = try RiskEngine(keys: wiring.keys, store: wiring.store, settings: shared)
        return GateRisk(engine: engine, secondFactor: secondFactor)
    }

    private func requireUsable(with rules: [RiskRule]) throws(ConfigurationError) {
        _ = try rules.enforcing(modes.keys.sorted() + limits.keys.sorted())
        guard modes[RiskRule.fraudMarkName] != .observing, limits[RiskRule.fraudMarkName] == nil,
            answers[RiskRule.fraudMarkName] == nil,
            !ownRules.contains(where: { $0.name == RiskRule.fraudMarkName })
        else { throw ConfigurationError("\(RiskRule.fraudMarkName) is an operator's word, and cannot be changed") }

        let isUnchanged = settings.rules.elementsEqual(RiskRule.standard) {
            $0.name == $1.name && $0.limit == $1.limit && $0.isEnforced == $1.isEnforced && $0.response == $1.response
        }
        guard isUnchanged else {
            throw ConfigurationError(
                "the gate does not read risk.settings.rules: use ownRules, limits, answers and modes")
        }
    }
}

extension RiskRule.Needs {
    fileprivate var advice: String {
        if contains(.attestation) { return "set attestation, with an app in apps" }
        if contains(.appleRiskMetric) { return "add an iOS app, and set attestation.settings.apple" }
        if contains(.playIntegrity) { return "set attestation.settings.playIntegrity" }
        if contains(.place) { return "set risk.settings.locate" }
        if contains(.addressLabels) { return "set risk.addressLabels" }
        return "set scans = .standard(releases), or if the rule reads no findings, its needs to []"
    }
}
