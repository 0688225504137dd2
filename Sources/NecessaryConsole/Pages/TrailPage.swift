/// The audit trail: everyone's, one operator's, or one account's.
struct TrailPage {
    private static let pageSize: Int = 50

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        let before: TrailEntryID? = try visit.query.valueIfPresent("before")
        let account = visit.query["account"]
        let name = account == nil ? visit.query["operator"]?.trimmed : nil
        let read =
            if let name {
                try await visit.records.trail(.operatorName(name), before: before, limit: Self.pageSize + 1)
            } else {
                try await visit.records.trail(
                    of: account.map { AccountID($0) }, before: before, limit: Self.pageSize + 1)
            }
        let entries = read.prefix(Self.pageSize)
        let first = visit.address("trail").with("account", account).with("operator", name)
        let next = read.count > Self.pageSize ? first.with("before", entries.last?.id) : nil
        let table = HTML.table(
            "Audit trail",
            [.short("When"), .name("Who"), .short("What"), .name("About"), .name("Reason"), .name("Effect")],
            entries.map(row), orElse: "Nothing is recorded.")
        let body: HTML = """
            <section>
            <form class="row" action="\(visit.address("trail"))" aria-label="Filter">
            <label>Account <input name="account" value="\(account ?? "")"></label>
            <label>Or operator <input name="operator" value="\(name ?? "")"></label><button>Filter</button>
            </form>
            \(table)\(HTML.pager(first: before == nil ? nil : first, next: next))
            </section>
            """
        return Page(title: "Audit trail", section: .trail, body: body)
    }

    private func row(_ entry: TrailEntry) -> [HTML] {
        var about = entry.decision == nil ? entry.installations.map { visit.link($0.thumbprint) } : []
        if entry.accountDigest != nil { about.insert(entry.account.map(visit.link) ?? "An erased account", at: 0) }
        if let decision = entry.decision { about.append("<a href=\"\(visit.address(of: decision))\">the decision</a>") }
        return [
            visit.words.time(entry.time), "\(entry.operatorName)", "\(entry.title)", .joined(about, by: "<br>"),
            "\(entry.reason)", entry.outcome,
        ]
    }
}

extension TrailEntry {
    var title: String { action == .voidPIN ? "Void PIN" : action.rawValue.asTitle }

    /// What the call did, after a badge if it did not simply succeed.
    var outcome: HTML {
        let badge: HTML =
            switch status {
            case .done: ""
            case .begun: .badge("Not finished", .bad)
            case .refused: .badge("Refused")
            case .failed: .badge("Failed", .bad)
            case .untold: .badge("Our system not yet told", .warn)
            }
        return "\(badge)\(effects.joined(separator: " "))"
    }
}
