// Text is cut by its bytes, so that no combining mark hides a separator and no other script's digit passes for one.
extension String {
    /// The pieces between the separators, empty ones included. With `atMost`, the last one holds the rest.
    package func pieces(between separator: Unicode.Scalar, atMost count: Int = .max) -> [String] {
        utf8.split(separator: UInt8(ascii: separator), maxSplits: count - 1, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
    }

    /// What stands before the first separator, and what follows it if there is one.
    package func cut(at separator: Unicode.Scalar) -> (head: String, tail: String?) {
        let pieces = pieces(between: separator, atMost: 2)
        return (pieces[0], pieces.dropFirst().first)
    }

    /// Whether it is one or more of the digits 0 to 9.
    package var isDigits: Bool { !isEmpty && utf8.allSatisfy(\.isASCIIDigit) }

    /// The numbers of a version such as `17.6.1`, as they are written. It is `nil` if any piece is not a number.
    package var versionNumbers: [String]? {
        let pieces = pieces(between: ".")
        return pieces.allSatisfy(\.isDigits) ? pieces : nil
    }

    /// A code as a person typed it, without white space and with the digits of any script as 0 to 9.
    package var inPlainDigits: String {
        filter { !$0.isWhitespace }.map { $0.wholeNumberValue.map(String.init) ?? String($0) }.joined()
    }
}
