/// An Apple team ID, as people type or paste it.
package enum TeamID {
    /// The ten capital letters and digits, or `nil` if `text` is no team ID in either case.
    package static func parse(_ text: String) -> String? {
        let characters = text.filter { !$0.isWhitespace }
        let isTeamID =
            characters.utf8.count == 10 && characters.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
        return isTeamID ? characters.uppercased() : nil
    }
}
