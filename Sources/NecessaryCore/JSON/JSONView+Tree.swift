extension JSONView {
    /// A view of a value that was built in memory, and never had a text.
    package init(_ value: JSONValue) {
        var indexer = TreeIndexer()
        indexer.add(value, named: "")
        self.init(JSONIndex(bytes: indexer.bytes, entries: indexer.entries), at: 0)
    }
}

/// Indexes a tree. Its bytes are only the names and the strings.
private struct TreeIndexer {
    private(set) var bytes: [UInt8] = []
    private(set) var entries: [JSONIndex.Entry] = []

    mutating func add(_ value: JSONValue, named name: String) {
        let position = entries.count
        let nameBytes = append(name)
        var entry = JSONIndex.Entry(
            name: JSONIndex.Name(bytes: nameBytes, tag: bytes.withBytes(in: nameBytes, NameTag.init)))
        entries.append(entry)

        switch value {
        case .null: entry.kind = .null
        case .bool(let bool): entry.kind = .bool(bool)
        case .integer(let integer): entry.kind = .integer(integer)
        case .real(let real): entry.kind = .real(real)
        case .string(let text):
            entry.kind = .string
            entry.text = append(text)
        case .array(let elements):
            entry.kind = .array
            for element in elements { add(element, named: "") }
        case .object(let object):
            entry.kind = .object
            for member in object.members { add(member.value, named: member.name) }
        }
        entry.end = entries.count
        entries[position] = entry
    }

    private mutating func append(_ text: String) -> Range<Int> {
        bytes += text.utf8
        return bytes.count - text.utf8.count..<bytes.count
    }
}
