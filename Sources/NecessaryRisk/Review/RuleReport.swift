/// What each rule would have done to the stored decisions.
public struct RuleReport: Sendable {
    /// One rule, and how many decisions were above its limit.
    public struct Entry: Sendable {
        public let rule: RiskRule
        /// Its measure for each decision that it applied to, with how that turned out.
        var samples: [(value: Double, outcome: RiskOutcome?)] = []

        public var wouldStop: Int { samples.count { $0.value > rule.limit } }
        public var fraudStopped: Int { samples.count { $0.value > rule.limit && $0.outcome == .fraud } }
        public var honestStopped: Int { samples.count { $0.value > rule.limit && $0.outcome == .honest } }
    }

    public private(set) var entries: [Entry]
    public private(set) var decisions: Int = 0
    public private(set) var knownFraud: Int = 0

    init(_ rules: [RiskRule]) {
        entries = rules.map { Entry(rule: $0) }
    }

    mutating func add(_ decision: RiskDecision) {
        decisions += 1
        if decision.record.outcome == .fraud { knownFraud += 1 }
        for index in entries.indices {
            if let value = entries[index].rule.value(for: decision.evidence) {
                entries[index].samples.append((value, decision.record.outcome))
            }
        }
    }

    /// For each rule, the lowest limit that lets a share of all decisions pass, leaving out known fraud. A rule that
    /// applied to fewer than 30 of them gets none, and nor does one whose limit is a matter of policy.
    ///
    /// - Parameters:
    ///   - quantile: That share, for a rule that challenges.
    ///   - holdQuantile: That share, for a rule that holds or blocks.
    public func proposedLimits(quantile: Double = 0.9995, holdQuantile: Double = 0.9999) -> [String: Double] {
        var limits: [String: Double] = [:]
        for entry in entries where entry.rule.isCalibrated {
            let values = entry.samples.filter { $0.outcome != .fraud }.map(\.value).sorted(by: >)
            let share = 1 - (entry.rule.response >= .hold ? holdQuantile : quantile)
            guard values.count >= 30, (0...1).contains(share) else { continue }
            // A rule that applies to few may not use its whole share on them.
            limits[entry.rule.name] = values[min(Int(share * Double(decisions - knownFraud) + 1e-9), values.count / 20)]
        }
        return limits
    }
}

extension RiskEngine {
    /// Replays rules, by default the engine's own, on every stored decision from `start` on.
    public func report(on rules: [RiskRule]? = nil, since start: Timestamp = Timestamp(unixSeconds: .min)) async throws
        -> RuleReport
    {
        try rules?.requireFiniteLimits()
        var report = RuleReport(rules ?? settings.rules)
        var position: Int64 = 0
        while case let page = try await store.decisions(after: position, limit: 2000), let last = page.last {
            for (_, record) in page where start <= record.time && now <= record.keepUntil {
                report.add(try RiskDecision(record))
            }
            position = last.position
            try Task.checkCancellation()
        }
        return report
    }
}
