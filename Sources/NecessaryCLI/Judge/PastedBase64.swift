import NecessaryCore

/// Base64 as tools print it: in either alphabet, with any padding and white space.
enum PastedBase64 {
    static func decode(_ text: String) throws(InputError) -> [UInt8] {
        var digits = ""
        var line = 1
        var isPadded = false
        for scalar in text.unicodeScalars where scalar == "\n" || !scalar.properties.isWhitespace {
            switch (scalar, isPadded) {
            case ("\n", _): line += 1
            case ("=", _): isPadded = true
            case ("+", false), ("-", false): digits += "-"
            case ("/", false), ("_", false): digits += "_"
            case ("A"..."Z", false), ("a"..."z", false), ("0"..."9", false): digits.unicodeScalars.append(scalar)
            default: throw InputError("neither JSON nor base64: unexpected '\(scalar)' on line \(line)")
            }
        }
        guard let bytes = Base64URL.decode(digits) else {
            throw InputError("neither JSON nor base64 that ends properly")
        }
        return bytes
    }
}
