/// A step-up key that a phone asks the server to hold.
public struct OfferedStepUpKey: Sendable {
    private static let longestWindow: Int = 3600

    /// The public half of the step-up key.
    public var key: DevicePublicKey
    /// How the phone says that the key is unlocked. Its window may be 3,600 seconds at most.
    public var unlock: StepUpUnlock

    /// Creates an offer of a key.
    public init(key: DevicePublicKey, unlock: StepUpUnlock) {
        self.key = key
        self.unlock = unlock
    }

    init(_ message: MessageReader) throws {
        key = try message.key("stepup_public_key")
        let auth = try message.object("stepup_key_auth")
        let factor: StepUpFactor = try auth.oneOf("factor")
        let isPerUse = try auth.read("mode", "per_use or windowed") { mode -> Bool? in
            if mode == "per_use" { return true }
            return mode == "windowed" ? false : nil
        }
        let window = try auth.read("window_seconds", "0 for per_use and more for windowed") { value in
            value.integer.flatMap { ($0 == 0) == isPerUse ? Int(exactly: $0) : nil }
        }
        unlock = StepUpUnlock(factor, windowSeconds: window)
    }

    func check(beside installationKey: KeyThumbprint) throws(Refusal) {
        guard (0...Self.longestWindow).contains(unlock.windowSeconds) else {
            let field = "stepup_key_auth.window_seconds"
            throw Refusal(.memberMalformed, "\(field) is not from 0 to \(Self.longestWindow)", field: field)
        }
        guard key.thumbprint != installationKey else {
            throw Refusal(.stepUpKeyIsInstallationKey, nil, field: "stepup_public_key")
        }
    }

    func record(enrolledAt time: Timestamp) -> StepUpKeyRecord {
        StepUpKeyRecord(key: key.coordinates, unlock: unlock, enrolledAt: time)
    }
}
