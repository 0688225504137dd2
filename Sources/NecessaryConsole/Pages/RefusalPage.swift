/// What happened to the request whose reference a customer reads out, and what to tell them.
struct RefusalPage {
    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page(of reference: String) async throws -> Page {
        guard let refusal = try await visit.records.refusal(withReference: reference) else {
            throw PageError(status: 404, "No recent refusal has that reference.")
        }
        var phone: PhoneFile?
        if let id = refusal.installation { phone = try await visit.records.file(ofPhone: id) }
        let accounts = refusal.account.map { [$0] } ?? phone?.summary.links.prefix(10).map(\.account) ?? []
        let facts = HTML.facts([
            "When": visit.words.timeAndAge(refusal.time),
            "Account": accounts.isEmpty ? nil : .joined(accounts.map(visit.link)),
            "Phone": phone.map { "\($0.title), \(visit.link($0.identity.thumbprint)) \($0.stops)" },
            "For engineers": "<code>\(refusal.check): \(refusal.rule) \(refusal.detail ?? "")</code>",
        ])
        var decision: RiskDecision?
        if let id = refusal.decision { decision = try await visit.records.decision(id) }
        let advice = decision?.record.advice(at: visit.words.now) ?? refusal.next.advice
        let body: HTML = """
            <section><p class="lead">\(refusal.explanation.startingASentence).</p>
            <p><strong>What to do:</strong> \(advice)</p>\(facts)</section>
            \(try await section(on: decision))\(try await stops(on: refusal.account, and: phone))
            """
        return Page(title: "Reference \(refusal.reference)", body: body)
    }

    /// What stops the account or the phone now, each with the way to end it.
    private func stops(on account: AccountID?, and phone: PhoneFile?) async throws -> HTML {
        var stops: [(what: String, buttons: [HTML?])] = []
        if let account {
            let file = try await visit.records.file(of: account) { $0.filter { $0 == phone?.identity } }
            if file.frozenSince != nil {
                stops.append(("The account is frozen.", [visit.button(.unfreeze, account.text)]))
            }
            if file.isMarked { stops.append(("The account is marked as fraud.", [])) }
            if file.pin?.isLocked == true { stops.append(("The PIN is locked. The customer can set a new one.", [])) }
            if let own = file.phones.first, own.awaitsTrust {
                let approve = visit.button(.approvePhone, own.file.identity.thumbprint, with: ("account", account.text))
                stops.append(("The account does not yet trust the phone.", [approve]))
            }
        }
        if let phone {
            let key = phone.identity.thumbprint
            if phone.switchOff != nil {
                stops.append(("The phone is switched off.", [visit.button(.restorePhone, key)]))
            }
            if phone.isMarked { stops.append(("The phone is marked as fraud.", [])) }
            if let hold = phone.summary.standing?.hold {
                let codes = try await visit.records.causes(of: hold)
                let exempt = visit.button(.exempt, key, with: codes.first.map { ("finding", $0.rawValue) })
                stops.append(("A scan holds the phone: \(codes.titles).", [visit.button(.clearScanHold, key), exempt]))
            }
        }
        let parts = stops.map { "<p>\($0.what)</p>\(HTML.row($0.buttons))" as HTML }
        return parts.isEmpty ? "" : .section("What stands in the way now", "\(parts)")
    }

    private func section(on decision: RiskDecision?) async throws -> HTML {
        guard let decision else { return "" }
        return .section(
            visit.words.action(decision), try await DecisionPage(visit).summary(of: decision, linksToPage: true))
    }
}
