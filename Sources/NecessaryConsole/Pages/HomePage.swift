/// The queue of holds, and below it the phones that scans have held.
struct HomePage {
    private static let pageSize: Int = 20
    /// How many pages' worth of holds a filter that matches little may read. The rest is left to the next page.
    private static let mostReads: Int = 25
    private static let mostCounted: Int = 10_000

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        let filter = try QueueFilter(visit)
        let after: DecisionID? = try visit.query.valueIfPresent("after")
        let (holds, last) = try await holds(matching: filter, after: after)
        let total = try await visit.records.waitingCount(upTo: Self.mostCounted + 1)

        let explainer = Explainer(visit)
        let noMatch = last == nil ? "No hold matches." : "No hold on this page matches."
        let table = HTML.table(
            "Holds", [.short("Waiting for"), .name("Account"), .short("Action"), "Why", .actions],
            holds.map { row($0, explainer) },
            orElse: total == 0 ? "Nothing is waiting." : noMatch)
        let pager = HTML.pager(
            first: after == nil ? nil : filter.address, next: last.map { filter.address.with("after", $0) })
        let count = total > Self.mostCounted ? "over \(Self.mostCounted.grouped)" : total.grouped
        let body: HTML = """
            <section aria-label="Holds">\(total == 0 ? "" : filter.form)\(table)\(pager)</section>
            \(try await HeldPhones(visit).section())
            """
        return Page(title: "Waiting for review: \(count)", section: .queue, body: body)
    }

    /// One page of the queue, with the last hold that was looked at if more follow it.
    private func holds(matching filter: QueueFilter, after start: DecisionID?) async throws -> (
        [RiskDecision], DecisionID?
    ) {
        var matches: [RiskDecision] = []
        var last = start
        for _ in 0..<Self.mostReads {
            let read = try await visit.records.queue(after: last, limit: Self.pageSize + 1)
            for hold in read {
                if filter.matches(hold) {
                    guard matches.count < Self.pageSize else { return (matches, last) }
                    matches.append(hold)
                }
                last = hold.id
            }
            if read.count <= Self.pageSize { return (matches, nil) }
        }
        return (matches, last)
    }

    private func row(_ hold: RiskDecision, _ explainer: Explainer) -> [HTML] {
        let action = visit.words.action(hold)
        let open: HTML = """
            <a class="button" href="\(visit.address(of: hold.id))">Review<span class="unseen">: \(action)</span></a>
            """
        return [
            "\(visit.words.span(visit.records.now.seconds(since: hold.record.time)))", visit.link(hold.record.account),
            "\(action)", "\(hold.outcomeBadge)\(explainer.why(hold)) \(visit.hostLink(hold) ?? "")", open,
        ]
    }
}
