/// Finds whatever a text names. If that is one thing, it shows its page.
struct SearchPage {
    private struct Match {
        let title: String
        let address: Address
        let page: () async throws -> Page
    }

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        let typed = try visit.query.text("q")
        let matches = typed.utf8.count <= 300 ? try await matches(for: typed) : []
        if matches.count == 1 { return try await matches[0].page() }
        guard matches.isEmpty else {
            let links = matches.map { "<a href=\"\($0.address)\">\($0.title)</a>" as HTML }
            return Page(title: "Several things match", body: "<section>\(HTML.list(links))</section>")
        }
        let body: HTML = """
            <div class="card"><p>Nothing has the name <code>\(typed.printable(limit: 300))</code>. You can search for:</p>
            <ul><li>the reference that the app shows with an error, which has 16 digits and letters from a to f;</li>
            <li>an account's ID;</li><li>a phone's installation ID, or its key's whole thumbprint;</li><li>a decision's or a confirmation's ID.</li></ul>
            <p class="note">A reference is kept for some days only, and not at all if its phone has had very many errors.</p>
            </div>
            """
        return Page(title: "Nothing found", body: body)
    }

    private func matches(for typed: String) async throws -> [Match] {
        let records = visit.records
        let text = typed.trimmed
        var matches: [Match] = []
        if let reference = try await records.refusal(withReference: text)?.reference {
            matches.append(
                Match(title: "Reference \(reference)", address: visit.address("refusal", reference)) {
                    try await RefusalPage(visit).page(of: reference)
                })
        }
        if let id = DecisionID(text), try await records.decision(id) != nil {
            matches.append(
                Match(title: "Decision \(id)", address: visit.address(of: id)) {
                    try await DecisionPage(visit).page(of: id)
                })
        }
        if let id = ConfirmationID(text), try await visit.gate.confirmations?.confirmation(id) != nil {
            matches.append(
                Match(title: "Confirmation \(id)", address: visit.address("confirmation", id)) {
                    try await ConfirmationPage(visit).page(of: id)
                })
        }
        if let key = try await records.phone(text)?.identity.thumbprint {
            matches.append(
                Match(title: "Phone with \(key.label)", address: visit.address(of: key)) {
                    try await PhonePage(visit).page(of: key.description)
                })
        }
        for account in try await accounts(named: typed) {
            matches.append(
                Match(title: "Account \(account)", address: visit.address(of: account)) {
                    try await AccountPage(visit).page(of: account)
                })
        }
        return matches
    }

    /// The known accounts that a text names. It is tried both as typed and trimmed, since an ID is the host's to
    /// choose, and may itself begin or end with a space.
    private func accounts(named typed: String) async throws -> [AccountID] {
        let hosts = try await visit.settings.findAccount?(typed.trimmed)
        var found: [AccountID] = []
        for case let account? in [AccountID(typed), AccountID(typed.trimmed), hosts] where !found.contains(account) {
            if try await visit.records.knows(account) { found.append(account) }
        }
        return found
    }
}
