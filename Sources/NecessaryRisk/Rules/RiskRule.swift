/// A measure of the evidence, and what to answer when it is above a limit.
///
/// A rule is pure, so it can be replayed on any stored decision.
///
/// ```swift
/// var threeADay = RiskRule.exact("three_a_day", above: 2, answer: .hold) {
///     $0.action == .payout ? Double($0.account.count(of: .payout, in: .day)) : nil
/// }
/// threeADay.isEnforced = true
///
/// var settings = RiskSettings()
/// settings.rules.append(threeADay)
/// ```
public struct RiskRule: Sendable {
    /// The answers that a hint or an address may lead to. A block is not among them.
    public enum LeadResponse: Sendable {
        /// Ask for a second factor, such as step-up or the PIN.
        case secondFactor
        /// Ask that a phone which the account trusts approve this one.
        case trustedPhone
        /// Hold the action for a reviewer.
        case hold

        /// Another name for ``secondFactor``, which from a browser is a confirmation on the phone.
        public static let confirmOnPhone: LeadResponse = .secondFactor
    }

    /// Evidence that is there only if something is set up for it.
    public struct Needs: OptionSet, Sendable {
        /// One bit for each kind of evidence.
        public let rawValue: UInt32

        /// Makes the set with these bits.
        public init(rawValue: UInt32) {
            self.rawValue = rawValue
        }

        /// The findings of a scan that was made for the action.
        public static let scan: Self = Self(rawValue: 1 << 0)
        /// A scan that also looks at screen sharing, remote control and accessibility services.
        public static let screenProbes: Self = [.scan, Self(rawValue: 1 << 1)]
        /// The installation's attested trust.
        public static let attestation: Self = Self(rawValue: 1 << 2)
        /// Apple's risk metric for the installation's App Attest key.
        public static let appleRiskMetric: Self = Self(rawValue: 1 << 3)
        /// The host's labels for the address.
        public static let addressLabels: Self = Self(rawValue: 1 << 4)
        /// The country and network of the address, from `RiskSettings.locate`.
        public static let place: Self = Self(rawValue: 1 << 5)
        /// What the installation's latest Play Integrity token said.
        public static let playIntegrity: Self = Self(rawValue: 1 << 6)
    }

    /// The rule's name, by which settings, decisions and events refer to it. No two rules of an engine may share one.
    public let name: String
    /// The rule's version, which is recorded with each decision. Raise it when you change what the rule measures.
    public var version: Int = 1
    /// What the rule asks for when it fires. ``answering(_:)`` changes it.
    public private(set) var response: RiskResponse
    /// The highest measure that passes. The rule fires above it.
    public var limit: Double
    /// Whether the rule's answer counts. Until you set this, the rule is only recorded.
    public var isEnforced: Bool = false
    /// Whether calibration proposes a limit for the rule. It is false where that is a matter of policy, and not of what
    /// is normal.
    public var isCalibrated: Bool = true
    /// What the measure reads that a server may lack. A `DeviceGate` supplies it, or refuses to start.
    ///
    /// A rule of your own is taken to read the scan's findings, until you say otherwise.
    public var needs: Needs = .scan
    /// Whether the rule counts even while its server only observes.
    package var holdsInEveryMode: Bool = false
    /// Whether it reads what others can copy or cause, and so may not block.
    private var isLead: Bool = false
    /// A name for which `limited(to:)` was given a limit and found no rule.
    fileprivate var misspeltName: String?
    private let measure: @Sendable (RiskEvidence) -> Double?

    /// Makes a rule on keys and accounts alone. `measure` gives `nil` where the rule does not apply.
    public static func exact(
        _ name: String, above limit: Double, answer response: RiskResponse,
        measure: @escaping @Sendable (ExactEvidence) -> Double?
    ) -> RiskRule {
        RiskRule(name: name, response: response, limit: limit) { measure($0.exact) }
    }

    /// Makes a rule that may read the reinstall hint or the address too, and so cannot block.
    ///
    /// `measure` gives `nil` where the rule does not apply.
    public static func lead(
        _ name: String, above limit: Double, answer response: LeadResponse,
        measure: @escaping @Sendable (RiskEvidence) -> Double?
    ) -> RiskRule {
        let responses: [LeadResponse: RiskResponse] = [
            .secondFactor: .secondFactor, .trustedPhone: .trustedPhone, .hold: .hold,
        ]
        return RiskRule(
            name: name, response: responses[response] ?? .hold, limit: limit, isLead: true, measure: measure)
    }

    /// Returns this rule with another answer. A second factor adds nothing on a route that always asks for one.
    ///
    /// - Throws: `ConfigurationError` if a lead would block.
    public func answering(_ response: RiskResponse) throws(ConfigurationError) -> RiskRule {
        guard response != .block || !isLead else {
            throw ConfigurationError("\(name) reads what others can copy or cause, and so cannot block")
        }
        var rule = self
        rule.response = response
        return rule
    }

    /// Returns the rule's measure of the evidence, or `nil` if it does not apply.
    public func value(for evidence: RiskEvidence) -> Double? {
        guard let value = measure(evidence), !value.isNaN else { return nil }
        return min(max(value, -.greatestFiniteMagnitude), .greatestFiniteMagnitude)
    }

    /// Returns the rule's measure beside its limit, as a decision records it.
    public func result(for evidence: RiskEvidence) -> RuleResult {
        RuleResult(
            name: name, version: version, value: value(for: evidence), limit: limit, response: response,
            isEnforced: isEnforced)
    }
}

/// What one rule made of one action.
public struct RuleResult: Equatable, Sendable {
    /// The rule's name.
    public let name: String
    /// The rule's version at the time.
    public let version: Int
    /// The rule's measure, or `nil` if it did not apply.
    public let value: Double?
    /// The rule's limit at the time.
    public let limit: Double
    /// What the rule asks for above its limit, whether or not it was above it.
    public let response: RiskResponse
    /// Whether the rule was enforced, and not only recorded.
    public let isEnforced: Bool

    /// Whether the rule applied, and its measure was above its limit.
    public var isAboveLimit: Bool { value.map { $0 > limit } ?? false }
}

extension RuleResult {
    var json: JSONValue {
        [
            .string(name), .integer(Int64(version)), value.map(JSONValue.real) ?? .null, .real(limit),
            .string(response.rawValue), .bool(isEnforced),
        ]
    }

    init?(json: JSONValue) {
        guard let parts = json.array, parts.count >= 6, let name = parts[0].string, let version = parts[1].integer,
            let limit = parts[3].number, let response = parts[4].string.flatMap(RiskResponse.init)
        else { return nil }
        self.init(
            name: name, version: Int(clamping: version), value: parts[2].number, limit: limit, response: response,
            isEnforced: parts[5] == true)
    }
}

extension [RiskRule] {
    func requireUsable() throws(ConfigurationError) {
        try requireKnown([])
        if let rule = first(where: { !$0.limit.isFinite }) {
            throw ConfigurationError("the limit of \(rule.name) is no number")
        }
    }

    func requireKnown(_ names: [String]) throws(ConfigurationError) {
        let missing = names.first { name in !contains { $0.name == name } }
        if let unknown = compactMap(\.misspeltName).first ?? missing {
            throw ConfigurationError("there is no rule called \(unknown.quoted)")
        }
    }

    /// Returns these rules with other limits, by name, such as a calibration proposed.
    ///
    /// A name that is neither among them nor a standard rule's is a `ConfigurationError` wherever they are next used.
    public func limited(to limits: [String: Double]) -> [RiskRule] {
        let misspelt = Set(limits.keys).subtracting((self + RiskRule.standard).map(\.name)).min()
        return map { rule in
            var rule = rule
            rule.limit = limits[rule.name] ?? rule.limit
            rule.misspeltName = rule.misspeltName ?? misspelt
            return rule
        }
    }

    /// Returns these rules with other answers, by name.
    ///
    /// - Throws: `ConfigurationError` for a name that is not among them, or a lead that would block.
    public func answering(_ answers: [String: RiskResponse]) throws(ConfigurationError) -> [RiskRule] {
        try requireKnown(answers.keys.sorted())
        return try map { rule throws(ConfigurationError) in try rule.answering(answers[rule.name] ?? rule.response) }
    }

    /// Returns these rules, with the named ones enforced.
    ///
    /// - Throws: `ConfigurationError` for a name that is not among them.
    public func enforcing(_ names: [String]) throws(ConfigurationError) -> [RiskRule] {
        try requireKnown(names)
        return map { rule in
            var rule = rule
            rule.isEnforced = rule.isEnforced || names.contains(rule.name)
            return rule
        }
    }
}
