/// Spends what serves once for one request, and gives it back if the request fails after all.
struct Spending {
    private let reports: any ReportSpending
    private let transaction: (any ReportSpending)?
    private var undoings: [@Sendable () async throws -> Void] = []

    init(reports: any ReportSpending, transaction: (any ReportSpending)?) {
        self.reports = transaction ?? reports
        self.transaction = transaction
    }

    /// Spends all the releases, or none. They go before the report, since every store can give one back.
    mutating func spendReleases(of decisions: [Decision]) async throws -> Bool {
        let transaction = transaction
        for release in decisions.compactMap(\.release) {
            try Task.checkCancellation()
            // A caller who hangs up must not leave it in doubt whether the release was spent.
            guard try await despiteCancellation({ try await release.apply(transaction) }) else {
                await giveBack()
                return false
            }
            undoings.append { try await release.undo(transaction) }
        }
        return true
    }

    mutating func spend(_ report: ReportID, at time: Timestamp) async throws -> Bool {
        guard try await reports.spendReport(report, at: time) else { return false }
        if let store = reports as? any ReportRestoring { undoings.append { try await store.restoreReport(report) } }
        return true
    }

    func record(_ decisions: [Decision]) async throws {
        for record in decisions.compactMap(\.record) { try await record(transaction) }
    }

    /// Undoes what was spent. If the store fails here too, it stays spent, which refuses a request and never passes
    /// one.
    mutating func giveBack() async {
        while let undo = undoings.popLast() { try? await despiteCancellation(undo) }
    }
}
