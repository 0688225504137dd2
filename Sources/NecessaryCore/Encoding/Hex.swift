/// Lower-case hexadecimal.
package enum Hex {
    /// The value of each character, or 0xFF for one that is no digit. It is a table because a branch on each digit of a
    /// hash cannot be predicted.
    private static let nibbles: [UInt8] = (0...UInt8.max).map { character in
        (0..<16).first { digit($0) == character } ?? 0xFF
    }

    package static func encode(_ bytes: some Sequence<UInt8>) -> String {
        let bytes = Array(bytes)
        return String(unsafeUninitializedCapacity: 2 * bytes.count) { text in
            for (index, byte) in bytes.enumerated() {
                text[2 * index] = digit(byte >> 4)
                text[2 * index + 1] = digit(byte & 0xF)
            }
            return 2 * bytes.count
        }
    }

    /// The bytes that `text` spells, or `nil` unless it is pairs of lower-case digits.
    package static func decode(_ text: some Sequence<UInt8>) -> [UInt8]? {
        let digits = Array(text)
        var bytes = [UInt8](repeating: 0, count: digits.count / 2)
        let isHex = digits.withUnsafeBufferPointer { digits in
            bytes.withUnsafeMutableBytes { decode(digits, into: $0) }
        }
        return isHex ? bytes : nil
    }

    /// Fills `bytes` from the digits. Returns false unless they spell exactly so many bytes.
    static func decode(_ digits: UnsafeBufferPointer<UInt8>, into bytes: UnsafeMutableRawBufferPointer) -> Bool {
        guard digits.count == bytes.count * 2 else { return false }
        let nibbles = nibbles
        var allNibbles: UInt8 = 0
        for index in bytes.indices {
            let high = nibbles[Int(digits[2 * index])]
            let low = nibbles[Int(digits[2 * index + 1])]
            allNibbles |= high | low
            bytes[index] = high << 4 | low
        }
        return allNibbles < 16
    }

    static func value(of digit: UInt8) -> UInt8? {
        nibbles[Int(digit)] < 16 ? nibbles[Int(digit)] : nil
    }

    private static func digit(_ nibble: UInt8) -> UInt8 {
        nibble < 10 ? UInt8(ascii: "0") + nibble : UInt8(ascii: "a") + nibble - 10
    }
}
