import NecessaryCore

/// The patterns that the contract puts on text. Each raw value completes the phrase "is not …".
enum TextFormat: String {
    case lowerCaseHex = "lower-case hexadecimal"
    case base64URL = "base64url"
    case uuid = "a UUID"
    case packageName = "an Android package name"

    func matches(_ text: String) -> Bool {
        matches(utf8: ArraySlice(text.utf8))
    }

    func matches(utf8: ArraySlice<UInt8>) -> Bool {
        switch self {
        case .lowerCaseHex:
            utf8.allSatisfy { $0.isASCIIDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains($0) }
        case .base64URL:
            utf8.allSatisfy { $0.isWordCharacter || $0 == UInt8(ascii: "-") }
        case .uuid:
            InstallationID(utf8: utf8) != nil
        case .packageName:
            utf8.first?.isASCIILetter == true
                && utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
                    .allSatisfy { !$0.isEmpty && $0.allSatisfy(\.isWordCharacter) }
        }
    }
}

extension UInt8 {
    fileprivate var isASCIILetter: Bool {
        (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(asciiLowercased)
    }

    fileprivate var isWordCharacter: Bool {
        isASCIILetter || isASCIIDigit || self == UInt8(ascii: "_")
    }
}
