/// Base64url without padding (RFC 4648, section 5).
///
/// Every value has exactly one spelling: padding, white space, the standard alphabet and unused final bits that are
/// not zero are all refused.
public enum Base64URL {
    private static let alphabet: [UInt8] = Array(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)
    private static let notInAlphabet: UInt8 = 0xFF
    private static let sextets: [UInt8] = (0...UInt8.max).map { character in
        alphabet.firstIndex(of: character).map(UInt8.init) ?? notInAlphabet
    }

    /// The text that spells `bytes`, without padding.
    public static func encode(_ bytes: some Sequence<UInt8>) -> String {
        let alphabet = alphabet
        var text: [UInt8] = []
        text.reserveCapacity(encodedLength(ofByteCount: bytes.underestimatedCount))
        var pending: UInt32 = 0
        var pendingBits = 0
        for byte in bytes {
            pending = pending << 8 | UInt32(byte)
            pendingBits += 8
            while pendingBits >= 6 {
                pendingBits -= 6
                text.append(alphabet[Int(pending >> pendingBits & 0x3F)])
            }
        }
        if pendingBits > 0 {
            text.append(alphabet[Int(pending << (6 - pendingBits) & 0x3F)])
        }
        return String(decoding: text, as: UTF8.self)
    }

    /// The bytes that `text` spells, or `nil` if it is not strict base64url.
    public static func decode(_ text: String) -> [UInt8]? {
        var text = text
        return text.withUTF8(decode)
    }

    static func decode(_ characters: UnsafeBufferPointer<UInt8>) -> [UInt8]? {
        guard characters.count % 4 != 1 else { return nil }
        var isStrict = false
        let size = characters.count * 3 / 4
        let bytes = [UInt8](unsafeUninitializedCapacity: size + 3) { bytes, count in
            isStrict = sextets.withUnsafeBufferPointer { decode(characters, by: $0, into: bytes) }
            count = size
        }
        return isStrict ? bytes : nil
    }

    /// Writes three bytes for each group of four characters, and for a shorter last one.
    private static func decode(
        _ characters: UnsafeBufferPointer<UInt8>, by sextets: UnsafeBufferPointer<UInt8>,
        into bytes: UnsafeMutableBufferPointer<UInt8>
    ) -> Bool {
        var allSextets: UInt8 = 0
        @inline(__always) func decodeGroup(_ number: Int, length: Int) -> UInt32 {
            var group: UInt32 = 0
            for place in 0..<4 {
                let sextet = place < length ? sextets[Int(characters[number &* 4 &+ place])] : 0
                allSextets |= sextet
                group = group << 6 | UInt32(sextet)
            }
            for place in 0..<3 { bytes[number &* 3 &+ place] = UInt8(truncatingIfNeeded: group >> (16 - 8 * place)) }
            return group
        }
        let (groups, rest) = characters.count.quotientAndRemainder(dividingBy: 4)
        for number in 0..<groups { _ = decodeGroup(number, length: 4) }
        let unusedBits = decodeGroup(groups, length: rest) & (rest == 3 ? 0xFF : 0xFFFF)
        return allSextets < 64 && unusedBits == 0
    }

    /// The number of characters that spell so many bytes. It lets a limit on bytes be checked on the text, before
    /// anything is decoded.
    package static func encodedLength(ofByteCount count: Int) -> Int {
        (count * 4 + 2) / 3
    }
}
