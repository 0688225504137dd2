/// Every rule and finding, with how many customers it has stopped or would have.
struct RolloutPage {
    private struct Line {
        let name: HTML
        let answer: String
        /// A rule's limit in words. A finding has none.
        let limit: String?
        let mode: GateMode
        let rollout: Rollout

        var settings: [HTML] { [name, "\(answer)"] + (limit.map { ["\($0)"] } ?? []) + [mode.badge] }
    }

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        try await visit.gate.policy.refresh()
        let counts = try await visit.records.rollout(days: Rollout.days)
        let explainer = Explainer(visit)
        let rules = visit.gate.policy.rules.map { state in
            let name = state.rule.name
            return Line(
                name: """
                    <a href="\(visit.address("rule", name))">\(name)</a><br><span class="note">\(explainer.purpose(of: name))</span>
                    """,
                answer: state.rule.response.title, limit: explainer.measure(state.rule.limit, of: name),
                mode: state.mode,
                rollout: Rollout(.rule, name, in: counts, at: visit.records.now))
        }
        let findings = visit.gate.policy.findings.map { state in
            Line(
                name: "<a href=\"\(visit.address("finding", state.code.rawValue))\">\(state.code)</a>",
                answer: state.response.title, limit: nil, mode: state.mode,
                rollout: Rollout(.finding, state.code.rawValue, in: counts, at: visit.records.now))
        }
        let body: HTML = """
            <p>Different customers in the last seven days. In the charts of 30 days, filled bars are those who were stopped or
            challenged, and hollow ones those who would have been.</p>
            \(visit.gate.policy.faults.map { HTML.warning("A setting that was made here does not count: \($0).") })
            \(HTML.section("Risk rules", tables(rules, of: "rules", orElse: "The risk rules are off.")))
            \(HTML.section("Scan findings", tables(findings, of: "findings", orElse: "The scan policy has no findings.")))
            """
        return Page(title: "Rollout", section: .rollout, body: body)
    }

    /// The tables of the rules or of the findings. Those that have met customers come first, the busiest at the top,
    /// and the rest are folded away.
    private func tables(_ lines: [Line], of noun: String, orElse off: String) -> HTML {
        guard !lines.isEmpty else { return .note(off) }
        func week(_ line: Line) -> Int {
            line.rollout.customers(.enforcing, inLast: 7) + line.rollout.customers(.observing, inLast: 7)
        }
        let busy = lines.filter { !$0.rollout.isEmpty }.sorted { week($0) > week($1) }
        let quiet = lines.filter(\.rollout.isEmpty)
        let settings: [Column] =
            [.name("Name"), .short("Answer")] + (lines[0].limit == nil ? [] : ["Limit"]) + [.short("Mode")]
        let counts: [Column] = [.number("Stopped"), .number("Would have"), .short("By day")]
        let rows = busy.map { line -> [HTML] in
            line.settings + [
                "\(line.rollout.customers(.enforcing, inLast: 7).grouped)",
                "\(line.rollout.customers(.observing, inLast: 7).grouped)",
                line.rollout.chart(barWidth: 6, height: 28, hasLabels: false),
            ]
        }
        return """
            \(HTML.table("Busy \(noun)", settings + counts, rows, orElse: "None has met a customer in 30 days."))
            <details><summary>\(quiet.count) \(noun) that have met no customer in 30 days</summary>
            \(HTML.table("Quiet \(noun)", settings, quiet.map(\.settings), orElse: "None."))</details>
            """
    }
}
