import NecessaryCore

/// The tables of one store, and the numbered migrations that make them.
public struct StoreSchema: Sendable {
    public static let defaultTablePrefix: String = "necessary_"
    /// The number of the last migration that this version of the library has.
    public static var latestVersion: Int { migrations.count }

    /// A migration that has been released never changes.
    static var migrations: [[SQL]] { [version1, version2] }

    let dialect: StoreDialect
    let tablePrefix: String

    /// - Throws: `ConfigurationError` unless the prefix is a lower-case letter and up to 23 more, digits or `_`.
    public init(_ dialect: StoreDialect, tablePrefix: String = defaultTablePrefix) throws {
        let letters = UInt8(ascii: "a")...UInt8(ascii: "z")
        guard tablePrefix.utf8.count <= 24, tablePrefix.utf8.first.map(letters.contains) == true,
            tablePrefix.utf8.allSatisfy({ letters.contains($0) || $0.isASCIIDigit || $0 == UInt8(ascii: "_") })
        else {
            throw ConfigurationError("a table prefix is a lower-case letter and up to 23 more, digits or underscores")
        }
        self.dialect = dialect
        self.tablePrefix = tablePrefix
    }

    /// The statements that take a database from `version` to the latest, for a migration tool of your own. Run them in
    /// one transaction.
    public func statements(after version: Int = 0) -> [String] {
        Self.migrations.indices.dropFirst(max(version, 0)).flatMap { statements(ofMigration: $0 + 1).map(\.sql) }
    }

    /// The version goes in first, so that of two hosts that start together the second stops there.
    private func statements(ofMigration version: Int) -> [StoreStatement] {
        let versions: SQL = "CREATE TABLE IF NOT EXISTS \(table: "versions") (version bigint PRIMARY KEY)"
        return [
            versions.statement(for: self), StoreStatement("INSERT INTO \(tablePrefix)versions VALUES (\(version))"),
        ]
            + Self.migrations[version - 1].map { $0.statement(for: self) }
    }

    func prepare(_ driver: any StoreDriver, migrating: Bool) async throws {
        var version = try await version(in: driver)
        while migrating, version < Self.latestVersion {
            let lock: SQL = "SELECT 1 \(postgres: "FROM pg_advisory_xact_lock(hashtext(\(tablePrefix)))")"
            do {
                version += 1
                _ = try await driver.execute(
                    inTransaction: [lock.statement(for: self)] + statements(ofMigration: version))
            } catch {
                let reached = try await self.version(in: driver)
                guard reached >= version else { throw error }
                version = reached
            }
        }

        guard version <= Self.latestVersion else {
            throw ConfigurationError(
                "the database is at version \(version), and this library knows only up to \(Self.latestVersion): upgrade it"
            )
        }
        guard version == Self.latestVersion else {
            throw ConfigurationError(
                "the database is at version \(version), and \(Self.latestVersion) is needed: see 'necessary schema'")
        }
    }

    private func version(in driver: any StoreDriver) async throws -> Int {
        let name = tablePrefix + "versions"
        let exists: SQL = """
            SELECT 1 \(postgres: "WHERE to_regclass(\(name)) IS NOT NULL", sqlite: "FROM sqlite_master WHERE name = \(name)")
            """
        guard try await !driver.execute(exists.statement(for: self)).isEmpty else { return 0 }
        let highest: SQL = "SELECT coalesce(max(version), 0) FROM \(table: "versions")"
        var row = Row(try await driver.execute(highest.statement(for: self)).first ?? [])
        return try row.next()
    }
}
