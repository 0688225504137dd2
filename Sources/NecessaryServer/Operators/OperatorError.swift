/// Why an operator's call changed nothing. Its description is a sentence that can be shown to them.
public struct OperatorError: Error, Equatable, CustomStringConvertible {
    /// A kind of reason for which a call changed nothing.
    public enum Kind: Sendable {
        /// There is no such phone, decision, report or rule.
        case notFound
        /// The call does not apply as things stand, such as when another reviewer came first.
        case conflict
        /// A name, a reason, a time or a limit cannot be used.
        case invalid
    }

    /// The kind of reason for which the call changed nothing.
    public let kind: Kind
    /// The sentence that tells the operator why the call changed nothing.
    public let description: String

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description.printable(limit: 600)
    }
}
