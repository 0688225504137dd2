/// Base64 as Apple's and Android's libraries write it: padded, and perhaps in lines. Unlike ``Base64URL`` it has
/// several spellings of a value, so compare only what it decodes to.
package enum Base64 {
    package static func encode(_ bytes: [UInt8]) -> String {
        let text = Base64URL.encode(bytes).utf8.map(standardDigit)
        let padding = String(repeating: "=", count: (4 - text.count % 4) % 4)
        return String(decoding: text, as: UTF8.self) + padding
    }

    package static func decode(_ text: String) -> [UInt8]? {
        var digits = text.utf8.filter { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }.map(urlDigit)
        while digits.last == UInt8(ascii: "=") { digits.removeLast() }
        return Base64URL.decode(String(decoding: digits, as: UTF8.self))
    }

    private static func standardDigit(for digit: UInt8) -> UInt8 {
        switch digit {
        case UInt8(ascii: "-"): UInt8(ascii: "+")
        case UInt8(ascii: "_"): UInt8(ascii: "/")
        default: digit
        }
    }

    private static func urlDigit(for digit: UInt8) -> UInt8 {
        switch digit {
        case UInt8(ascii: "+"): UInt8(ascii: "-")
        case UInt8(ascii: "/"): UInt8(ascii: "_")
        default: digit
        }
    }
}
