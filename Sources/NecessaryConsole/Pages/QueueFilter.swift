/// Which holds a reviewer has asked to see.
struct QueueFilter {
    private let visit: Visit
    private let rule: String?
    private let action: String?
    /// The least amount, in the unit in which amounts are shown.
    private let least: Double?

    init(_ visit: Visit) throws {
        self.visit = visit
        rule = visit.query["rule"]
        action = visit.query["action"]
        least = try visit.query.number("amount")
    }

    /// The first page with this filter.
    var address: Address { visit.home.with("rule", rule).with("action", action).with("amount", visit.query["amount"]) }

    func matches(_ hold: RiskDecision) -> Bool {
        if let action, hold.record.action != action { return false }
        if let rule, !Explainer.causes(of: hold).contains(where: { $0.name == rule }) { return false }
        guard let least else { return true }
        let amount = Double(hold.evidence.exact.amount ?? 0)
        return amount >= (least * Double(visit.words.unitsPerWhole)).rounded()
    }

    var form: HTML {
        let rules = visit.gate.policy.rules.map(\.rule).filter { $0.response == .hold }.map { ($0.name, $0.name) }
        let kinds: [RiskEvent.Kind] = [.payout, .newPayee, .bonusClaim, .signIn, .signUp]
        let actions = kinds.map { ($0.rawValue, visit.words.event($0.rawValue, amount: nil)) }
        let isSet = rule != nil || action != nil || least != nil
        return """
            <form class="row" action="\(visit.home)" aria-label="Filter">
            <label>Rule <select name="rule">\(HTML.options([("", "Any")] + rules, chosen: rule))</select></label>
            <label>Action <select name="action">\(HTML.options([("", "Any")] + actions, chosen: action))</select></label>
            <label>At least\(visit.settings.currency.map { " (\($0))" } ?? "")
            <input name="amount" inputmode="decimal" size="9" value="\(visit.query["amount"] ?? "")"></label>
            <button>Filter</button>\(isSet ? "<a href=\"\(visit.home)\">Show all</a>" as HTML : "")
            </form>
            """
    }
}
