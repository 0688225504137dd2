extension Action {
    static let onAccounts: [Action] = [
        Action(
            kind: .stolenAccount, title: "Report stolen", target: .account, role: .support,
            consequences: """
                The phones that you choose are switched off and marked as fraud. The account loses its app sessions, its \
                PIN, the step-up keys that were enrolled with its password, and every release. Holds from those phones or \
                from a browser are rejected.
                """,
            isFinal: true, fields: ThiefsPhones.fields
        ) { sent in
            let chosen = try await ThiefsPhones.chosen(in: sent)
            return .done(try await sent.calls.reportStolen(sent.account, thiefsPhones: chosen))
        },
        Action(
            kind: .freeze, title: "Freeze", target: .account, role: .support,
            consequences: "Every sign-in and request of the account's is refused, until a reviewer unfreezes it."
        ) { .done(try await $0.calls.freeze($0.account)) },
        Action(
            kind: .unfreeze, title: "Unfreeze", target: .account, role: .review,
            consequences: "The account can sign in and act again.", fields: phonesSinceFreeze
        ) { .done(try await $0.calls.unfreeze($0.account)) },
        Action(
            kind: .voidPIN, title: "Void the PIN", target: .account, role: .support,
            consequences: "The PIN stops working. The customer sets a new one in the app, with their password.",
            isFinal: true
        ) { .done(try await $0.calls.voidPIN(of: $0.account)) },
        Action(
            kind: .markAccount, title: "Mark as fraud", target: .account, role: .review,
            consequences: """
                The account and every phone that it has used are blocked. This is for an account that a fraudster opened. \
                For a victim's, use "Report stolen".
                """
        ) { .done(try await $0.calls.markAsFraud($0.account)) },
        Action(
            kind: .clearAccountMark, title: "Clear the fraud mark", target: .account, role: .review,
            consequences: "The account is no longer blocked, and nor are phones that were marked only with it."
        ) { .done(try await $0.calls.clearFraudMark($0.account)) },
        Action(
            kind: .export, title: "Export", target: .account, role: .administer,
            consequences: "You get one file with all that is held on this person, their phones' measurements included."
        ) { .file(name: "export.json", try await $0.calls.export($0.account)) },
        Action(
            kind: .eraseAccount, title: "Erase", target: .account, role: .administer,
            consequences: """
                The person is forgotten, with each phone that only they use. A freeze or a fraud mark on the account goes \
                too. The audit trail keeps what operators did, without the account's name.
                """,
            isFinal: true, fields: { _ in legalHold }
        ) { sent in
            let years: Int = try sent.form.value("years")
            guard (0...30).contains(years) else { throw PageError(status: 400, "A legal hold lasts up to 30 years.") }
            let end = years == 0 ? nil : sent.visit.records.now.adding(seconds: years * 366 * 86_400)
            return .done(try await sent.calls.erase(sent.account, legalHoldUntil: end))
        },
        Action(
            kind: .liftLegalHold, title: "Lift the legal hold", target: .account, role: .administer,
            consequences: "The records that were kept when this person was erased are removed.", isFinal: true
        ) { .done(try await $0.calls.liftLegalHold(on: $0.account)) },
    ]

    private static var legalHold: HTML {
        let years = [1, 2, 3, 5, 6, 7, 10].map { (String($0), "Keep them for \(counted($0, "year"))") }
        let options = HTML.options([("", "Choose…"), ("0", "Keep nothing")] + years, chosen: nil)
        return .field(
            "Legal hold", name: "years",
            hint: "A hold keeps a copy of the phones, history and decisions, which only an export shows.",
            "<select id=\"years\" name=\"years\" required>\(options)</select>")
    }

    /// Lists the phones that were new when the account was frozen. A phone's waiting period goes on during a freeze, so
    /// a thief's may have become trusted meanwhile.
    @Sendable private static func phonesSinceFreeze(_ visit: Visit) async throws -> HTML {
        let file = try await visit.records.file(of: visit.query.account("id")) { Array($0.prefix(50)) }
        guard let start = file.frozenSince, let wait = visit.gate.risk?.waitingSeconds else { return "" }
        let recent = file.phones.filter { phone in
            let arrival = phone.file.linkedAt(to: file.account) ?? start
            return phone.file.switchOff == nil && start.seconds(since: arrival) < wait
        }
        guard !recent.isEmpty else { return "" }
        return """
            \(HTML.warning("These phones were new when it was frozen. Be sure that each is the customer's."))
            \(HTML.list(recent.map { visit.words.summary(of: $0, on: file.account) }))
            """
    }
}
