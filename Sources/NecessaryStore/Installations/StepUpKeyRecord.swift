import NecessaryCore

/// What unlocks a step-up key.
public enum StepUpFactor: String, Sendable, CaseIterable {
    /// The phone's passcode unlocks the key.
    case passcode
    /// A fingerprint or a face unlocks the key.
    case biometric
}

/// How the phone says that a step-up key is unlocked. It cannot prove it.
public struct StepUpUnlock: Equatable, Sendable {
    /// What unlocks the key.
    public var factor: StepUpFactor
    /// How long one unlock lets the key sign, or 0 if the person unlocks it for every signature.
    public var windowSeconds: Int

    /// Creates a way of unlocking, which by default is needed for every signature.
    public init(_ factor: StepUpFactor, windowSeconds: Int = 0) {
        self.factor = factor
        self.windowSeconds = windowSeconds
    }

    /// Whether the person unlocks the key for every signature.
    public var isPerUse: Bool { windowSeconds == 0 }
}

/// The key that the person must unlock.
public struct StepUpKeyRecord: Equatable, Sendable {
    /// The public half of the key, with which step-up proofs are checked.
    public var key: KeyCoordinates
    /// How the phone says that the key is unlocked.
    public var unlock: StepUpUnlock
    /// When the key was registered or re-enrolled.
    public var enrolledAt: Timestamp

    /// Creates a record from all its parts.
    public init(key: KeyCoordinates, unlock: StepUpUnlock, enrolledAt: Timestamp) {
        self.key = key
        self.unlock = unlock
        self.enrolledAt = enrolledAt
    }
}
