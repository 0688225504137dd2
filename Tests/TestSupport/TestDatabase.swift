import Foundation
import NecessaryPostgres
import NecessarySQL
import NecessarySQLite
import NecessaryTesting

public typealias FullStore = GateStore

/// The stores that this build and this machine can test. `make test` has all three.
public enum StoreKind: String, Sendable {
    case memory, sqlite, postgres

    public static var all: [StoreKind] { [.memory] + sql }

    public static var sql: [StoreKind] {
        var kinds: [StoreKind] = []
        #if SQLite
            kinds.append(.sqlite)
        #endif
        #if Postgres
            if TestDatabase.postgresURL != nil { kinds.append(.postgres) }
        #endif
        return kinds
    }

    /// An empty store, which lasts as long as `body` runs.
    public func withStore<Value>(_ body: (any FullStore) async throws -> Value) async throws -> Value {
        guard self != .memory else { return try await body(InMemoryStore()) }
        let database = try TestDatabase(self)
        defer { withExtendedLifetime(database) {} }
        return try await body(database.store(database.sharedDriver()))
    }
}

/// A new SQLite file, or a new table prefix on the server at `NECESSARY_TEST_POSTGRES`.
public final class TestDatabase: Sendable {
    public struct NotBuilt: Error {}

    public static let postgresURL: String? = ProcessInfo.processInfo.environment["NECESSARY_TEST_POSTGRES"]
    private static let sharedPostgres: Locked<(any StoreDriver)?> = Locked(nil)

    public let kind: StoreKind
    public let tablePrefix: String = "t\(UInt64.random(in: 0 ... .max))_"
    private let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent("necessary-\(UUID())")

    public init(_ kind: StoreKind) throws {
        self.kind = kind
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    public var path: String { folder.appendingPathComponent("store.db").path }

    /// Connections of its own, as another process would have. The timeout allows for a busy machine.
    public func driver(
        connections: Int = 1, timeout: Duration = .seconds(120), keepsSessionState: Bool = true
    ) throws -> any StoreDriver {
        #if SQLite
            if kind == .sqlite { return try SQLiteStoreDriver(path: path, timeout: timeout) }
        #endif
        #if Postgres
            if kind == .postgres, let url = Self.postgresURL {
                var settings = PostgresStoreDriver.Settings()
                settings.connections = connections
                settings.timeout = timeout
                settings.keepsSessionState = keepsSessionState
                return try PostgresStoreDriver(
                    url: url + (keepsSessionState ? "" : "?options=-c%20statement_timeout%3D2min"), settings: settings)
            }
        #endif
        throw NotBuilt()
    }

    /// One pool for all tests, so that those that run together do not use up the server's connections.
    public func sharedDriver() throws -> any StoreDriver {
        guard kind == .postgres else { return try driver() }
        return try Self.sharedPostgres.withLock { shared in
            let driver = try shared ?? driver(connections: 16)
            shared = driver
            return driver
        }
    }

    /// All that each of the store's tables holds, as text, by its name without the prefix.
    public func rowsByTable(through driver: any StoreDriver) async throws -> [String: String] {
        let listing =
            kind == .sqlite
            ? "SELECT name FROM sqlite_schema WHERE type = 'table'" : "SELECT tablename::text FROM pg_tables"
        let tables = try await driver.execute(StoreStatement(listing)).compactMap(\.first?.text)
        var texts: [String: String] = [:]
        for table in tables where table.hasPrefix(tablePrefix) {
            let values = try await driver.execute(StoreStatement("SELECT * FROM \(table)")).joined()
            texts[String(table.dropFirst(tablePrefix.count))] =
                values.map { $0.text ?? "\($0.integer ?? 0)" }.joined(separator: "\n")
        }
        return texts
    }

    public func store(_ driver: (any StoreDriver)? = nil, migrating: Bool = true) async throws -> SQLStore {
        try await SQLStore(driver ?? self.driver(), tablePrefix: tablePrefix, migrating: migrating)
    }
}
