/// Why bytes are not JSON. It never quotes them, since they may hold a secret.
public struct JSONError: Error, Equatable, CustomStringConvertible {
    package enum Fault: String, Sendable {
        case unexpectedEnd = "the text ends too early"
        case unexpectedByte = "unexpected character"
        case trailingBytes = "text after the value"
        case invalidUTF8 = "a string that is not UTF-8"
        case unescapedControl = "an unescaped control character"
        case invalidEscape = "an invalid escape"
        case numberOutOfRange = "a number out of range"
        case duplicateMember = "a member named twice"
        case tooDeep = "nesting deeper than 32 levels"
        case notAnObject = "the value is not an object"
    }

    package let fault: Fault
    /// Where the fault was met, counted in bytes from 0.
    public let offset: Int

    public var description: String { "\(fault.rawValue) at byte \(offset)" }
}
