@_exported import NecessaryCore
@_exported import NecessaryStore

/// A store that keeps every module's records in SQLite or PostgreSQL.
///
/// Open one when your server starts, and share it among all requests.
///
/// ```swift
/// func openStore(over driver: some StoreDriver) async throws -> SQLStore {
///     try await SQLStore(driver, tablePrefix: "phones_")
/// }
/// ```
public final class SQLStore: DeviceStore {
    let database: Database
    let nonces: Batcher<SpentNonce, Bool>
    let lookups: Batcher<InstallationLookup, [StoreValue]?>

    /// Opens the store, and brings its tables up to date. Any number of hosts may do so at once.
    ///
    /// - Parameters:
    ///   - driver: The way to the database.
    ///   - tablePrefix: Begins the name of every table and index.
    ///   - migrating: Pass false if a tool of your own runs the statements of ``StoreSchema``.
    /// - Throws: `ConfigurationError` if a setting of the database's is unsafe, or if the tables are of a version that
    ///   this library cannot serve and may not migrate.
    public convenience init(
        _ driver: any StoreDriver, tablePrefix: String = StoreSchema.defaultTablePrefix, migrating: Bool = true
    ) async throws {
        let schema = try StoreSchema(driver.dialect, tablePrefix: tablePrefix)
        let database = Database(driver: driver, schema: schema)
        try await database.checkAssumptions()
        try await Migrator(database: database).prepare(migrating: migrating)
        self.init(over: database)
    }

    private init(over database: Database) {
        self.database = database
        nonces = Batcher(isRepeatable: false) { [database] in try await database.spend($0) }
        lookups = Batcher(isRepeatable: true) { [database] in try await database.find($0) }
    }

    /// What to pass as `spendingIn:`, so that a report, a reviewer's release or a confirmation is spent through a
    /// transaction that you have open.
    ///
    /// The transaction's connection must not be from this store's pool, which is read from while it is held.
    ///
    /// - Parameter execute: Runs a statement inside that transaction, and returns its rows.
    public func reports(
        through execute: @escaping @Sendable (StoreStatement) async throws -> [[StoreValue]]
    ) -> any ReportSpending {
        let driver = OpenTransaction(dialect: database.schema.dialect, run: execute)
        return SQLStore(over: Database(driver: driver, schema: database.schema))
    }
}

/// Runs statements inside a transaction that the host commits.
private struct OpenTransaction: StoreDriver {
    let dialect: StoreDialect
    let run: @Sendable (StoreStatement) async throws -> [[StoreValue]]

    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
        try await run(statement)
    }

    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
        var rows: [[StoreValue]] = []
        for statement in statements { rows = try await run(statement) }
        return rows
    }
}

extension SQLStore: AccountErasing {
    public func eraseRecords(of account: AccountID) async throws {
        try await eraseRiskRecords(of: account)
        try await eraseOperatorRecords(of: account)
        try await database.erase(
            .rows(of: account, in: "audit_events"), .rows(of: account, in: "handoffs"),
            .rows(of: account, in: "handoff_audit"), .rows(of: account, in: "confirmations"))
    }
}
