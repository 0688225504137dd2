/// A member of your staff who has signed in, as your own authentication has found.
public struct ConsoleOperator: Sendable {
    /// What an operator may do. Each role includes those before it.
    public enum Role: Comparable, CaseIterable, Sendable {
        /// The role that reads every page, and changes nothing.
        case view
        /// The role that deals with lost phones, stolen accounts and PINs, confirms callers, approves replacement
        /// phones, and freezes.
        case support
        /// The role that decides holds, records outcomes, marks, exempts, unfreezes, downloads receipts, and looks at
        /// personal measurements.
        case review
        /// The role that changes rules and release records, exports, erases, and lifts legal holds.
        case administer
    }

    /// The name that the audit trail gives the operator, in up to 100 bytes. It must be theirs alone.
    public let name: String
    /// What the operator may do.
    public let role: Role

    /// Describes an operator by their name and their role.
    public init(_ name: String, may role: Role) {
        self.name = name
        self.role = role
    }
}
