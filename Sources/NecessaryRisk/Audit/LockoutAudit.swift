extension CheckName {
    /// The receipt of a lockout event. Its `decision` is `lead`, `proved` or `switched_off`.
    public static let auditEvent: Self = Self("audit_event")
}

/// Receives and keeps the events of phones that locked themselves. Make one and share it.
///
/// Anyone can send an unsigned event about any phone, so one is stored as a lead and nothing else reads it.
///
/// ```swift
/// let audit = try LockoutAudit(keys: keyring, store: store, verifier: verifier)
/// if let answer = await audit.answer(request) { return answer }
/// ```
public final class LockoutAudit: Sendable {
    let store: any LockoutAuditStore & CounterStore
    let verifier: DeviceVerifier
    let settings: LockoutAuditSettings
    let limiter: RateLimiter
    let watch: CheckWatch
    package let upkeep: Upkeep

    /// Makes a receiver over a store. Keep its ``run()`` going.
    ///
    /// - Parameters:
    ///   - keys: The verifier's keyring.
    ///   - store: Keeps the events and the counts of their limits.
    ///   - verifier: Checks request proofs, and gives the path prefix and the key for reinstall hints.
    ///   - settings: Limits, retention, and which events switch an installation off.
    /// - Throws: `ConfigurationError` for a setting that could not work.
    public init(
        keys: Keyring, store: any LockoutAuditStore & CounterStore, verifier: DeviceVerifier,
        settings: LockoutAuditSettings = LockoutAuditSettings()
    ) throws {
        try settings.validate()
        self.store = store
        self.verifier = verifier
        self.settings = settings
        watch = CheckWatch(settings.observer)
        limiter = try RateLimiter(keys: keys, store: store, clock: settings.clock, watch: watch)
        upkeep = Upkeep([store.sweepAuditEvents, store.sweepCounters], clock: settings.clock, watch: watch)
    }

    /// Sweeps once a minute until the task is cancelled.
    public func run() async {
        await upkeep.run()
    }

    /// Removes what is past its retention, and returns how many records that was.
    @discardableResult
    public func sweep() async throws -> Int {
        try await upkeep.sweep()
    }

    var now: Timestamp { settings.clock.now }
}
