/// Where the app stands: in one of the three states, or in none.
public enum LockoutStatus: String, Sendable, CaseIterable {
    /// This build does not check.
    case inactive = "INACTIVE"
    /// There is no verdict for now, as before the first check or while storage cannot be read. Nothing is lost.
    case blocked = "BLOCKED"

    case monitored = "MONITORED"
    /// Tampering was found. The purge is running, or the flag could not yet be written.
    case tamperedSession = "TAMPERED_SESSION"
    /// There is no way out.
    case lockedPersistent = "LOCKED_PERSISTENT"

    /// Whether the app may show its content and use its secrets.
    public var allowsUse: Bool { self == .monitored || self == .inactive }
    /// Whether to show the lock screen.
    public var isLocked: Bool { self == .tamperedSession || self == .lockedPersistent }

    /// The only changes there are. That from `blocked` to `lockedPersistent` is a start that finds an earlier lockout.
    func canBecome(_ next: LockoutStatus) -> Bool {
        switch self {
        case .blocked: next == .monitored || next.isLocked
        case .monitored: next == .blocked || next == .tamperedSession
        case .tamperedSession: next == .lockedPersistent
        case .inactive, .lockedPersistent: false
        }
    }
}
