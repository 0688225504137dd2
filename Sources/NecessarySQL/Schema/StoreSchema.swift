import NecessaryCore

/// The tables of one store, and the numbered migrations that make them.
///
/// ``SQLStore`` migrates by itself. You need this type only if a tool of your own must change the tables.
///
/// ```swift
/// let schema = try StoreSchema(.postgres)
/// for statement in schema.statements(after: 1) { print(statement + ";") }
/// ```
public struct StoreSchema: Sendable {
    /// What the name of every table and index begins with unless you choose otherwise: `necessary_`.
    public static let defaultTablePrefix: String = "necessary_"
    /// The number of the last migration that this version of the library has.
    public static var latestVersion: Int { 1 + additions.count }

    /// The migrations after the first. One that has been released never changes.
    static var additions: [Additions] { [version2] }

    let dialect: StoreDialect
    let tablePrefix: String

    /// Describes the tables for one kind of database, under one prefix.
    ///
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
        let later = Self.additions.filter { $0.version > version }.flatMap { additions in
            [record(of: additions)] + texts(additions.changes + additions.indexes.map { $0.creation() })
        }
        guard version < 1 else { return later }
        // The version goes in first, so that of two hosts that start together the second stops there.
        return texts(
            [
                "CREATE TABLE IF NOT EXISTS \(table: "versions") (version bigint PRIMARY KEY)",
                "INSERT INTO \(table: "versions") VALUES (1)",
            ] + Self.version1) + later
    }

    /// The statements that take a PostgreSQL database from `version` to the latest while it is in service. Run them one
    /// by one, and in no transaction of your own. If they stop halfway, opening the store finishes them.
    package func onlineStatements(after version: Int) -> [String] {
        Self.additions.filter { $0.version > version }.flatMap { additions in
            texts(["BEGIN"] + Additions.beginning + additions.locks + additions.changes + ["COMMIT"])
                + texts(["SET statement_timeout = 0"] + additions.indexes.map { $0.creation("CONCURRENTLY ") })
                + ["BEGIN", record(of: additions)] + texts(Additions.ending + ["COMMIT"])
        }
    }

    /// The statement that records a migration. A release refuses to start where the highest number is above its own. So
    /// a version that only adds is written as a negative number, which lets earlier releases start again.
    func record(of additions: Additions) -> String {
        "INSERT INTO \(tablePrefix)versions VALUES (\(-additions.version))"
    }

    func texts(_ statements: [SQL]) -> [String] {
        statements.map { $0.statement(for: self).sql }
    }
}
