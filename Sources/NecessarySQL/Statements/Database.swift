import NecessaryCore

/// A driver, and the schema that its statements are written for.
struct Database: Sendable {
    let driver: any StoreDriver
    let schema: StoreSchema

    func rows<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) async throws -> [Value] {
        try await driver.execute(sql.statement(for: schema)).readingRows(by: read)
    }

    func row<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) async throws -> Value? {
        try await rows(sql, read).first
    }

    func finds(_ select: SQL) async throws -> Bool {
        try await !driver.execute(select.statement(for: schema)).isEmpty
    }

    /// Runs the statements as one step. Returns whether the last gave a row, as one with `RETURNING` does if it wrote.
    @discardableResult
    func write(_ statements: SQL...) async throws -> Bool {
        try await write(statements)
    }

    @discardableResult
    func write(_ statements: [SQL]) async throws -> Bool {
        try await !run(statements).isEmpty
    }

    /// Runs the statements as one step, and returns the last one's rows.
    func run(_ statements: [SQL]) async throws -> [[StoreValue]] {
        let statements = statements.map { $0.statement(for: schema) }
        guard statements.count == 1 else { return try await driver.execute(inTransaction: statements) }
        return try await driver.execute(statements[0])
    }

    /// Inserts the row with this key, or overwrites it.
    func set(in table: StaticString, key: (name: SQL, value: some Column), _ columns: SQL, _ values: SQL) async throws {
        try await write(
            """
            INSERT INTO \(table: table) (\(sql: key.name), \(sql: columns)) VALUES (\(key.value), \(sql: values))
            ON CONFLICT (\(sql: key.name)) DO UPDATE SET (\(sql: columns)) = (\(sql: values))
            """)
    }

    /// Overwrites the row with this key if it is at `version`, or if that is 0, inserts it unless there is one.
    func replace(
        in table: StaticString, key: (name: SQL, value: some Column), ifAtVersion version: Int64, _ columns: SQL,
        _ values: SQL
    ) async throws -> Bool {
        try await write(.replacing(in: table, key: key, ifAtVersion: version, columns, values))
    }
}

extension SQL {
    /// The condition of a write that depends on nothing.
    static var always: SQL { "1 = 1" }

    /// The statement of `Database.replace`, which writes only under `condition`.
    static func replacing(
        in table: StaticString, key: (name: SQL, value: some Column), ifAtVersion version: Int64, _ columns: SQL,
        _ values: SQL, if condition: SQL = .always
    ) -> SQL {
        guard version != 0 else {
            return """
                INSERT INTO \(table: table) (\(sql: key.name), \(sql: columns)) SELECT \(key.value), \(sql: values)
                WHERE \(sql: condition) ON CONFLICT DO NOTHING RETURNING 1
                """
        }
        return """
            UPDATE \(table: table) SET (\(sql: columns)) = (\(sql: values))
            WHERE \(sql: key.name) = \(key.value) AND version = \(version) AND \(sql: condition) RETURNING 1
            """
    }
}

extension [[StoreValue]] {
    func readingRows<Value>(by read: (inout Row) throws -> Value) rethrows -> [Value] {
        try map { values in
            var row = Row(values)
            return try read(&row)
        }
    }
}
