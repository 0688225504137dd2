import NecessaryCore

/// Reads a row's columns from left to right. One that makes no sense is an error, never a default.
struct Row {
    private var rest: ArraySlice<StoreValue>

    init(_ values: [StoreValue]) {
        rest = values[...]
    }

    mutating func next<Value: Column>() throws -> Value {
        try next { $0 as Value }
    }

    /// Reads a column, from which `convert` makes the value.
    mutating func next<Stored: Column, Value>(_ convert: (Stored) -> Value?) throws -> Value {
        let position = rest.startIndex
        guard let value = rest.popFirst().flatMap(Stored.init(stored:)).flatMap(convert) else {
            throw CouldNotCheck(.storeFailed, "column \(position + 1) of a stored row is no \(Value.self)")
        }
        return value
    }

    /// Reads a column that holds a JSON list.
    mutating func list<Element>(_ convert: (JSONValue) -> Element?) throws -> [Element] {
        try next { (json: JSONValue) in
            let elements = json.array?.compactMap(convert)
            return elements?.count == json.array?.count ? elements : nil
        }
    }

    /// Reads `count` columns that are absent together. It skips them and returns `nil` if the first is null.
    mutating func group<Value>(of count: Int, _ read: (inout Row) throws -> Value) rethrows -> Value? {
        guard rest.first == .null else { return try read(&self) }
        rest = rest.dropFirst(count)
        return nil
    }
}
