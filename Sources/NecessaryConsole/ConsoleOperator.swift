/// A member of your staff who has signed in, as your own authentication has found.
public struct ConsoleOperator: Sendable {
    /// What an operator may do. Each role includes those before it.
    public enum Role: Comparable, CaseIterable, Sendable {
        /// Reads every page, and changes nothing.
        case view
        /// Deals with lost phones, stolen accounts and PINs, approves replacement phones, and freezes.
        case support
        /// Decides holds, records outcomes, marks, exempts, unfreezes, and looks at personal measurements.
        case review
        /// Changes rules and release records, exports and erases.
        case administer
    }

    /// How the audit trail names them, in up to 100 bytes. It must be theirs alone.
    public let name: String
    /// What they may do.
    public let role: Role

    /// An operator with a name and a role.
    public init(_ name: String, may role: Role) {
        self.name = name
        self.role = role
    }
}
