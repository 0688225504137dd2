import Foundation
import NecessaryPostgres
import NecessarySQL

/// New tables on the throwaway server at `NECESSARY_TEST_POSTGRES`, behind a driver that counts its calls and can delay them.
final class Database: StoreDriver {
    /// What was asked of the database.
    struct Load: Hashable {
        var calls: Int = 0
        var commits: Int = 0
    }

    private actor Line {
        var load: Load = Load()
        var delay: Duration = .zero

        func setDelay(_ delay: Duration) { self.delay = delay }

        func carry(_ statements: [StoreStatement]) async throws {
            load.calls += 1
            if statements.contains(where: { !$0.sql.hasPrefix("SELECT") }) { load.commits += 1 }
            if delay > .zero { try await Task.sleep(for: delay, tolerance: .zero) }
        }
    }

    let dialect: StoreDialect = .postgres
    let prefix: String = "b\(UInt32.random(in: 0 ... .max))_"
    private let driver: PostgresStoreDriver
    private let line: Line = Line()

    init(connections: Int = 8) throws {
        driver = try Self.driver(connections: connections, timeout: .seconds(3600))
    }

    static func driver(connections: Int = 8, timeout: Duration) throws -> PostgresStoreDriver {
        guard let url = ProcessInfo.processInfo.environment["NECESSARY_TEST_POSTGRES"] else {
            throw BenchmarkError(description: "NECESSARY_TEST_POSTGRES names no server")
        }
        var settings = PostgresStoreDriver.Settings()
        settings.connections = connections
        settings.timeout = timeout
        return try PostgresStoreDriver(url: url, settings: settings)
    }

    func store() async throws -> SQLStore { try await SQLStore(self, tablePrefix: prefix) }

    func delayCalls(by delay: Duration) async { await line.setDelay(delay) }

    func load(of work: () async throws -> Void) async rethrows -> Load {
        let before = await line.load
        try await work()
        let after = await line.load
        return Load(calls: after.calls - before.calls, commits: after.commits - before.commits)
    }

    func roundTrips(of work: () async throws -> Void) async rethrows -> Int { try await load(of: work).calls }

    /// Adds rows in bulk, and leaves the table as it would be after a while in service.
    func load(_ table: String, _ rows: String) async throws {
        showProgress("loading \(table)")
        for sql in ["INSERT INTO \(prefix)\(table) \(rows)", "VACUUM ANALYZE \(prefix)\(table)", "CHECKPOINT"] {
            _ = try await driver.execute(StoreStatement(sql))
        }
    }

    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
        try await line.carry([statement])
        return try await driver.execute(statement)
    }

    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
        try await line.carry(statements)
        return try await driver.execute(inTransaction: statements)
    }
}

extension StoreDriver {
    @discardableResult
    func run(_ sql: String) async throws -> [[StoreValue]] {
        try await execute(StoreStatement(sql))
    }
}
