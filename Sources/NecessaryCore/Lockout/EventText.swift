/// The forms of a lockout event's text. They are read as bytes, so that no other script's digit passes for one.
enum EventText {
    private typealias Bytes = ArraySlice<UInt8>

    /// Whether the text is a version by Semantic Versioning 2.0.0, in at most 64 bytes.
    static func isVersion(_ text: String) -> Bool {
        guard text.utf8.count <= 64 else { return false }
        let (version, build) = cut(Array(text.utf8)[...], at: "+")
        let (core, preRelease) = cut(version, at: "-")
        return parts(of: core).count == 3 && parts(of: core).allSatisfy(isNumber)
            && parts(of: preRelease).allSatisfy { isDigits($0) ? isNumber($0) : isIdentifier($0) }
            && parts(of: build).allSatisfy(isIdentifier)
    }

    static func isBuildNumber(_ text: String) -> Bool {
        text.utf8.count <= 18 && isDigits(text.utf8)
    }

    private static func cut(_ bytes: Bytes, at mark: Unicode.Scalar) -> (before: Bytes, after: Bytes?) {
        guard let index = bytes.firstIndex(of: UInt8(ascii: mark)) else { return (bytes, nil) }
        return (bytes[..<index], bytes[(index + 1)...])
    }

    private static func parts(of bytes: Bytes?) -> [Bytes] {
        bytes?.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false) ?? []
    }

    private static func isDigits(_ bytes: some Collection<UInt8>) -> Bool {
        !bytes.isEmpty && bytes.allSatisfy(\.isASCIIDigit)
    }

    private static func isNumber(_ bytes: Bytes) -> Bool {
        isDigits(bytes) && (bytes.count == 1 || bytes.first != UInt8(ascii: "0"))
    }

    private static func isIdentifier(_ bytes: Bytes) -> Bool {
        let letters = UInt8(ascii: "a")...UInt8(ascii: "z")
        return !bytes.isEmpty
            && bytes.allSatisfy { $0.isASCIIDigit || letters.contains($0.asciiLowercased) || $0 == UInt8(ascii: "-") }
    }
}
