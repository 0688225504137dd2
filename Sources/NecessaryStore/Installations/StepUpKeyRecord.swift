import NecessaryCore

/// What unlocks a step-up key.
public enum StepUpFactor: String, Sendable, CaseIterable {
    case passcode
    case biometric
}

/// How the phone says that a step-up key is unlocked. It cannot prove it.
public struct StepUpUnlock: Equatable, Sendable {
    public var factor: StepUpFactor
    /// How long one unlock lets the key sign, or 0 if the person unlocks it for every signature.
    public var windowSeconds: Int

    public init(_ factor: StepUpFactor, windowSeconds: Int = 0) {
        self.factor = factor
        self.windowSeconds = windowSeconds
    }

    public var isPerUse: Bool { windowSeconds == 0 }
}

/// The key that the person must unlock.
public struct StepUpKeyRecord: Equatable, Sendable {
    public var key: KeyCoordinates
    public var unlock: StepUpUnlock
    public var enrolledAt: Timestamp

    public init(key: KeyCoordinates, unlock: StepUpUnlock, enrolledAt: Timestamp) {
        self.key = key
        self.unlock = unlock
        self.enrolledAt = enrolledAt
    }
}
