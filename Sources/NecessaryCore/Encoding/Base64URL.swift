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
        let sextets = sextets
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.utf8.count / 4 * 3 + 2)
        var pending: UInt32 = 0
        var pendingBits = 0
        for character in text.utf8 {
            let sextet = sextets[Int(character)]
            guard sextet != notInAlphabet else { return nil }
            pending = pending << 6 | UInt32(sextet)
            pendingBits += 6
            if pendingBits >= 8 {
                pendingBits -= 8
                bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
            }
        }
        guard pendingBits < 6, pending & (1 << pendingBits - 1) == 0 else { return nil }
        return bytes
    }

    /// Lets a limit on bytes be checked on the text, before anything is decoded.
    package static func encodedLength(ofByteCount count: Int) -> Int {
        (count * 4 + 2) / 3
    }
}
