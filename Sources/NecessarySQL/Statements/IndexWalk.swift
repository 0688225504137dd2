import NecessaryCore

/// The rows of a table that one stretch of an index leads to.
struct IndexWalk {
    let table: StaticString
    /// The index's name, or `nil` for the table's own order or for an index that has no name of ours.
    let index: SQL?
    /// What the index's first columns are equal to, and the condition of a partial index.
    var within: SQL = "1 = 1"
    /// The index's further columns, by which the rows are ordered.
    var order: [SQL] = []
    /// Where the stretch ends, and anything else that a row must meet.
    var condition: SQL = "1 = 1"
    /// What tells rows apart in SQLite.
    var rowKey: SQL = "rowid"

    /// The rows whose `keep_until` is before `time`.
    static func expired(_ table: StaticString, before time: Timestamp) -> IndexWalk {
        IndexWalk(
            table: table, index: "\(table: table)_by_expiry", order: ["keep_until"], condition: "keep_until < \(time)")
    }

    /// The rows of one account.
    static func rows(of account: AccountID, in table: StaticString) -> IndexWalk {
        IndexWalk(table: table, index: "\(table: table)_by_account", within: "account = \(account)")
    }

    /// The rows of one installation.
    static func rows(of installation: KeyThumbprint, in table: StaticString) -> IndexWalk {
        IndexWalk(table: table, index: "\(table: table)_by_installation", within: "thumbprint = \(installation)")
    }

    /// A statement that removes them all at once, and waits for any that is locked.
    var removal: SQL { "DELETE FROM \(sql: source) WHERE \(sql: within) AND \(sql: condition)" }

    /// The table, as a statement that must use the index names it.
    var source: SQL { "\(table: table) \(postgres: "", sqlite: index.map { "INDEXED BY \(sql: $0)" } ?? "")" }

    /// A select of the first rows.
    func first(_ count: Int, _ columns: SQL) -> SQL {
        let ordering: SQL = order.isEmpty ? "" : "ORDER BY \(sql: order.joined(by: ", "))"
        return
            "SELECT \(sql: columns) FROM \(sql: source) WHERE \(sql: within) AND \(sql: condition) \(sql: ordering) LIMIT \(count)"
    }

    /// A condition for the first rows, apart from those that another host is writing or sweeping. It never waits.
    func isAmongFirst(_ count: Int) -> SQL {
        let place = (order + [rowKey]).joined(by: ", ")
        // The partitions of a table share their `ctid`s, so the conditions are tested again, in a form that no index
        // serves.
        let postgres: SQL = """
            ctid \(in: "\(sql: first(count, "ctid")) FOR UPDATE SKIP LOCKED") AND (\(sql: within) AND \(sql: condition)) IS TRUE
            """
        return "\(postgres: postgres, sqlite: "\(sql: within) AND (\(sql: place)) IN (\(sql: first(count, place)))")"
    }
}
