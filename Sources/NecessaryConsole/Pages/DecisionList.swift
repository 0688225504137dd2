/// All of an account's decisions, in pages.
struct DecisionList {
    private static let pageSize: Int = 50

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page(of account: AccountID) async throws -> Page {
        let before: DecisionID? = try visit.query.valueIfPresent("before")
        let read = try await visit.records.decisions(of: account, before: before, limit: Self.pageSize + 1)
        let decisions = read.prefix(Self.pageSize)
        let first = visit.address("decisions", account.text)
        let next = read.count > Self.pageSize ? first.with("before", decisions.last?.id) : nil
        let body: HTML = """
            <section><p>Account \(visit.link(account))</p>
            \(try await Timeline(decisions: Array(decisions), in: visit).table(of: Self.pageSize))
            \(HTML.pager(first: before == nil ? nil : first, next: next))</section>
            """
        return Page(title: "Decisions", body: body)
    }
}
