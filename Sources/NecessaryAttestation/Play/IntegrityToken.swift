/// Text that could be a Play Integrity token.
struct IntegrityToken {
    /// The most bytes that a token may have. Real ones are under 2,000.
    private static let longest: Int = 16 * 1024

    let text: String

    init(_ text: String) throws(Refusal) {
        guard (1...Self.longest).contains(text.utf8.count) else {
            throw AttestationFault.malformed("the token is \(text.utf8.count) bytes; the limit is \(Self.longest)")
        }
        guard text.isVisibleASCII else { throw AttestationFault.malformed("the token is not one word of ASCII") }
        self.text = text
    }

    /// Whether the token has the five parts of a classic one. A standard token has no dots.
    var isClassic: Bool { text.utf8.count { $0 == UInt8(ascii: ".") } == 4 }
}

/// What Google put in a token. It may be for any app and any request, so make a ``PlayIntegrityVerdict`` of it.
public struct OpenedIntegrityToken: Sendable {
    let payload: JSONObject
}

extension String {
    var isVisibleASCII: Bool { utf8.allSatisfy { (0x21...0x7E).contains($0) } }
}
