/// How many different customers one rule or finding has stopped, or would have, on each of the last days.
struct Rollout {
    static let days: Int = 30

    private let stopped: [RolloutDay]
    private let observed: [RolloutDay]
    private let today: Timestamp

    init(_ source: RolloutSeries.Source, _ name: String, in all: [String: [RolloutDay]], at now: Timestamp) {
        stopped = all[RolloutSeries(source, name, mode: .enforcing).text] ?? []
        observed = all[RolloutSeries(source, name, mode: .observing).text] ?? []
        today = now.startOfDay
    }

    var isEmpty: Bool { stopped.isEmpty && observed.isEmpty }

    /// The different customers in the last so many days, today included.
    func customers(_ mode: GateMode, inLast days: Int) -> Int {
        let start = today.adding(seconds: -(days - 1) * 86_400)
        return (mode == .enforcing ? stopped : observed).filter { $0.day >= start }
            .reduce(0) { $0 + $1.customers - $1.returned }
    }

    /// The counts of every day, the earliest first.
    var daily: [(day: Timestamp, stopped: Int, observed: Int)] {
        (0..<Self.days).reversed().map { age in
            let day = today.adding(seconds: -age * 86_400)
            func customers(in days: [RolloutDay]) -> Int { days.first { $0.day == day }?.customers ?? 0 }
            return (day, customers(in: stopped), customers(in: observed))
        }
    }

    /// A bar for each day, filled for those who were stopped and hollow for those who would have been.
    func chart(barWidth: Int, height: Int, hasLabels: Bool) -> HTML {
        let daily = daily
        let most = max(daily.map { $0.stopped + $0.observed }.max() ?? 0, 1)
        let top = hasLabels ? 16 : 1
        let base = top + height
        let width = Self.days * barWidth
        var parts: [HTML] = ["<path class=\"axis\" d=\"M0 \(base + 1)h\(width)\"/>"]
        for (index, day) in daily.enumerated() {
            var y = base
            for (kind, count) in [("stopped", day.stopped), ("observed", day.observed)] where count > 0 {
                let tall = max(count * height / most, 1)
                y -= tall
                parts.append(
                    "<rect class=\"\(kind)\" x=\"\(index * barWidth + 1)\" y=\"\(y)\" width=\"\(barWidth - 2)\" height=\"\(tall)\"/>"
                )
            }
        }
        if hasLabels {
            parts.append(
                """
                <text y="11">At most \(most.grouped) a day</text><text y="\(base + 15)">\(daily[0].day.day)</text>
                <text x="\(width)" y="\(base + 15)" text-anchor="end">today</text>
                """)
        }
        return """
            <svg width="\(width)" viewBox="0 0 \(width) \(base + (hasLabels ? 18 : 2))" role="img"
            aria-label="Customers on each of \(Self.days) days, at most \(isEmpty ? 0 : most)">\(parts)</svg>
            """
    }
}
