/// A migration that only adds, so that servers of earlier releases can go on beside it.
struct Additions {
    /// A column that may be null, which neither database rewrites a table for.
    struct NewColumn {
        let table: StaticString
        let definition: SQL
    }

    /// An index on a table that may already be large.
    struct NewIndex {
        let name: StaticString
        let table: StaticString
        let definition: SQL
        let isUnique: Bool

        init(_ name: StaticString, on table: StaticString, _ definition: SQL, isUnique: Bool = false) {
            self.name = name
            self.table = table
            self.definition = definition
            self.isUnique = isUnique
        }

        func creation(_ options: SQL = "") -> SQL {
            "CREATE \(sql: isUnique ? "UNIQUE " : "")INDEX \(sql: options)\(table: name) ON \(table: table) \(sql: definition)"
        }
    }

    /// The table `upgrade` stands from when the columns are added until the version is recorded.
    static var beginning: [SQL] {
        [
            "CREATE TABLE \(table: "upgrade") (step bigint NOT NULL, claimed_at bigint NOT NULL)",
            "INSERT INTO \(table: "upgrade") VALUES (0, 0)",
        ]
    }
    static var ending: [SQL] { ["DROP TABLE \(table: "upgrade")"] }

    let version: Int
    let columns: [NewColumn]
    /// The statements that make the new tables, with their indexes.
    let tables: [SQL]
    let indexes: [NewIndex]

    /// The statements that add the columns and tables. They take no time once they have their locks.
    var changes: [SQL] {
        columns.map { "ALTER TABLE \(table: $0.table) ADD COLUMN \(sql: $0.definition)" } + tables
    }

    /// The statements that PostgreSQL runs before the changes. The first lock stops no request, and waits for a vacuum
    /// to yield. The one that a change needs stops every request behind it, so it is waited for only briefly.
    var locks: [SQL] {
        let tables = Dictionary(columns.map { ($0.table.description, $0.table) }) { first, _ in first }
        return tables.sorted { $0.key < $1.key }.map { "LOCK TABLE \(table: $0.value) IN SHARE UPDATE EXCLUSIVE MODE" }
            + ["SET LOCAL lock_timeout = '250ms'"]
    }
}
