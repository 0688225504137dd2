import NecessaryCore

/// A read that can be sent alone, or as one part of a ``JointRead``.
struct Query<Value> {
    /// The selects whose rows together are the answer. They all have the same columns.
    let selects: [SQL]
    /// The columns by which the rows are sorted, if their order matters.
    var order: SQL?
    let read: (inout Row) throws -> Value

    var union: SQL { selects.joined(by: " UNION ALL ") }
}

extension Query {
    init(_ select: SQL, order: SQL? = nil, read: @escaping (inout Row) throws -> Value) {
        self.init(selects: [select], order: order, read: read)
    }
}

extension Database {
    func rows<Value>(_ query: Query<Value>) async throws -> [Value] {
        guard !query.selects.isEmpty else { return [] }
        let ordering: SQL = query.order.map { " ORDER BY \(sql: $0)" } ?? ""
        return try await rows("\(sql: query.union)\(sql: ordering)", query.read)
    }
}
