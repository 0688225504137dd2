import Foundation
import NecessaryPostgres
import NecessarySQL

/// New tables on the throwaway server at `NECESSARY_TEST_POSTGRES`, behind a driver that counts its round trips.
final class Database: StoreDriver {
    private actor Counter {
        var value: Int = 0

        func add() { value += 1 }
    }

    let dialect: StoreDialect = .postgres
    let prefix: String = "b\(UInt32.random(in: 0 ... .max))_"
    private let driver: PostgresStoreDriver
    private let counter: Counter = Counter()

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

    func roundTrips(of work: () async throws -> Void) async rethrows -> Int {
        let before = await counter.value
        try await work()
        return await counter.value - before
    }

    /// Adds rows in bulk, and leaves the table as it would be after a while in service.
    func load(_ table: String, _ rows: String) async throws {
        showProgress("loading \(table)")
        for sql in ["INSERT INTO \(prefix)\(table) \(rows)", "VACUUM ANALYZE \(prefix)\(table)", "CHECKPOINT"] {
            _ = try await driver.execute(StoreStatement(sql))
        }
    }

    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
        await counter.add()
        return try await driver.execute(statement)
    }

    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
        await counter.add()
        return try await driver.execute(inTransaction: statements)
    }
}

extension StoreDriver {
    @discardableResult
    func run(_ sql: String) async throws -> [[StoreValue]] {
        try await execute(StoreStatement(sql))
    }
}
