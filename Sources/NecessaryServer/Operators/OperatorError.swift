/// Why an operator's call changed nothing. Its description is a sentence that can be shown to them.
public struct OperatorError: Error, Equatable, CustomStringConvertible {
    /// What kind of mistake it was.
    public enum Kind: Sendable {
        /// There is no such phone, decision, report or rule.
        case notFound
        /// It does not apply as things now stand, such as when another reviewer came first.
        case conflict
        /// A name, a reason, a time or a limit cannot be used.
        case invalid
    }

    /// What kind of mistake it was.
    public let kind: Kind
    /// The sentence.
    public let description: String

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description.printable(limit: 600)
    }
}
