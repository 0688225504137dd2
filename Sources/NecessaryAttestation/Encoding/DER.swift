/// One ASN.1 element of definite length. It reads a level only when asked, so no input can nest it deeper than the
/// code goes. What phones get wrong is let through: order, lengths that are not the shortest, and the form of true.
package struct DER: Sendable {
    private let identifier: UInt8
    private let tag: Int
    package let content: ArraySlice<UInt8>

    /// Reads `bytes`, or returns `nil` unless they are exactly one element.
    package init?(whole bytes: some Sequence<UInt8>) {
        guard let elements = Self.elements(in: ArraySlice(bytes)), elements.count == 1 else { return nil }
        self = elements[0]
    }

    private init?(reading rest: inout ArraySlice<UInt8>) {
        guard let first = rest.popFirst() else { return nil }
        identifier = first
        if first & 31 == 31 {
            let digits = rest.prefix(rest.prefix(3).prefix { $0 >= 0x80 }.count + 1)
            guard let last = digits.last, last < 0x80 else { return nil }
            tag = digits.reduce(0) { $0 << 7 | Int($1 & 0x7F) }
            rest.removeFirst(digits.count)
        } else {
            tag = Int(first & 31)
        }

        guard let size = rest.popFirst(), size != 0x80, size <= 0x84 else { return nil }
        let width = size < 0x80 ? 0 : Int(size - 0x80)
        let length = width == 0 ? UInt64(size) : UInt64(bigEndianBytes: rest.prefix(width))
        guard rest.count >= width, length <= rest.count - width else { return nil }
        content = rest.dropFirst(width).prefix(Int(length))
        rest.removeFirst(width + content.count)
    }

    private static func elements(in bytes: ArraySlice<UInt8>) -> [DER]? {
        var rest = bytes
        var elements = [DER]()
        while !rest.isEmpty {
            guard let element = DER(reading: &rest) else { return nil }
            elements.append(element)
        }
        return elements
    }

    /// The elements of a SEQUENCE or a SET.
    package var elements: [DER]? { identifier == 0x30 || identifier == 0x31 ? Self.elements(in: content) : nil }
    package var octets: [UInt8]? { identifier == 0x04 ? Array(content) : nil }
    package var bool: Bool? { identifier == 0x01 && content.count == 1 ? content.first != 0 : nil }

    /// The value of an INTEGER or an ENUMERATED that is not negative and fits an `Int`.
    package var count: Int? {
        guard identifier == 0x02 || identifier == 0x0A, (1...8).contains(content.count) else { return nil }
        guard let first = content.first, first < 0x80 else { return nil }
        return Int(exactly: UInt64(bigEndianBytes: content))
    }

    /// What is inside each element of this SEQUENCE that has the EXPLICIT context tag `number`. An entry is `nil` if it
    /// cannot be read, which is not the same as being absent.
    package func tagged(_ number: Int) -> [DER?] {
        (elements ?? []).filter { $0.identifier & 0xE0 == 0xA0 && $0.tag == number }.map { DER(whole: $0.content) }
    }
}
