extension RiskEngine {
    /// Returns one HTML page with each rule's chart, the review queue and a drawing of one account's links.
    ///
    /// The drawing is of `account`, or else of the account in the queue whose phone has the most accounts. `note` is
    /// shown as text under the title. The page loads nothing and runs no script. Serve it only to your operators.
    public func operatorPage(_ report: RuleReport, showing account: AccountID? = nil, note: String = "") async throws
        -> String
    {
        let queue = try await reviewQueue(limit: 50)
        var drawing: HTML = ""
        let busiest = queue.max { $0.evidence.accountsOnPhone < $1.evidence.accountsOnPhone }
        if let account = account ?? busiest?.record.account {
            drawing = "<h2>Links of \(account)</h2>\(try await connections(of: account).drawing)"
        }
        let page: HTML = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Risk rules and reviews</title>
            <style>
            body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
            table { border-collapse: collapse; width: 100% }
            th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid #dde2e8; vertical-align: middle }
            .text { overflow-wrap: anywhere; min-width: 8rem } .number, .time, code { white-space: nowrap }
            .number { text-align: right; font-variant-numeric: tabular-nums }
            .note { color: #566170 } code { font-size: .85em }
            svg { display: block; max-width: 100% } svg text { font-size: 11px; fill: #39434f }
            .other { fill: #7f9cc0 } .fraud { fill: #c8431f } .limit { stroke: #1c2430; stroke-width: 1.5 }
            .link { stroke: #39434f; fill: none } .lead { stroke: #8a93a0; stroke-dasharray: 4 3; fill: none }
            .ended { opacity: .35 } .node { fill: #eef2f7; stroke: #7f9cc0 }
            </style>
            <h1>Risk rules and reviews</h1>
            <p>\(report.decisions) decisions up to \(now), of which \(report.knownFraud) are known to be fraud. \(note)</p>
            <h2>Rules</h2>
            <p class="note">Each chart counts decisions by the rule's measure, known fraud in red and the rest in
            blue, each on a square-root scale of its own. The line is the limit.</p>
            <table>
            <tr><th>Rule<th>Answer<th>Mode<th class="number">Limit<th class="number">Would stop<th class="number">Fraud
            <th class="number">Honest<th>Measure
            \(report.entries.map(\.row))</table>
            \(drawing)
            <h2>Waiting for review</h2>
            \(queue.isEmpty ? "<p>Nothing is waiting.</p>" : Self.table(of: queue))
            </html>

            """
        return page.text
    }

    private static func table(of queue: [RiskDecision]) -> HTML {
        let rows = queue.map { decision -> HTML in
            let record = decision.record
            let causes = decision.results.filter(\.isAboveLimit).map {
                "\($0.name) \(($0.value ?? 0).short) > \($0.limit.short)"
            }
            return """
                <tr><td class="time">\(record.time)<td class="text">\(record.account?.description ?? "")<td>\(record.action)
                <td class="number">\(decision.evidence.exact.amount.map(String.init) ?? "")<td>\(causes.joined(separator: ", "))
                <td><code>\(record.id)</code>

                """
        }
        return """
            <p class="note">The oldest \(queue.count).</p>
            <table><tr><th>Held at<th>Account<th>Action<th class="number">Amount<th>Above the limit<th>Decision
            \(rows)</table>
            """
    }
}

extension RuleReport.Entry {
    fileprivate var row: HTML {
        """
        <tr><td>\(rule.name) <span class="note">v\(rule.version)</span><td>\(rule.response.rawValue.replacing("_", with: " "))
        <td>\(rule.isEnforced ? "enforced" : "observing")<td class="number">\(rule.limit.short)<td class="number">\(wouldStop)
        <td class="number">\(fraudStopped)<td class="number">\(honestStopped)<td>\(chart)

        """
    }
}
