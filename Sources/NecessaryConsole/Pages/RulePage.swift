/// One risk rule or scan finding: how it is set, and whom it meets.
struct RulePage {
    /// The chart of a rule's measure is drawn from this many decisions, so that it costs the same in any bank.
    private static let sampleSize: Int = 1000

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page(ofRule name: String) async throws -> Page {
        try await visit.gate.policy.refresh()
        let state = try rule(named: name)
        let button = name == RiskRule.fraudMarkName ? nil : visit.button(.setRule, name)
        let body: HTML = """
            <section aria-label="Summary">\(facts(of: state))\(HTML.row([button]))</section>
            <div class="columns">\(try await customers(.rule, name))\(try await measures(of: state.rule))</div>
            """
        return Page(title: "Rule \(name)", section: .rollout, body: body)
    }

    func page(ofFinding name: String) async throws -> Page {
        try await visit.gate.policy.refresh()
        let body: HTML = """
            <section aria-label="Summary">\(facts(of: try finding(named: name)))\(HTML.row([visit.button(.setFinding, name)]))</section>
            \(try await customers(.finding, name))
            """
        return Page(title: "Finding \(name)", section: .rollout, body: body)
    }

    func rule(named name: String) throws(PageError) -> RuleState {
        guard let state = visit.gate.policy.rules.first(where: { $0.rule.name == name }) else {
            throw PageError(status: 404, "There is no such rule.")
        }
        return state
    }

    func finding(named name: String) throws(PageError) -> FindingState {
        guard let state = visit.gate.policy.findings.first(where: { $0.code.rawValue == name }) else {
            throw PageError(status: 404, "There is no such finding.")
        }
        return state
    }

    func facts(of state: RuleState) -> HTML {
        let explainer = Explainer(visit)
        let name = state.rule.name
        return .facts([
            "Rule": "\(name): \(explainer.purpose(of: name))",
            "Answer": "\(state.rule.response.title)",
            "Limit": "\(explainer.measure(state.rule.limit, of: name)) \(origin(isStored: state.storedLimit != nil))",
            "Mode": "\(state.mode.badge)\(origin(isStored: state.storedMode != nil))",
        ])
    }

    func facts(of state: FindingState) -> HTML {
        .facts([
            "Finding": "\(state.code), which is \(state.code.weight.rawValue)",
            "Answer alone": "\(state.response.title)",
            "Mode": "\(state.mode.badge)\(origin(isStored: state.storedMode != nil))",
        ])
    }

    private func origin(isStored: Bool) -> HTML {
        "<span class=\"note\">(\(isStored ? "set in the console" : "set by the code"))</span>"
    }

    private func customers(_ source: RolloutSeries.Source, _ name: String) async throws -> HTML {
        let rollout = Rollout(
            source, name, in: try await visit.records.rollout(days: Rollout.days), at: visit.records.now)
        let counts: [Column] = [.number("Stopped (filled)"), .number("Would have been (hollow)")]
        let spans = [("Today", 1), ("Last 7 days", 7), ("Last 30 days", 30)].map { title, days -> [HTML] in
            ["\(title)"] + [GateMode.enforcing, .observing].map { "\(rollout.customers($0, inLast: days).grouped)" }
        }
        let days = rollout.daily.reversed().filter { $0.stopped + $0.observed > 0 }.map { day -> [HTML] in
            ["\(day.day.day)", "\(day.stopped.grouped)", "\(day.observed.grouped)"]
        }
        let body: HTML = """
            <div class="large">\(rollout.chart(barWidth: 16, height: 90, hasLabels: true))</div>
            \(HTML.table("Different customers", ["When"] + counts, spans, orElse: ""))
            <details><summary>By day</summary>\(HTML.table("By day", ["Day"] + counts, days, orElse: "Nobody."))</details>
            """
        return .section("Different customers", body)
    }

    private func measures(of rule: RiskRule) async throws -> HTML {
        let report = try await visit.records.sample(of: rule, limit: Self.sampleSize)
        guard let entry = report.entries.first else { return "" }
        let body: HTML = """
            <div class="large measures">\(entry.chart)</div>
            <p>Of the latest \(report.decisions.grouped) decisions, \(entry.wouldStop) are above today's limit. Of those,
            \(entry.fraudStopped) are known to be fraud, and \(entry.honestStopped) to be honest.</p>
            <p class="note">The upright line is the limit. Filled bars are known fraud, and hollow ones the rest, each on a square-root
            scale of its own.</p>
            """
        return .section("What it measures", body)
    }
}
