#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

extension String {
    /// Whether both have the same UTF-8. `==` also equates different spellings of one character, such as `K` and
    /// U+212A.
    @inlinable package func hasSameBytes(as other: String) -> Bool {
        // Only text that is not ASCII has another spelling of the same length.
        utf8.count == other.utf8.count && self == other
            && withUTF8(andThatOf: other) { $0.reduce(0, |) < 0x80 || $0.elementsEqual($1) }
    }

    package func equalsIgnoringASCIICase(_ other: String) -> Bool {
        utf8.count == other.utf8.count
            && withUTF8(andThatOf: other) { $0.elementsEqual($1) { $0.asciiLowercased == $1.asciiLowercased } }
    }

    /// Lends the bytes of both strings, which is several times faster than stepping through their `utf8` views.
    @inlinable func withUTF8(
        andThatOf other: String, _ compare: (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Bool
    ) -> Bool {
        var left = self
        var right = other
        return left.withUTF8 { left in right.withUTF8 { right in compare(left, right) } }
    }

    package func containsIgnoringASCIICase(_ part: String) -> Bool {
        let whole = utf8.map(\.asciiLowercased)
        let part = part.utf8.map(\.asciiLowercased)
        return !part.isEmpty && whole.indices.contains { whole[$0...].starts(with: part) }
    }

    /// The text that `bytes` spell, or `nil` unless they are well-formed UTF-8.
    package init?(strictUTF8 bytes: some Collection<UInt8>) {
        self.init(decoding: bytes, as: UTF8.self)
        guard utf8.elementsEqual(bytes) else { return nil }
    }

    /// This text made safe for one line of a log or a terminal, and cut after `limit` Unicode scalars.
    public func printable(limit: Int = 200) -> String {
        if utf8.count <= limit, utf8.allSatisfy({ (0x20..<0x7F).contains($0) }) { return self }
        var result = ""
        for (count, scalar) in unicodeScalars.enumerated() {
            guard count < limit else { return result + "…" }
            if scalar.isInvisibleControl {
                result += "\\u{\(String(scalar.value, radix: 16))}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// This text in quotes for an error, escaped and short enough that both sides of a comparison fit.
    package var quoted: String { "\"\(printable(limit: 200))\"" }
}

extension UnsafeBufferPointer<UInt8> {
    func hasSameBytes(as other: Self) -> Bool {
        guard count == other.count, let left = baseAddress, let right = other.baseAddress else {
            return count == other.count
        }
        return memcmp(left, right, count) == 0
    }
}

extension Unicode.Scalar {
    /// Whether this can end a line, drive a terminal or reorder the text around it.
    var isInvisibleControl: Bool {
        guard !isASCII else { return value < 0x20 || value == 0x7F }
        switch properties.generalCategory {
        case .control, .format, .lineSeparator, .paragraphSeparator: return true
        default: return false
        }
    }
}

extension UInt8 {
    package var isASCIIDigit: Bool {
        (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self)
    }

    package var asciiLowercased: UInt8 {
        (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) ? self | 0x20 : self
    }
}
