/// Shows an action's form, and makes its call.
struct ActionPage {
    static let name: String = "act"

    private let visit: Visit
    private let action: Action

    /// Finds the action that the address names.
    ///
    /// - Throws: A `PageError` unless there is one, and the operator may use it.
    init(_ visit: Visit) throws {
        guard let action = Action.named(TrailEntry.Action(rawValue: try visit.query.text("do"))) else {
            throw PageError.noSuchPage
        }
        guard action.role <= visit.operator.role else {
            throw PageError(status: 403, "That is for operators who may \(action.role.name).")
        }
        self.visit = visit
        self.action = action
    }

    /// The form. After a mistake it has the error, and the reason that was typed.
    func page(after error: PageError? = nil, reason: String = "") async throws -> Page {
        let target = try await ActionTarget(action.target, in: visit)
        let confirmation: HTML = """
            <label class="choice"><input type="checkbox" name="confirm" value="yes" required>
            I understand that this cannot be undone.</label>
            """
        let why = HTML.field(
            "Reason", name: "reason", hint: "It stays in the audit trail, so name a ticket and not a person.",
            "<input type=\"text\" id=\"reason\" name=\"reason\" value=\"\(reason)\" maxlength=\"250\" required>")
        let address = try visit.address(to: action.kind, visit.query.text("id"))
            .with("account", visit.query["account"]).with("finding", visit.query["finding"])
        let body: HTML = """
            \(error.map { Page(error: $0).body } ?? "")<div class="card">
            \(target.summary)
            <p class="lead">\(action.consequences)</p>
            <form method="post" action="\(address)">
            <input type="hidden" name="token" value="\(try FormGuard(visit).token())">
            \(try await action.fields(visit))\(why)\(action.isFinal ? confirmation : "")
            <div class="row"><button class="main">\(action.title)</button><a href="\(target.address)">Cancel</a></div>
            </form>
            </div>
            """
        return Page(title: action.title, status: error?.status ?? 200, body: body)
    }

    func submit(_ request: DeviceRequest) async throws -> DeviceAnswer {
        guard request.body.count <= OperatorConsole.longestBody else {
            throw PageError(status: 413, "That is too long.")
        }
        let form = try Fields(String(decoding: request.body, as: UTF8.self))
        try FormGuard(visit).check(form["token"], of: request)
        let target = try await ActionTarget(action.target, in: visit)
        do {
            guard !action.isFinal || form["confirm"] != nil else {
                throw PageError(status: 400, "This cannot be undone, so it must be confirmed.")
            }
            let calls = try visit.gate.acting(as: visit.operator.name, because: form["reason"]?.trimmed ?? "")
            let result = try await action.call(Action.Submission(visit: visit, form: form, calls: calls))
            return answer(with: result, on: target)
        } catch  where error is PageError || error is OperatorError {
            return try await visit.answer(with: page(after: visit.pageError(for: error), reason: form["reason"] ?? ""))
        }
    }

    private func answer(with result: Action.Result, on target: ActionTarget) -> DeviceAnswer {
        switch result {
        case .done(let entry):
            // A reviewer goes on with the queue, and an erased phone has no page.
            let goesHome = [.release, .reject, .erasePhone].contains(action.kind)
            let targetsPage = action.target == .scan ? visit.address("releases") : target.address
            let next = goesHome ? visit.home : targetsPage
            return visit.answer(status: 303, headers: [("Location", next.with("done", entry.id).description)], body: [])
        case .page(let page):
            return visit.answer(with: page)
        case .file(let name, let json):
            let headers = [
                ("Content-Type", "application/json"), ("Content-Disposition", "attachment; filename=\(name)"),
            ]
            return visit.answer(status: 200, headers: headers, body: JSONValue.object(json).indented())
        }
    }
}
