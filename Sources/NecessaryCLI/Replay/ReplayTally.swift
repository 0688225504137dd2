import NecessaryRisk

/// How the measured actions would have been answered.
struct ReplayTally {
    struct Count {
        var actions: Int = 0
        /// How many actions would have been challenged, held or blocked.
        var stopped: Int = 0
        var held: Int = 0
        var stoppedByRule: [Int]

        func share(_ count: Int) -> Double { Double(count) / Double(max(actions, 1)) }
    }

    private(set) var fraud: Count
    private(set) var honest: Count

    init(rules: Int) {
        fraud = Count(stoppedByRule: Array(repeating: 0, count: rules))
        honest = fraud
    }

    mutating func add(_ evidence: RiskEvidence, under rules: [RiskRule], isFraud: Bool) {
        if isFraud { fraud.add(evidence, under: rules) } else { honest.add(evidence, under: rules) }
    }
}

extension ReplayTally.Count {
    fileprivate mutating func add(_ evidence: RiskEvidence, under rules: [RiskRule]) {
        var strictest = RiskResponse.allow
        for index in rules.indices where rules[index].result(for: evidence).isAboveLimit {
            stoppedByRule[index] += 1
            strictest = max(strictest, rules[index].response)
        }
        actions += 1
        guard strictest != .allow else { return }
        stopped += 1
        if strictest >= .hold { held += 1 }
    }
}
