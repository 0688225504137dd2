/// A JSON text that has been read: its bytes, and a flat list of where each value stands in them.
///
/// Reading allocates nothing for a value. A ``JSONView`` looks at one, and makes a `String` or a ``JSONValue`` of it
/// only when it is asked to.
final class JSONIndex: Sendable {
    /// One value. Those that it holds follow it in the list, each before its own.
    struct Entry {
        var kind: JSONView.Kind = .null
        /// Its name, which is empty unless it is a member of an object.
        var name: Name = Name()
        /// All its bytes, or for a string those between the quotes.
        var text: Range<Int> = 0..<0
        /// The position of the next entry that is not inside this one.
        var end: Int = 0
        /// Whether its bytes are just what `serialized()` would write for it.
        var isPlain: Bool = false
    }

    /// Where a member's name stands.
    struct Name {
        var bytes: Range<Int> = 0..<0
        var tag: NameTag = NameTag()
    }

    /// The text, with each string's escapes replaced by what they stand for.
    let bytes: [UInt8]
    let entries: [Entry]

    init(bytes: [UInt8], entries: [Entry]) {
        self.bytes = bytes
        self.entries = entries
    }

    /// The position of an object's member.
    func member(named name: UnsafeBufferPointer<UInt8>, of object: Int) -> Int? {
        entries.member(named: name, among: object + 1..<entries[object].end, in: bytes)
    }
}

extension [JSONIndex.Entry] {
    /// The position of a member, among entries that are one object's members and what those hold.
    @inline(__always) func member(
        named name: UnsafeBufferPointer<UInt8>, among positions: Range<Int>, in bytes: [UInt8]
    ) -> Int? {
        let tag = NameTag(name)
        var position = positions.lowerBound
        while position < positions.upperBound {
            if self[position].name.tag == tag, bytes.has(name, at: self[position].name.bytes) { return position }
            position = self[position].end
        }
        return nil
    }
}

/// The length and three of the bytes of a name. Names whose tags differ need not be compared, and nearly all do.
struct NameTag: Equatable {
    private(set) var bits: UInt32 = 0

    init() {}

    init(_ name: UnsafeBufferPointer<UInt8>) {
        guard let first = name.first, let last = name.last else { return }
        let middle = name[name.count / 2]
        bits = UInt32(truncatingIfNeeded: name.count) << 24 | UInt32(first) << 16 | UInt32(middle) << 8 | UInt32(last)
    }
}

extension [UInt8] {
    /// Lends some of the bytes without retaining the array, as a slice would.
    @inline(__always) func withBytes<Result>(in range: Range<Int>, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
        -> Result
    {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return withUnsafeBufferPointer { body(UnsafeBufferPointer(rebasing: $0[range])) }
    }

    /// Whether the bytes in `range` are the same as `other`.
    func has(_ other: UnsafeBufferPointer<UInt8>, at range: Range<Int>) -> Bool {
        withBytes(in: range) { $0.hasSameBytes(as: other) }
    }
}
