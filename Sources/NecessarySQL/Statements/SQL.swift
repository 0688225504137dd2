/// SQL in which an interpolated value can only be a bound parameter. Its text comes from literals alone.
struct SQL: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    private enum Piece {
        case text(StaticString)
        case prefixed(StaticString)
        case number(Int)
        case parameter(StoreValue, type: String)
        case only(StoreDialect, SQL)
    }

    private var pieces: [Piece] = []

    init(literalCapacity: Int, interpolationCount: Int) {
        pieces.reserveCapacity(2 * interpolationCount + 1)
    }

    init(stringLiteral text: StaticString) {
        pieces = [.text(text)]
    }

    init(stringInterpolation: SQL) {
        self = stringInterpolation
    }

    mutating func appendLiteral(_ text: StaticString) {
        pieces.append(.text(text))
    }

    mutating func appendInterpolation<Value: Column>(_ value: Value) {
        pieces.append(.parameter(value.stored, type: Value.sqlType))
    }

    mutating func appendInterpolation<Value: Column>(_ value: Value?) {
        pieces.append(.parameter(value?.stored ?? .null, type: Value.sqlType))
    }

    mutating func appendInterpolation(sql: SQL) {
        pieces += sql.pieces
    }

    /// A number that belongs to the statement's shape, and is the same whatever its values are.
    mutating func appendInterpolation(literal number: Int) {
        pieces.append(.number(number))
    }

    /// The name of a table or an index, after the store's prefix.
    mutating func appendInterpolation(table name: StaticString) {
        pieces.append(.prefixed(name))
    }

    mutating func appendInterpolation(postgres: SQL, sqlite: SQL = "") {
        pieces += [.only(.postgres, postgres), .only(.sqlite, sqlite)]
    }

    /// Follows a column, which must be among what `select` gives. PostgreSQL then looks each up, and plans no join.
    mutating func appendInterpolation(in select: SQL) {
        appendInterpolation(postgres: "= ANY(ARRAY(\(sql: select)))", sqlite: "IN (\(sql: select))")
    }

    func statement(for schema: StoreSchema) -> StoreStatement {
        var text = ""
        var values: [StoreValue] = []
        render(for: schema, to: &text, &values)
        return StoreStatement(text, values)
    }

    private func render(for schema: StoreSchema, to text: inout String, _ values: inout [StoreValue]) {
        for piece in pieces {
            switch piece {
            case .text(let literal): text += literal.description
            case .prefixed(let name): text += schema.tablePrefix + name.description
            case .number(let number): text += String(number)
            case .only(let dialect, let sql):
                if dialect == schema.dialect { sql.render(for: schema, to: &text, &values) }
            case .parameter(let value, let type):
                values.append(value)
                text += schema.dialect == .postgres ? "$\(values.count)::\(type)" : "$\(values.count)"
            }
        }
    }
}

extension [SQL] {
    func joined(by separator: SQL) -> SQL {
        dropFirst().reduce(into: first ?? "") { joined, next in
            joined.appendInterpolation(sql: separator)
            joined.appendInterpolation(sql: next)
        }
    }
}
