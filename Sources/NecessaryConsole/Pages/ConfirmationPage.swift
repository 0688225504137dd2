/// One confirmation: what was asked, and what the phone made of it.
struct ConfirmationPage {
    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func confirmation(_ id: ConfirmationID) async throws -> Confirmation {
        guard let confirmation = try await visit.gate.confirmations?.confirmation(id) else {
            throw PageError(status: 404, "There is no such confirmation, or it is no longer kept.")
        }
        return confirmation
    }

    /// The confirmation's page. `code` is known only to the page that answers the operator who asked.
    func page(of id: ConfirmationID, code: String? = nil) async throws -> Page {
        let confirmation = try await confirmation(id)
        let told = code.map { code -> HTML in
            """
            <p>Ask the caller to open the app, to read what it shows, and to type this code. It is shown only this once.</p>
            <p class="code">\(code.prefix(3)) \(code.suffix(3))</p>
            """
        }
        let again: HTML =
            "<a class=\"button main\" href=\"\(visit.address("confirmation", id))\">See if it is approved</a>"
        let buttons = HTML.row([
            confirmation.state == .waiting ? again : nil,
            confirmation.receipt == nil ? nil : visit.button(.exportReceipt, id),
        ])
        let doubt = try await visit.gate.confirmations?.doubt(about: confirmation)
        let warning = doubt.map { HTML.warning("Do not act on this any more: \($0).") }
        let details = confirmation.subject.details.map { name, text -> [HTML] in ["\(name)", "\(text)"] }
        let body: HTML = """
            <section aria-label="Summary">\(told ?? "")\(warning ?? "")\(facts(of: confirmation))\(buttons)</section>
            \(HTML.section("What the phone shows", .table("Details", [.name("Name"), "Text"], details, orElse: "No details.")))
            """
        return Page(title: confirmation.title, body: body)
    }

    func facts(of confirmation: Confirmation) -> HTML {
        let words = visit.words
        return .facts([
            "State": confirmation.badge,
            "Account": visit.link(confirmation.account),
            "Asked": words.timeAndAge(confirmation.askedAt),
            "Expires": confirmation.state == .waiting ? words.timeAndAge(confirmation.expiresAt) : nil,
            "Decided": confirmation.decidedAt.map(words.timeAndAge),
            "On the phone": confirmation.decidedBy.map(visit.link),
            "Wrong codes": confirmation.wrongCodes > 0 ? "\(confirmation.wrongCodes)" : nil,
            "Confirmation": "<code>\(confirmation.id)</code>",
        ])
    }
}

extension Confirmation {
    var title: String { "Confirmation: \(subject.kind.replacing("_", with: " "))" }

    var badge: HTML {
        switch state {
        case .waiting: .badge("Waiting for the phone", .warn)
        case .approved: .badge(spentAt == nil ? "Approved" : "Approved and used", .good)
        case .declined: .badge("Declined", .bad)
        case .expired: .badge("Expired")
        case .cancelled: .badge("Cancelled")
        }
    }
}
