/// What each rule would have done to the stored decisions.
public struct RuleReport: Sendable {
    /// One rule, and how many decisions were above its limit.
    public struct Entry: Sendable {
        /// The rule that was replayed.
        public let rule: RiskRule
        /// The rule's measure for each decision that it applied to, with how that turned out.
        var samples: [Sample] = []

        /// How many decisions were above the rule's limit, whatever their outcome.
        public var wouldStop: Int { samples.count { $0.value > rule.limit } }
        /// How many decisions above the limit are known to be fraud.
        public var fraudStopped: Int { samples.count { $0.value > rule.limit && $0.outcome == .fraud } }
        /// How many decisions above the limit were confirmed as honest. Those with no outcome are not counted.
        public var honestStopped: Int { samples.count { $0.value > rule.limit && $0.outcome == .honest } }
    }

    struct Sample: Sendable {
        let value: Double
        /// Its place among the report's decisions.
        let decision: Int32
        let outcome: RiskOutcome?
    }

    /// The fewest decisions from which a limit is proposed.
    package static let fewestDecisions: Int = 1000

    /// One entry for each rule, in the order of the rules.
    public private(set) var entries: [Entry]
    /// How many of the decisions are known to be fraud.
    public private(set) var knownFraud: Int = 0
    private(set) var cases: [(time: Timestamp, isFraud: Bool)] = []
    /// The time after which a decision's fraud may not be known yet.
    let matured: Timestamp

    /// How many decisions the report covers.
    public var decisions: Int { cases.count }

    package init(_ rules: [RiskRule], matured: Timestamp) {
        entries = rules.map { Entry(rule: $0) }
        self.matured = matured
    }

    package mutating func add(_ evidence: RiskEvidence, at time: Timestamp, outcome: RiskOutcome?) {
        for index in entries.indices {
            guard let value = entries[index].rule.value(for: evidence) else { continue }
            entries[index].samples.append(
                Sample(value: value, decision: Int32(clamping: cases.count), outcome: outcome))
        }
        cases.append((time, outcome == .fraud))
        if outcome == .fraud { knownFraud += 1 }
    }

    /// Proposes limits by rule name, as ``proposedLimits(within:including:)`` does for the default budget.
    public func proposedLimits() -> [String: Double] {
        Calibration(self, within: RiskBudget(), including: []).limits
    }

    /// Proposes limits, by rule name, with which all the rules together stop no more honest actions than a budget
    /// allows.
    ///
    /// The budget is spent where known fraud is, and evenly if too little is known.
    ///
    /// There are none from fewer than 1,000 decisions, and none for a rule that applied to fewer than 100 or
    /// whose measure never moved.
    ///
    /// - Parameters:
    ///   - budget: What honest customers may be put to. A decision with no outcome counts as honest.
    ///   - names: Rules to calibrate that would be left alone: your own, a standard one whose limit is no longer its
    ///     default, and one whose limit is a matter of policy.
    /// - Throws: `ConfigurationError` for a name that is not among the rules, or a share that is not from 0 to 1.
    public func proposedLimits(within budget: RiskBudget, including names: [String] = []) throws -> [String: Double] {
        try entries.map(\.rule).requireKnown(names)
        guard (0...1).contains(budget.challenged), (0...1).contains(budget.held) else {
            throw ConfigurationError("a budget is a share from 0 to 1")
        }
        return Calibration(self, within: budget, including: Set(names)).limits
    }

    /// Proposes for each rule the lowest limit that lets a share of all decisions pass, leaving out known fraud.
    ///
    /// A rule that applied to fewer than 30 of them gets none, and nor does one whose limit is a matter of policy.
    ///
    /// It takes each rule alone, your own too, and learns nothing from fraud. Prefer
    /// ``proposedLimits(within:including:)``.
    ///
    /// - Parameters:
    ///   - quantile: The share that passes a rule which challenges.
    ///   - holdQuantile: The share that passes a rule which holds or blocks.
    public func proposedLimits(quantile: Double = 0.9995, holdQuantile: Double = 0.9999) -> [String: Double] {
        var limits: [String: Double] = [:]
        for entry in entries where entry.rule.isCalibrated {
            let values = entry.samples.filter { $0.outcome != .fraud }.map(\.value).sorted(by: >)
            let share = 1 - (entry.rule.response >= .hold ? holdQuantile : quantile)
            guard values.count >= 30, (0...1).contains(share) else { continue }
            // A rule that applies to few may not use its whole share on them.
            let position = min(Int(share * Double(decisions - knownFraud) + 1e-9), values.count / 20)
            limits[entry.rule.name] = values[position]
        }
        return limits
    }
}

extension RiskEngine {
    /// Replays rules, by default the engine's own, on every stored decision from `start` on.
    ///
    /// ```swift
    /// func limits(from risk: RiskEngine, since start: Timestamp) async throws -> [String: Double] {
    ///     try await risk.report(since: start).proposedLimits(within: RiskBudget(challenged: 0.005))
    /// }
    /// ```
    public func report(on rules: [RiskRule]? = nil, since start: Timestamp = Timestamp(unixSeconds: .min)) async throws
        -> RuleReport
    {
        try rules?.requireUsable()
        var report = RuleReport(rules ?? self.rules, matured: now.adding(seconds: -settings.disputeSeconds))
        var position = start.unixSeconds == .min ? 0 : try await ledger.positionOfDecisions(from: start)
        while case let page = try await store.decisions(after: position, limit: 2000), let last = page.last {
            for (_, record) in page where start <= record.time && now <= record.keepUntil {
                report.add(try RiskDecision(record).evidence, at: record.time, outcome: record.outcome)
            }
            position = last.position
            try Task.checkCancellation()
        }
        return report
    }
}
