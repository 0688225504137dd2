extension JSONValue {
    /// Reads a file that a person may have edited. `failure` gets the cause and its line, and none of the text.
    package init<Failure: Error>(savedAs bytes: [UInt8], else failure: (String) -> Failure) throws(Failure) {
        guard let text = String(savedAs: bytes) else { throw failure("not text in UTF-8 or UTF-16; save it as UTF-8") }
        guard !text.allSatisfy(\.isWhitespace) else { throw failure("empty") }
        let utf8 = Array(text.utf8)
        do {
            try self.init(parsing: utf8)
        } catch {
            let line = utf8.prefix(error.offset).count { $0 == UInt8(ascii: "\n") } + 1
            throw failure("not JSON: \(error.slip(in: utf8) ?? error.fault.rawValue) on line \(line)")
        }
    }
}

extension JSONError {
    /// Names the fault, if it is something that people and other languages write and JSON does not allow.
    fileprivate func slip(in utf8: [UInt8]) -> String? {
        guard fault == .unexpectedByte || fault == .trailingBytes else { return nil }
        let before = String(decoding: utf8.prefix(offset), as: UTF8.self).last { !$0.isWhitespace }
        let rest = String(decoding: utf8.dropFirst(offset).prefix(8), as: UTF8.self)
        switch rest.first {
        case "}", "]": return before == "," ? "a comma before the closing bracket" : nil
        case "/", "#": return "a comment"
        case "`": return "a Markdown fence"
        case "'", "‘", "’", "“", "”": return "a single or curly quote"
        case "\u{A0}": return "a no-break space"
        case "\"" where fault == .unexpectedByte: return "a missing comma or colon"
        default:
            return ["NaN", "Infinity", "None", "True", "False"].first { rest.hasPrefix($0) }.map { "a bare \($0)" }
        }
    }
}
