/// The part of CBOR (RFC 8949) that attestations use: definite lengths, no tags and no floats.
package indirect enum CBOR: Hashable, Sendable {
    case integer(Int64)
    case bytes([UInt8])
    /// Text, as its UTF-8.
    case text([UInt8])
    case array([CBOR])
    case map([CBOR: CBOR])
    /// A simple value: false is 20, true 21 and null 22.
    case simple(UInt8)

    private static let maximumDepth: Int = 32

    /// Reads `bytes`, or returns `nil` unless they are exactly one item, in which no map has a key twice.
    package init?(whole bytes: some Sequence<UInt8>) {
        var rest = ArraySlice(bytes)
        guard let item = Self(reading: &rest), rest.isEmpty else { return nil }
        self = item
    }

    /// Takes one item from the front.
    init?(reading rest: inout ArraySlice<UInt8>, depth: Int = 1) {
        guard depth <= Self.maximumDepth, let first = rest.popFirst(), first & 31 < 28 else { return nil }
        let majorType = first >> 5
        let info = first & 31
        let width = info < 24 ? 0 : 1 << Int(info - 24)
        guard rest.count >= width,
            let number = Int64(exactly: width == 0 ? UInt64(info) : UInt64(bigEndianBytes: rest.prefix(width)))
        else { return nil }
        rest.removeFirst(width)

        // Every element takes a byte at least, so a length beyond the input is false.
        let count = Int(clamping: number)
        switch majorType {
        case 0: self = .integer(number)
        case 1: self = .integer(-1 - number)
        case 2 where count <= rest.count, 3 where count <= rest.count:
            let content = Array(rest.prefix(count))
            self = majorType == 2 ? .bytes(content) : .text(content)
            rest.removeFirst(count)
        case 4 where count <= rest.count:
            var items: [CBOR] = []
            for _ in 0..<count {
                guard let item = Self(reading: &rest, depth: depth + 1) else { return nil }
                items.append(item)
            }
            self = .array(items)
        case 5 where count <= rest.count:
            var members: [CBOR: CBOR] = [:]
            for _ in 0..<count {
                guard let key = Self(reading: &rest, depth: depth + 1), key.integer != nil || key.text != nil,
                    let value = Self(reading: &rest, depth: depth + 1), members.updateValue(value, forKey: key) == nil
                else { return nil }
            }
            self = .map(members)
        case 7 where width == 0: self = .simple(info)
        default: return nil
        }
    }

    package subscript(name: String) -> CBOR? { map?[.text(Array(name.utf8))] }
    package subscript(label: Int64) -> CBOR? { map?[.integer(label)] }

    package var integer: Int64? { if case .integer(let value) = self { value } else { nil } }
    package var bytes: [UInt8]? { if case .bytes(let value) = self { value } else { nil } }
    package var text: String? { if case .text(let value) = self { String(strictUTF8: value) } else { nil } }
    package var array: [CBOR]? { if case .array(let value) = self { value } else { nil } }
    package var map: [CBOR: CBOR]? { if case .map(let value) = self { value } else { nil } }
}
