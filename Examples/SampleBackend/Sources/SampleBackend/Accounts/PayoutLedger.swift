import NecessarySQL

/// The payouts that were made from the web. No money moves.
protocol PayoutLedger: Sendable {
    func add(_ summary: String, to account: AccountID) async throws
    func payouts(of account: AccountID) async throws -> [String]
}

actor MemoryPayoutLedger: PayoutLedger {
    private var summaries: [AccountID: [String]] = [:]

    func add(_ summary: String, to account: AccountID) {
        summaries[account, default: []].append(summary)
    }

    func payouts(of account: AccountID) -> [String] {
        summaries[account] ?? []
    }
}

/// The ledger in a database. `SQLAccountStore` makes its table.
struct SQLPayoutLedger: PayoutLedger {
    let driver: any StoreDriver

    func add(_ summary: String, to account: AccountID) async throws {
        _ = try await driver.execute(
            StoreStatement("INSERT INTO sample_payouts VALUES ($1, $2)", [.text(account.text), .text(summary)]))
    }

    func payouts(of account: AccountID) async throws -> [String] {
        let query = StoreStatement("SELECT summary FROM sample_payouts WHERE account = $1", [.text(account.text)])
        return try await driver.execute(query).compactMap { $0.first?.text }
    }
}
