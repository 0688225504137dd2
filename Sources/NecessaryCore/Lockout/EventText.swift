/// The forms of a lockout event's text.
enum EventText {
    /// Whether the text is a version by Semantic Versioning 2.0.0, in at most 64 bytes.
    static func isVersion(_ text: String) -> Bool {
        guard text.utf8.count <= 64 else { return false }
        let (version, build) = text.cut(at: "+")
        let (core, preRelease) = version.cut(at: "-")
        guard let numbers = core.versionNumbers, numbers.count == 3 else { return false }

        let labels = preRelease?.pieces(between: ".") ?? []
        let buildLabels = build?.pieces(between: ".") ?? []
        return !(numbers + labels).contains(where: hasLeadingZero) && (labels + buildLabels).allSatisfy(isIdentifier)
    }

    static func isBuildNumber(_ text: String) -> Bool {
        text.utf8.count <= 18 && text.isDigits
    }

    private static func hasLeadingZero(_ piece: String) -> Bool {
        piece.isDigits && piece.hasPrefix("0") && piece != "0"
    }

    private static func isIdentifier(_ piece: String) -> Bool {
        let letters = UInt8(ascii: "a")...UInt8(ascii: "z")
        return !piece.isEmpty
            && piece.utf8.allSatisfy {
                $0.isASCIIDigit || letters.contains($0.asciiLowercased) || $0 == UInt8(ascii: "-")
            }
    }
}
