/// Customers' phones that a scan has put on hold, the hold that ends last first.
struct HeldPhones {
    private static let title: String = "Phones held by a scan"

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        let key: KeyThumbprint? = try visit.query.valueIfPresent("after")
        let last = try key.map { (Timestamp(unixSeconds: try visit.query.value("end")), $0) }
        return Page(title: Self.title, section: .queue, body: "<section>\(try await list(20, after: last))</section>")
    }

    /// The first few held phones, as a section of the home page.
    func section() async throws -> HTML {
        .section(Self.title, try await list(5, after: nil))
    }

    private func list(_ count: Int, after last: (Timestamp, KeyThumbprint)?) async throws -> HTML {
        let read = try await visit.records.heldPhones(after: last, limit: count + 1)
        var rows: [[HTML]] = []
        for held in read.prefix(count) {
            let accounts = try await visit.records.accounts(on: held.installation)
            let causes = try await visit.records.causes(of: held.hold)
            rows.append([
                visit.link(held.installation), .joined(accounts.prefix(3).map(visit.link)),
                "\(held.hold.decision.badge)\(causes.titles)",
                visit.words.timeAndAge(held.hold.endsAt),
            ])
        }
        let first = visit.address("held-phones")
        let next = read.dropLast().last.map {
            first.with("after", $0.installation).with("end", $0.hold.endsAt.unixSeconds)
        }
        let table = HTML.table(
            Self.title, [.short("Phone"), .name("Account"), "Why", .short("Until")], rows,
            orElse: "No customer's phone is held.")
        return "\(table)\(HTML.pager(first: last == nil ? nil : first, next: read.count > count ? next : nil))"
    }
}
