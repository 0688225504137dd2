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
        let statements = statements.map { $0.statement(for: schema) }
        guard statements.count == 1 else { return try await !driver.execute(inTransaction: statements).isEmpty }
        return try await !driver.execute(statements[0]).isEmpty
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
        try await write(
            version == 0
                ? """
                INSERT INTO \(table: table) (\(sql: key.name), \(sql: columns)) VALUES (\(key.value), \(sql: values))
                ON CONFLICT DO NOTHING RETURNING 1
                """
                : """
                UPDATE \(table: table) SET (\(sql: columns)) = (\(sql: values))
                WHERE \(sql: key.name) = \(key.value) AND version = \(version) RETURNING 1
                """)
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
