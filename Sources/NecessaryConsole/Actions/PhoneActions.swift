extension Action {
    static let onPhones: [Action] = [
        Action(
            kind: .lostPhone, title: "Report lost", target: .phone, role: .support,
            consequences: """
                The phone is switched off at once, for every account on it. A phone that it has lately approved loses that \
                approval. If it turns up, it can be restored, and then waits like a new phone from its next use.
                """
        ) { .done(try await $0.calls.reportLost($0.id)) },
        Action(
            kind: .restorePhone, title: "Restore", target: .phone, role: .support,
            consequences: "The phone is switched on again. Be sure that it is back with its owner."
        ) { .done(try await $0.calls.restore($0.id)) },
        Action(
            kind: .approvePhone, title: "Approve", target: .phone, role: .support,
            consequences: """
                The account trusts this phone from now on, so it can move money at once. This is what a thief with the \
                password would ask for: be sure of who is calling, and that this is their phone.
                """,
            isFinal: true
        ) { .done(try await $0.calls.approve($0.id, for: $0.visit.query.account("account"))) },
        Action(
            kind: .clearScanHold, title: "Clear the scan's hold", target: .phone, role: .review,
            consequences: """
                The phone's next scan is judged afresh. If it has the same finding and no exemption, it is held again.
                """
        ) { .done(try await $0.calls.clearScanHold(on: $0.id)) },
        Action(
            kind: .exempt, title: "Exempt", target: .phone, role: .review,
            consequences:
                "The finding no longer counts against this one phone. A hold that it has caused stays until you clear it.",
            fields: exemption
        ) { sent in
            let days: Int = try sent.form.value("days")
            guard (0...366).contains(days) else { throw PageError(status: 400, "An exemption lasts up to 366 days.") }
            let code = ScanFinding.Code(rawValue: try sent.form.text("finding"))
            let end = sent.visit.records.now.adding(seconds: days * 86_400)
            return .done(try await sent.calls.exempt(sent.id, from: code, until: end))
        },
        Action(
            kind: .markPhone, title: "Mark as fraud", target: .phone, role: .review,
            consequences: """
                The phone is blocked for every account. Phones that were approved for its accounts since it came lose \
                that approval.
                """
        ) { .done(try await $0.calls.markAsFraud(phone: $0.id)) },
        Action(
            kind: .clearPhoneMark, title: "Clear the fraud mark", target: .phone, role: .review,
            consequences: "The phone is no longer blocked. If it is switched off, it stays so until it is restored."
        ) { .done(try await $0.calls.clearFraudMark(phone: $0.id)) },
        Action(
            kind: .erasePhone, title: "Erase", target: .phone, role: .administer,
            consequences:
                "The phone is forgotten, with its scans. A switch-off or a fraud mark on its key stays for good.",
            isFinal: true
        ) { .done(try await $0.calls.erase(phone: $0.id)) },
        Action(
            kind: .viewMeasurements, title: "Show measurements", target: .scan, role: .review,
            consequences: "They are personal data, such as the phone's apps and location. Your look is recorded."
        ) { .page(MeasurementsPage($0.visit).page(of: try await $0.calls.measurements(of: $0.scan))) },
    ]

    @Sendable private static func exemption(_ visit: Visit) -> HTML {
        let codes = ScanFinding.Code.all.map { ($0.rawValue, $0.rawValue) }.sorted { $0.0 < $1.0 }
        let findings = HTML.options([("", "Choose…")] + codes, chosen: visit.query["finding"])
        let spans = [1, 7, 30, 90, 365].map { (String($0), counted($0, "day")) } + [("0", "End the exemption now")]
        return """
            \(HTML.field("Finding", name: "finding", "<select id=\"finding\" name=\"finding\" required>\(findings)</select>"))
            \(HTML.field("For", name: "days", "<select id=\"days\" name=\"days\">\(HTML.options(spans, chosen: "30"))</select>"))
            """
    }
}
