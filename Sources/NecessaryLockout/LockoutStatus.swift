/// Where the app stands: in one of the three states, or in none.
public enum LockoutStatus: String, Sendable, CaseIterable {
    /// This build does not check.
    case inactive = "INACTIVE"
    /// There is no verdict for now, as before the first check or while storage cannot be read. Nothing is lost.
    case blocked = "BLOCKED"

    /// The last check found nothing, and checks go on.
    case monitored = "MONITORED"
    /// Tampering was found. The purge is running, or the flag could not yet be written.
    case tamperedSession = "TAMPERED_SESSION"
    /// The app is locked for good: no later check, start or reinstall unlocks it.
    case lockedPersistent = "LOCKED_PERSISTENT"

    /// Whether the app may show its content and use its secrets.
    public var allowsUse: Bool { self == .monitored || self == .inactive }
    /// Whether to show the lock screen.
    public var isLocked: Bool { self == .tamperedSession || self == .lockedPersistent }

    /// Whether the status may change to `next`. It goes straight from `blocked` to `lockedPersistent` when a start
    /// finds an earlier lockout.
    func canBecome(_ next: LockoutStatus) -> Bool {
        switch self {
        case .blocked: next == .monitored || next.isLocked
        case .monitored: next == .blocked || next == .tamperedSession
        case .tamperedSession: next == .lockedPersistent
        case .inactive, .lockedPersistent: false
        }
    }
}
