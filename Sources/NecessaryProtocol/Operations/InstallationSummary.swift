/// What an operator sees of one installation.
public struct InstallationSummary: Sendable {
    /// Whether the installation is served.
    @nonexhaustive public enum Status: Equatable, Sendable {
        /// The installation has registered, which anyone can do, and has not proved its key.
        case unproved
        /// The installation has proved its key, and is served.
        case active
        /// The installation's key is switched off, and its requests are refused.
        case switchedOff(SwitchOff)
    }

    /// The installation as it is stored.
    public let record: InstallationRecord
    /// Whether the installation is served.
    public let status: Status
    /// The accounts that have used it, each with its re-enrolled step-up key if it has one.
    public let links: [AccountLink]
    /// The installation's latest report, or `nil` if none is kept.
    public let lastScan: ReportRecord?
    /// Its hold and exemptions under the standard scan policy, if they have not ended.
    public let standing: StandingRecord?

    /// The installation's ID and its key's thumbprint.
    public var identity: InstallationIdentity { record.identity }
}

/// What an operator sees of an account's PIN.
public struct PINSummary: Equatable, Sendable {
    /// When the PIN was set.
    public let setAt: Timestamp
    /// How many wrong PINs have been entered in a row.
    public let wrongTries: Int
    /// Whether the PIN is locked until a new one is set.
    public let isLocked: Bool
}
