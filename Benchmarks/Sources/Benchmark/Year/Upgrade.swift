import Foundation
import NecessaryPostgres
import NecessarySQLite
import NecessaryTesting

/// Upgrades a database of the first release while one of its servers writes. On SQLite it then sweeps beside that writer.
func measureUpgrade(_ scale: Scale) async throws {
    let path = FileManager.default.temporaryDirectory.appendingPathComponent("benchmark-\(UUID()).db").path
    defer { for end in ["", "-wal", "-shm"] { try? FileManager.default.removeItem(atPath: path + end) } }
    try await upgrade(phones: scale.isQuick ? 500 : 1_000_000, scale) {
        try Database.driver(connections: 1, timeout: $0)
    }
    try await upgrade(phones: scale.isQuick ? 500 : 100_000, scale) { try SQLiteStoreDriver(path: path, timeout: $0) }
}

private func upgrade(phones: Int, _ scale: Scale, driver: (_ timeout: Duration) throws -> any StoreDriver) async throws
{
    let old = try driver(.seconds(3600))
    let prefix = "u\(UInt32.random(in: 0 ... .max))_"
    let schema = try StoreSchema(old.dialect, tablePrefix: prefix)
    let version1 = schema.statements().dropLast(schema.statements(after: 1).count)
    _ = try await old.execute(inTransaction: version1.map { StoreStatement($0) })

    // Only the tables that gain a column or an index take any time.
    let population = Population(payoutsPerDay: phones / 10, names: Names(dialect: old.dialect), now: ManualClock().now)
    let counts = ["installations": phones, "handoffs": phones, "risk_events": 5 * phones, "risk_decisions": 2 * phones]
    let rows = population.rows.compactMap { rows in
        counts[rows.table].map { Cloner.Rows(table: rows.table, count: $0, like: rows.like, values: rows.values) }
    }
    try await Cloner(old, prefix: prefix).load(rows)

    let write =
        "INSERT INTO \(prefix)risk_events (kind, time, keep_until, account) VALUES ('scan', 0, \(Int64.max), 'old')"
    let new = try driver(scale.isQuick ? .seconds(120) : .seconds(2))
    try await beside(write, through: old, "Upgrading \(phones) phones on \(old.dialect.name)") {
        _ = try await SQLStore(new, tablePrefix: prefix)
    }
    guard old.dialect == .sqlite else { return }
    let store = try await SQLStore(new, tablePrefix: prefix)
    try await beside(write, through: old, "Sweeping \(phones / 2) events on sqlite") {
        let removed = try await store.sweepRiskHistory(before: Timestamp(unixSeconds: .max), limit: phones / 2)
        try require(removed == phones / 2, "\(removed) were swept")
    }
}

/// Times `work`, and the writes that another server makes meanwhile.
private func beside(_ write: String, through driver: any StoreDriver, _ name: String, work: () async throws -> Void)
    async throws
{
    showProgress(name)
    let writing = Task {
        var waits: [Double] = []
        repeat {
            waits.append(
                try await Meter.time(CLOCK_MONOTONIC) { try await Task { _ = try await driver.run(write) }.value })
        } while (try? await Task.sleep(for: .milliseconds(10))) != nil
        return waits
    }
    let time = try await Meter.time(CLOCK_MONOTONIC, work)
    writing.cancel()
    let waits = try await writing.value
    show(
        name, "%7.1f s; of %ld writes, p99 %.0f ms, the longest %.0f ms", time / 1e6, waits.count,
        waits.quantile(0.99) / 1000, waits.quantile(1) / 1000)
}
