/// One thing that an operator can do from the console: who may, what its form says, and which call it makes.
struct Action: Sendable {
    /// What an action is done to, which the `id` in its address names.
    enum Target: Sendable {
        case account, phone, decision, confirmation, scan, rule, finding
    }

    /// What an action's call gives back.
    enum Result {
        /// The operator goes on to the page of its target.
        case done(TrailEntry)
        case page(Page)
        case file(name: String, JSONObject)
    }

    /// A form that was sent, and passed the checks that all forms have.
    struct Submission {
        let visit: Visit
        let form: Fields
        let calls: OperatorCalls

        var id: String { get throws { try visit.query.text("id") } }
        var account: AccountID { get throws { try visit.query.account("id") } }
        var decision: DecisionID { get throws { try visit.query.value("id") } }
        var scan: ReportID { get throws { try visit.query.value("id") } }
    }

    let kind: TrailEntry.Action
    let title: String
    let target: Target
    let role: ConsoleOperator.Role
    /// What will happen, for the operator to read first.
    let consequences: String
    /// Whether it cannot be undone, so that it must be confirmed.
    var isFinal: Bool = false
    /// The form's fields, beside the reason.
    var fields: @Sendable (Visit) async throws -> HTML = { _ in "" }
    let call: @Sendable (Submission) async throws -> Result

    static let all: [Action] = onAccounts + onPhones + onDecisions + onConfirmations + onPolicy

    static func named(_ kind: TrailEntry.Action) -> Action? {
        all.first { $0.kind == kind }
    }
}

extension Visit {
    func address(to kind: TrailEntry.Action, _ id: some CustomStringConvertible) -> Address {
        address(ActionPage.name, id).with("do", kind.rawValue)
    }

    /// A link to an action's form, or `nil` if the operator may not use it.
    ///
    /// - Parameters:
    ///   - kind: The action.
    ///   - id: The ID of the action's target.
    ///   - more: A further value that its form needs.
    ///   - subject: Tells a screen reader which of several like buttons this is.
    func button(
        _ kind: TrailEntry.Action, _ id: some CustomStringConvertible, with more: (name: String, value: String)? = nil,
        about subject: String? = nil
    ) -> HTML? {
        guard let action = Action.named(kind), action.role <= `operator`.role else { return nil }
        let target = address(to: kind, id).with(more?.name ?? "", more?.value)
        let unseen = subject.map { "<span class=\"unseen\">: \($0)</span>" as HTML }
        let style = action.isFinal ? "button grave" : "button"
        return "<a class=\"\(style)\" href=\"\(target)\">\(action.title)\(unseen ?? "")</a>"
    }
}
