/// Writes that commit together. PostgreSQL gets them as one statement, which is one round trip, and SQLite as a
/// transaction.
///
/// In PostgreSQL no step sees what another wrote, apart from the rows that it returns under its name.
struct Steps {
    private let dialect: StoreDialect
    private var steps: [(name: SQL, statement: SQL)] = []

    init(for dialect: StoreDialect) {
        self.dialect = dialect
    }

    mutating func add(_ name: SQL, _ statement: SQL) {
        steps.append((name, statement))
    }

    /// What to send, given the last statement, whose rows are the answer.
    func ending(in last: SQL) -> [SQL] {
        guard dialect == .postgres, !steps.isEmpty else { return steps.map(\.statement) + [last] }
        let named = steps.map { step -> SQL in "\(sql: step.name) AS (\(sql: step.statement))" }
        return ["WITH \(sql: named.joined(by: ", ")) \(sql: last)"]
    }
}

extension SQL {
    /// The condition that a step with `RETURNING` wrote a row. In SQLite, that must be the step just before.
    static func didWrite(_ step: SQL) -> SQL {
        "\(postgres: "EXISTS (SELECT FROM \(sql: step))", sqlite: "(changes() > 0)")"
    }
}
