import NecessaryCore

/// Several queries with unlike columns as one statement of PostgreSQL's, which sees the database at one moment.
///
/// The parts are joined on a number that no two share. So each row has that number, then nulls for the parts before
/// its own, then its place in its part, and then its own columns.
struct JointRead<Answer> {
    private struct Part {
        /// The part's SQL, or `nil` for a query that asks for nothing.
        let select: SQL?
        let keep: (inout Answer, [[StoreValue]]) throws -> Void
    }

    private var parts: [Part] = []

    /// Adds a query, whose values `keep` puts in the answer.
    mutating func add<Value>(_ query: Query<Value>, keep: @escaping (inout Answer, [Value]) -> Void) {
        let number = parts.count
        let place: SQL = query.order.map { "row_number() OVER (ORDER BY \(sql: $0))" } ?? "0"
        let select: SQL = """
            (SELECT \(literal: number) AS part, \(sql: place), found.* FROM (\(sql: query.union)) found) part_\(literal: number)
            """
        parts.append(
            Part(select: query.selects.isEmpty ? nil : select) { keep(&$0, try $1.readingRows(by: query.read)) })
    }

    func read(from database: Database, into answer: inout Answer) async throws {
        var rowsOfParts: [[(place: Int64, columns: [StoreValue])]] = parts.map { _ in [] }
        for row in try await rows(from: database) {
            let own = row.dropFirst().drop { $0 == .null }
            guard let number = row.first.flatMap(Int.init(stored:)), parts.indices.contains(number),
                let place = own.first?.integer
            else { throw CouldNotCheck(.storeFailed, "the driver returned a row that belongs to no query") }
            rowsOfParts[number].append((place, Array(own.dropFirst())))
        }
        for (part, rows) in zip(parts, rowsOfParts) {
            try part.keep(&answer, rows.sorted { $0.place < $1.place }.map(\.columns))
        }
    }

    private func rows(from database: Database) async throws -> [[StoreValue]] {
        let selects = parts.compactMap(\.select)
        guard let first = selects.first else { return [] }
        let joined = selects.dropFirst().reduce(first) { "\(sql: $0) FULL JOIN \(sql: $1) USING (part)" }
        return try await database.run(["SELECT * FROM \(sql: joined)"])
    }
}
