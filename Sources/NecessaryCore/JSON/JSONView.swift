/// One value in a JSON text that has been read. Looking at it, or comparing it, allocates nothing.
package struct JSONView: Sendable {
    /// What a value is. One that is not a string, an array or an object is held here whole.
    package enum Kind: Equatable, Sendable {
        case null
        case bool(Bool)
        case integer(Int64)
        case real(Double)
        case string
        case array
        case object
    }

    /// The elements of an array, or the members of an object.
    package struct Children: Sequence, IteratorProtocol {
        fileprivate let index: JSONIndex
        fileprivate var position: Int
        fileprivate let end: Int

        package mutating func next() -> JSONView? {
            guard position < end else { return nil }
            defer { position = index.entries[position].end }
            return JSONView(index, at: position)
        }
    }

    let index: JSONIndex
    private let position: Int

    init(_ index: JSONIndex, at position: Int) {
        self.index = index
        self.position = position
    }

    var entry: JSONIndex.Entry { index.entries[position] }

    package var kind: Kind { entry.kind }

    package var isObject: Bool { kind == .object }

    package var bool: Bool? {
        if case .bool(let value) = kind { value } else { nil }
    }

    package var integer: Int64? {
        if case .integer(let value) = kind { value } else { nil }
    }

    /// The value of an integer or a real.
    package var number: Double? {
        if case .real(let value) = kind { value } else { integer.map(Double.init) }
    }

    /// The UTF-8 of a string.
    package var utf8: ArraySlice<UInt8>? { kind == .string ? index.bytes[entry.text] : nil }

    package var string: String? { kind == .string ? decoded(entry.text) : nil }

    /// The value's name if it is a member of an object, and otherwise no text.
    package var name: String { decoded(entry.name.bytes) }

    /// What an array or an object holds. Any other value holds nothing.
    package var children: Children { Children(index: index, position: position + 1, end: entry.end) }

    package var elements: Children? { kind == .array ? children : nil }

    package var members: Children? { kind == .object ? children : nil }

    /// The length of the value's text in bytes.
    package var byteCount: Int { entry.text.count }

    package var hasChildren: Bool { entry.end > position + 1 }

    package var childCount: Int { children.count { _ in true } }

    /// A member of an object. Anything else has none.
    package subscript(name: String) -> JSONView? {
        guard isObject else { return nil }
        var name = name
        return name.withUTF8 { index.member(named: $0, of: position) }.map { JSONView(index, at: $0) }
    }

    /// Whether it is a string with the same bytes.
    package func isString(_ text: String) -> Bool {
        var text = text
        return kind == .string && text.withUTF8 { index.bytes.has($0, at: entry.text) }
    }

    /// Whether it is a member whose name has the same bytes.
    package func isNamed(_ name: String) -> Bool {
        var name = name
        return name.withUTF8 { index.bytes.has($0, at: entry.name.bytes) }
    }

    /// The value as a tree.
    package var value: JSONValue {
        switch kind {
        case .null: .null
        case .bool(let value): .bool(value)
        case .integer(let value): .integer(value)
        case .real(let value): .real(value)
        case .string: .string(decoded(entry.text))
        case .array: .array(children.map(\.value))
        case .object: .object(JSONObject(uniqueMembers: children.map { ($0.name, $0.value) }))
        }
    }

    private func decoded(_ range: Range<Int>) -> String {
        index.bytes.withBytes(in: range) { String(decoding: $0, as: UTF8.self) }
    }
}
