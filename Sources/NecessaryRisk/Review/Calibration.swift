/// The shares of honest actions that the rules may stop.
public struct RiskBudget: Sendable {
    /// The share, from 0 to 1, that may be asked for a second factor or a trusted phone.
    public var challenged: Double
    /// The share, from 0 to 1, that may be held or blocked.
    public var held: Double

    /// Makes a budget. By default, 7 in 1,000 may be challenged and 5 in 10,000 held.
    public init(challenged: Double = 0.007, held: Double = 0.0005) {
        self.challenged = challenged
        self.held = held
    }
}

/// Spends a budget on the limits of a report's rules.
///
/// Each rule begins by stopping nobody who is honest, and is lowered step by step. First all are lowered evenly, for
/// fraud that has not been seen yet. Then the step that stops the most known fraud for its cost is taken, again and
/// again.
struct Calibration {
    private static let fewestForARule: Int = 100
    private static let fewestFrauds: Int = 30
    /// The fewest honest actions that a budget must allow for. A limit at the highest honest value will stop about one
    /// honest action as often again, so a budget must have room.
    private static let leastRoom: Int = 5
    /// The part of the budget that is spread evenly even where fraud is known.
    private static let evenShare: Double = 0.15
    /// How many times richer in fraud than the decisions as a whole a step must be.
    private static let leastLift: Double = 5

    private enum Level: Int, Comparable {
        case passed, challenged, held

        init(of rule: RiskRule) { self = rule.response >= .hold ? .held : .challenged }

        static func < (left: Level, right: Level) -> Bool { left.rawValue < right.rawValue }
    }

    /// A rule whose limit is being lowered.
    private struct Dial {
        let name: String
        let level: Level
        /// The rule's samples, the highest first. The limit is the value at `position`, so those before it are stopped.
        let samples: [RuleReport.Sample]
        var position: Int = 0
        var spent: Int = 0
    }

    /// Lowering one dial as far as `end`.
    private struct Step {
        let dial: Int
        var end: Int
        var cost: Int = 0
        var fraud: Int = 0

        /// The fraud that the step stops for its cost. A few honest cases are assumed, so that a lucky handful does not
        /// come first.
        var worth: Double { Double(fraud) / Double(cost + 5) }
    }

    private var dials: [Dial] = []
    private var levels: [Level]
    /// How many more honest actions may be stopped at each level.
    private var left: [Level: Int] = [:]

    var limits: [String: Double] {
        Dictionary(dials.map { ($0.name, $0.samples[$0.position].value) }) { first, _ in first }
    }

    init(_ report: RuleReport, within budget: RiskBudget, including names: Set<String>) {
        levels = Array(repeating: .passed, count: report.decisions)
        // Recent decisions are left out if the rest are enough. Fraud that is not known yet would count as honest, just
        // where a rule is right.
        let matured = report.cases.filter { $0.time <= report.matured }
        let usesMatured =
            matured.count >= max(report.decisions / 4, RuleReport.fewestDecisions)
            && matured.count(where: \.isFraud) >= Self.fewestFrauds
        let cases = usesMatured ? matured : report.cases
        guard cases.count >= RuleReport.fewestDecisions else { return }
        let frauds = cases.count(where: \.isFraud)
        let honest = Double(cases.count - frauds)
        let room: [Level: Int] = [.challenged: Int(budget.challenged * honest), .held: Int(budget.held * honest)]
        left = room

        for entry in report.entries where entry.rule.response != .allow {
            let samples = entry.samples.filter { !usesMatured || report.cases[Int($0.decision)].time <= report.matured }
            let hasRoom = room[Level(of: entry.rule), default: 0] >= Self.leastRoom
            add(entry.rule, samples, isAskedFor: names.contains(entry.rule.name), hasRoom: hasRoom)
        }
        let isFraudKnown = frauds >= Self.fewestFrauds
        spreadEvenly(share: isFraudKnown ? Self.evenShare : 1)
        if isFraudKnown { followFraud(worthAtLeast: Self.leastLift * Double(frauds) / Double(cases.count)) }
    }

    /// Gives a rule a dial. One that is left alone gets none, and has its part of the budget first.
    private mutating func add(_ rule: RiskRule, _ samples: [RuleReport.Sample], isAskedFor: Bool, hasRoom: Bool) {
        let level = Level(of: rule)
        let isUntouched =
            rule.isCalibrated && RiskRule.standard.contains { $0.name == rule.name && $0.limit == rule.limit }
        let sorted = isAskedFor || isUntouched ? samples.sorted { $0.value > $1.value } : []
        guard let position = start(of: rule, in: sorted, hasRoom: hasRoom) else {
            return stop(samples.filter { $0.value > rule.limit }, at: level)
        }
        stop(sorted[..<position], at: level)
        dials.append(Dial(name: rule.name, level: level, samples: sorted, position: position))
    }

    /// The place of the highest honest value, or `nil` if the samples give no ground for a limit.
    private func start(of rule: RiskRule, in sorted: [RuleReport.Sample], hasRoom: Bool) -> Int? {
        guard sorted.count(where: { $0.outcome != .fraud }) >= Self.fewestForARule,
            let highestHonest = sorted.first(where: { $0.outcome != .fraud })?.value,
            let position = sorted.firstIndex(where: { $0.value == highestHonest })
        else { return nil }
        let isAboveEveryCase = position == 0 && highestHonest < rule.limit
        // A measure that never moved was most likely never fed, as when a history has no phones.
        let hasVaried = sorted.last?.value != highestHonest
        return isAboveEveryCase && !(hasVaried && hasRoom) ? nil : position
    }

    private mutating func spreadEvenly(share: Double) {
        let reserved = left.mapValues { Int(Double(max($0, 0)) * (1 - share)) }
        while true {
            let affordable = dials.indices.compactMap { next(after: Step(dial: $0, end: dials[$0].position)) }.filter {
                step in
                let dial = dials[step.dial]
                // A rule that applies to few may not stop many of them.
                return step.cost <= left[dial.level, default: 0] - reserved[dial.level, default: 0]
                    && step.end <= dial.samples.count / 20
            }
            guard let step = affordable.min(by: { dials[$0.dial].spent + $0.cost < dials[$1.dial].spent + $1.cost })
            else { return }
            take(step)
        }
    }

    private mutating func followFraud(worthAtLeast least: Double) {
        while true {
            var best: Step?
            for index in dials.indices {
                var step = Step(dial: index, end: dials[index].position)
                while let further = next(after: step), further.cost <= left[dials[index].level, default: 0] {
                    step = further
                    if step.fraud >= 3, step.worth > (best?.worth ?? least) { best = step }
                }
            }
            guard let best else { return }
            take(best)
        }
    }

    /// Extends a step as far as the next lower value, if there is one and the budget could reach it.
    private func next(after step: Step) -> Step? {
        let dial = dials[step.dial]
        var further = step
        while dial.samples[further.end].value == dial.samples[step.end].value {
            let sample = dial.samples[further.end]
            let level = levels[Int(sample.decision)]
            if sample.outcome == .fraud {
                further.fraud += level == .passed ? 1 : 0
            } else {
                further.cost += level < dial.level ? 1 : 0
            }
            further.end += 1
            guard further.end < dial.samples.count, further.cost <= max(left[dial.level, default: 0], 0) else {
                return nil
            }
        }
        return further
    }

    private mutating func take(_ step: Step) {
        let dial = dials[step.dial]
        stop(dial.samples[dial.position..<step.end], at: dial.level)
        dials[step.dial].position = step.end
        dials[step.dial].spent += step.cost
    }

    private mutating func stop(_ samples: some Sequence<RuleReport.Sample>, at level: Level) {
        for sample in samples where levels[Int(sample.decision)] < level {
            if sample.outcome != .fraud {
                left[level]? -= 1
                left[levels[Int(sample.decision)]]? += 1
            }
            levels[Int(sample.decision)] = level
        }
    }
}
