/// An account's state, its phones, what has happened to it, and whom it is linked with.
struct AccountPage {
    private static let phonesOnAPage: Int = 50

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page(of account: AccountID) async throws -> Page {
        let skip: UInt32? = try visit.query.valueIfPresent("skip")
        let skipped = Int(skip ?? 0)
        let file = try await visit.records.file(of: account) { Array($0.dropFirst(skipped).prefix(Self.phonesOnAPage)) }
        let more = HTML.row([
            "<a href=\"\(visit.address("decisions", account.text))\">All its decisions</a>",
            "<a href=\"\(visit.address("trail").with("account", account.text))\">Its audit trail</a>",
        ])
        let body: HTML = """
            <section aria-label="Summary">\(facts(of: file))\(buttons(for: file))</section>
            \(HTML.section("Phones", phones(of: file, after: skipped)))
            \(HTML.section("Timeline", "\(try await Timeline(of: account, in: visit).table(of: 30))\(more)"))
            \(try await links(of: account))
            """
        return Page(title: "Account \(account)", body: body)
    }

    private func facts(of file: AccountFile) -> HTML {
        let words = visit.words
        let stops: [HTML] = [
            file.frozenSince.map { "\(HTML.badge("Frozen", .bad))since \(words.time($0)) " },
            file.isMarked ? .badge("Marked as fraud", .bad) : nil,
        ].compactMap { $0 }
        let pin = file.pin.map { pin -> HTML in
            let tries = pin.wrongTries > 0 ? HTML.badge("Wrong tries: \(pin.wrongTries)", .warn) : ""
            return "\(pin.isLocked ? HTML.badge("Locked", .bad) : tries)Set \(words.timeAndAge(pin.setAt))"
        }
        return .facts([
            "State": stops.isEmpty ? .badge("Not stopped", .good) : "\(stops)",
            "First seen": file.firstSeenAt.map(words.timeAndAge),
            "PIN": pin ?? "None",
            "Legal hold": file.legalHoldUntil.map { "Records from before its erasure are kept until \($0.day)" },
        ])
    }

    private func buttons(for file: AccountFile) -> HTML {
        let marking: TrailEntry.Action = file.isMarked ? .clearAccountMark : .markAccount
        let kinds: [TrailEntry.Action?] = [
            visit.gate.confirmations == nil ? nil : .askToConfirm,
            .stolenAccount,
            file.frozenSince == nil ? .freeze : .unfreeze,
            file.pin == nil ? nil : .voidPIN,
            visit.gate.risk == nil ? nil : marking,
            .export,
            .eraseAccount,
            file.legalHoldUntil == nil ? nil : .liftLegalHold,
        ]
        return .row(kinds.map { $0.flatMap { visit.button($0, file.account.text) } })
    }

    private func phones(of file: AccountFile, after skipped: Int) -> HTML {
        let rows = file.phones.map { phone -> [HTML] in
            let key = phone.file.identity.thumbprint
            let linkedAt = phone.file.linkedAt(to: file.account)
            func button(_ kind: TrailEntry.Action) -> HTML? {
                visit.button(kind, key, with: ("account", file.account.text), about: key.label)
            }
            let isOff = phone.file.switchOff != nil
            return [
                "\(phone.file.title), \(visit.link(key))",
                "\(phone.file.stops)\(visit.words.badge(phone.trust))",
                phone.file.attestationBadge,
                linkedAt.map { "\(visit.words.span(visit.records.now.seconds(since: $0))) ago" } ?? "",
                phone.file.summary.lastScan.map {
                    "\(visit.words.span(visit.records.now.seconds(since: $0.receivedAt))) ago"
                } ?? "",
                .row([button(isOff ? .restorePhone : .lostPhone), phone.awaitsTrust ? button(.approvePhone) : nil]),
            ]
        }
        let table = HTML.table(
            "Phones", [.name("Phone"), "Trust", "Attestation", .short("First used"), .short("Last scan"), .actions],
            rows,
            orElse: "It has signed in on no phone.")
        guard file.phoneCount > file.phones.count else { return table }
        let first = visit.address(of: file.account)
        let next = skipped + Self.phonesOnAPage
        let pager = HTML.pager(
            first: skipped == 0 ? nil : first, next: next < file.phoneCount ? first.with("skip", next) : nil)
        return "\(table)\(HTML.note("It has \(file.phoneCount.grouped) phones in all."))\(pager)"
    }

    /// The section on links to other accounts. Its list says all that its drawing does, for those who cannot see the
    /// drawing and for those who want to follow a link.
    private func links(of account: AccountID) async throws -> HTML {
        guard let connections = try await visit.records.connections(of: account), !connections.links.isEmpty else {
            return ""
        }
        func others(_ links: [RiskLinkRecord]) -> HTML {
            let accounts = Set(links.map(\.account)).subtracting([account]).sorted { $0.text < $1.text }
            let rest = accounts.count > 30 ? " and \(accounts.count - 30) more" : ""
            return accounts.isEmpty ? "None" : "\(HTML.joined(accounts.prefix(30).map(visit.link)))\(rest)"
        }
        let facts = HTML.facts([
            "On the same phones": others(connections.sharingKeys), "Perhaps on them": others(connections.leads),
        ])
        let drawing: HTML =
            "<div class=\"wide\" tabindex=\"0\" role=\"group\" aria-label=\"Drawing\">\(connections.drawing)</div>"
        return .section("Links to other accounts", "\(facts)\(drawing)")
    }
}
