/// What an operator sees of one installation.
public struct InstallationSummary: Sendable {
    /// Whether the installation is served.
    @nonexhaustive public enum Status: Equatable, Sendable {
        /// Registered, which anyone can do.
        case unproved
        case active
        case switchedOff(SwitchOff)
    }

    public let record: InstallationRecord
    public let status: Status
    /// The accounts that have used it, each with its re-enrolled step-up key if it has one.
    public let links: [AccountLink]
    public let lastScan: ReportRecord?
    /// Its hold and exemptions under the standard scan policy, if they have not ended.
    public let standing: StandingRecord?

    public var identity: InstallationIdentity { record.identity }
}

/// What an operator sees of an account's PIN.
public struct PINSummary: Equatable, Sendable {
    public let setAt: Timestamp
    public let wrongTries: Int
    public let isLocked: Bool
}
