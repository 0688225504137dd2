/// What has happened to an account or a phone, from all the records that tell of it.
struct Timeline {
    private struct Item {
        let time: Timestamp
        let what: HTML
        var detail: HTML = ""
        var phone: KeyThumbprint?
    }

    /// How many records of each kind are read, so that no flood of one kind hides another.
    private static let mostOfAKind: Int = 15

    private let visit: Visit
    private var items: [Item] = []

    init(decisions: [RiskDecision], in visit: Visit) async throws {
        self.visit = visit
        let done = try await visit.records.carriedOut(among: decisions)
        let explainer = Explainer(visit)
        items = decisions.map { decision in
            Item(
                time: decision.record.time,
                what: "<a href=\"\(visit.address(of: decision.id))\">\(visit.words.action(decision))</a>",
                detail: "\(decision.badges(at: visit.words.now, carriedOut: done))\(explainer.why(decision))",
                phone: decision.record.installation)
        }
    }

    init(of account: AccountID, in visit: Visit) async throws {
        let records = visit.records
        // A sign-in that was let through is left out here, since it is among the events.
        let decisions = try await records.decisions(of: account, before: nil, limit: 2 * Self.mostOfAKind).filter {
            $0.response != .allow || ![.signIn, .signUp].contains($0.evidence.exact.action)
        }
        try await self.init(decisions: decisions, in: visit)
        add(try await records.events(of: account, limit: Self.mostOfAKind))
        add(try await records.refusals(.account(account), limit: Self.mostOfAKind).filter { $0.decision == nil })
        add(try await records.confirmations(of: account, limit: Self.mostOfAKind))
        add(try await records.trail(of: account, limit: Self.mostOfAKind))
    }

    init(of phone: InstallationSummary, in visit: Visit) async throws {
        self.visit = visit
        add(try await visit.records.refusals(.installation(phone.identity.id), limit: Self.mostOfAKind))
        items += try await visit.records.lockouts(of: phone.identity, limit: Self.mostOfAKind).map {
            let reason = $0.reason.rawValue.lowercased().asTitle
            return Item(time: $0.receivedAt, what: "The app locked itself", detail: "\(reason)")
        }
        // Each account on the phone has an entry for the same call, so the entries of the first account are enough.
        if let account = phone.links.first?.account {
            add(try await visit.records.trail(of: account).filter { $0.installations.contains(phone.identity) })
        }
    }

    /// A table of the latest `count` items, the latest first.
    func table(of count: Int) -> HTML {
        let latest = items.sorted { $0.time > $1.time }.prefix(count)
        let hasPhones = latest.contains { $0.phone != nil }
        let rows = latest.map { [visit.words.time($0.time), $0.what, $0.detail, $0.phone.map(visit.link) ?? ""] }
        let columns: [Column] = [.short("When"), .phrase("What"), "Detail"] + (hasPhones ? [.short("Phone")] : [])
        return .table("Timeline", columns, rows, orElse: "Nothing yet.")
    }

    private mutating func add(_ events: [RiskEventRecord]) {
        let shown = events.filter { $0.decision == nil && $0.kind != RiskEvent.Kind.scan.rawValue }
        items += shown.map {
            Item(time: $0.time, what: "\(visit.words.event($0.kind, amount: $0.amount))", phone: $0.installation)
        }
    }

    private mutating func add(_ confirmations: [Confirmation]) {
        items += confirmations.map { confirmation in
            let details = confirmation.subject.details.prefix(3).map { "\($0.name): \($0.text.printable(limit: 60))" }
            return Item(
                time: confirmation.askedAt,
                what: "<a href=\"\(visit.address("confirmation", confirmation.id))\">\(confirmation.title)</a>",
                detail: "\(confirmation.badge)\(details.joined(separator: "; "))", phone: confirmation.decidedBy)
        }
    }

    private mutating func add(_ refusals: [RefusalRecord]) {
        items += refusals.map { refusal in
            Item(
                time: refusal.time,
                what: "<a href=\"\(visit.address("refusal", refusal.reference))\">Request refused</a>",
                detail: "\(refusal.explanation.startingASentence).")
        }
    }

    /// Adds the trail's entries in front of the other items, since within one second what an operator did is taken to
    /// have followed the rest.
    private mutating func add(_ entries: [TrailEntry]) {
        let done = entries.filter { $0.status != .refused }.map { entry in
            Item(
                time: entry.time, what: "<strong>\(entry.title)</strong> by \(entry.operatorName)",
                detail: "\(entry.outcome) <span class=\"note\">Reason: \(entry.reason)</span>",
                phone: entry.installations.first?.thumbprint)
        }
        items = done + items
    }
}
