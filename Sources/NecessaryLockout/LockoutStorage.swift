/// One of the three small values that outlast the app's process. Its raw value is a name to store it under.
@nonexhaustive public enum LockoutItem: String, Sendable, CaseIterable {
    /// Keep it in the Keychain, for this device only, where it outlasts a reinstall.
    case flag = "lockout_persistent_flag"
    /// Keep it beside the flag.
    case firstLaunchMarker = "first_launch_clean"
    /// Keep it outside the Keychain, in a file that is left out of backups. It shows that the marker should be there.
    case launchRecord = "launch_record"
}

/// Keeps the lockout's items. Throwing means "not now": it blocks the app until a later check, and never locks it.
public protocol LockoutStorage: Sendable {
    /// `nil` only if the item is known to be absent. If in doubt, throw.
    func read(_ item: LockoutItem) throws -> [UInt8]?

    /// Adds or replaces the item in one step, never by deleting it first.
    func write(_ value: [UInt8], to item: LockoutItem) throws
}
