/// One of the three small values that outlast the app's process. Its raw value is a name to store it under.
@nonexhaustive public enum LockoutItem: String, Sendable, CaseIterable {
    /// The flag that says that the app is locked. Keep it in the Keychain, for this device only, where it outlasts a
    /// reinstall.
    case flag = "lockout_persistent_flag"
    /// The marker that the first launch writes and a lockout spoils. Keep it in the Keychain, beside the flag.
    case firstLaunchMarker = "first_launch_clean"
    /// The record of a launch on this phone, which shows that the marker should be there. Keep it outside the Keychain,
    /// in a file that is left out of backups.
    case launchRecord = "launch_record"
}

/// Keeps the lockout's items. Throwing means "not now": it blocks the app until a later check, and never locks it.
public protocol LockoutStorage: Sendable {
    /// Returns the item's bytes, or `nil` only if the item is known to be absent. If in doubt, throw.
    func read(_ item: LockoutItem) throws -> [UInt8]?

    /// Adds or replaces the item in one step, never by deleting it first.
    func write(_ value: [UInt8], to item: LockoutItem) throws
}
