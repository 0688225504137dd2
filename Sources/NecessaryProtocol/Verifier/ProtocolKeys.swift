/// A keyring's keys, derived for each purpose of the protocol. The pure checks take them: make them once, at start.
public struct ProtocolKeys: Sendable {
    let keyChallenges: TokenSealer
    let installationSessions: TokenSealer
    let pinProofs: TokenSealer
    let pins: PurposeKeys
    let hints: SecretKey

    /// Derives the same keys as a ``DeviceVerifier`` with this keyring, so each understands the other's tokens.
    public init(_ keyring: Keyring) throws {
        keyChallenges = try TokenSealer(keyring, purpose: "key-challenge")
        installationSessions = try TokenSealer(keyring, purpose: "installation-session")
        pinProofs = try TokenSealer(keyring, purpose: "pin-proof")
        pins = try PurposeKeys(keyring, purpose: "pin")
        hints = try keyring.lastingKey(purpose: "reinstall-hint")
    }

    /// The form in which a reinstall hint is stored.
    package func keyed(_ hint: ReinstallHint) throws -> Bytes32 {
        try hint.keyed(with: hints)
    }
}
