/// The server side of the protocol. Make one and share it.
///
/// Give ``answer(_:adding:)`` the SDK's own calls, and call ``verify(_:requiring:)`` from your handlers. Every method
/// that checks something throws a `CheckError` or `CancellationError`, and nothing else.
public final class DeviceVerifier: Sendable {
    let keys: DerivedKeys
    let stores: DeviceStores
    /// `dump` would show the host's tokens and password hashes.
    let accounts: Redacted<any AccountDirectory>
    let scanPolicy: ScanPolicy
    package let settings: VerifierSettings
    let nonces: NonceGuard
    let hashQueue: HashQueue
    let watch: CheckWatch
    let limiter: RateLimiter

    /// - Throws: `ConfigurationError` for a setting that would be unsafe or could not work.
    public convenience init(
        keys: Keyring, store: some DeviceStore, accounts: any AccountDirectory, scans: ScanPolicy,
        settings: VerifierSettings = VerifierSettings()
    ) throws {
        try self.init(keys: keys, stores: DeviceStores(store), accounts: accounts, scans: scans, settings: settings)
    }

    /// - Throws: `ConfigurationError` for a setting that would be unsafe or could not work.
    public init(
        keys: Keyring, stores: DeviceStores, accounts: any AccountDirectory, scans: ScanPolicy,
        settings: VerifierSettings = VerifierSettings()
    ) throws {
        try settings.validate()
        try scans.validate()
        self.keys = try DerivedKeys(keys)
        self.stores = stores
        self.accounts = Redacted(accounts)
        self.scanPolicy = scans
        self.settings = settings
        watch = CheckWatch(settings.observer, recorder: settings.recorder)
        limiter = try RateLimiter(keys: keys, store: stores.counters, clock: settings.clock, watch: watch)
        nonces = NonceGuard(
            stores.nonces, clock: settings.clock, freshSeconds: Windows.longestFreshness,
            spareSeconds: settings.nonceRetentionSeconds - Windows.longestFreshness)
        hashQueue = HashQueue(threads: settings.pin.hashThreads, places: settings.pin.hashQueueLength)
    }

    /// Read afresh for each decision, since any store call may have taken long.
    var now: Timestamp { settings.clock.now }
}

/// The keyring's keys, derived once for each purpose.
struct DerivedKeys {
    let keyChallenges: TokenSealer
    let installationSessions: TokenSealer
    let pinProofs: TokenSealer
    let pins: PurposeKeys
    let hints: SecretKey

    init(_ keyring: Keyring) throws {
        keyChallenges = try TokenSealer(keyring, purpose: "key-challenge")
        installationSessions = try TokenSealer(keyring, purpose: "installation-session")
        pinProofs = try TokenSealer(keyring, purpose: "pin-proof")
        pins = try PurposeKeys(keyring, purpose: "pin")
        hints = try keyring.lastingKey(purpose: "reinstall-hint")
    }
}
