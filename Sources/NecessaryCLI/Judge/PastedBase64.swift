import NecessaryCore

extension Base64 {
    /// Reads base64 as tools print it, with any white space. An error says where it stops being base64.
    static func decode(pasted text: String) throws(InputError) -> [UInt8] {
        let scalars = text.unicodeScalars
        if let bytes = decode(String(scalars.filter { !$0.properties.isWhitespace })) { return bytes }

        let afterDigits = scalars.drop { $0.isBase64Digit || $0.properties.isWhitespace }
        let rest = afterDigits.drop { $0 == "=" || $0.properties.isWhitespace }
        guard let stray = rest.first else { throw InputError("neither JSON nor base64 that ends properly") }
        let line = scalars[..<rest.startIndex].count { $0 == "\n" } + 1
        throw InputError("neither JSON nor base64: unexpected '\(stray)' on line \(line)")
    }
}

extension Unicode.Scalar {
    fileprivate var isBase64Digit: Bool {
        switch self {
        case "A"..."Z", "a"..."z", "0"..."9", "+", "/", "-", "_": true
        default: false
        }
    }
}
