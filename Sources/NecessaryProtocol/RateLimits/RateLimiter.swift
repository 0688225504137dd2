/// Applies rate limits over a store's counters.
package struct RateLimiter: Sendable {
    /// One limit, as it is set.
    package struct Rule: Sendable {
        let name: String
        let setting: RateLimit
        let reason: RefusalReason

        package init(_ name: String, _ setting: RateLimit, else reason: RefusalReason) {
            self.name = name
            self.setting = setting
            self.reason = reason
        }

        package func validate() throws(ConfigurationError) {
            try requireSetting("the count of the limit on \(name)", setting.count, in: 1...Int(Int32.max))
            try requireSetting(
                "the window of the limit on \(name)", setting.windowSeconds, in: 1...VerifierSettings.longestSpan)
        }
    }

    private let store: any CounterStore
    private let combining: (any CombiningStore)?
    private let key: SecretKey
    private let clock: any WallClock
    private let watch: CheckWatch

    package init(keys: Keyring, store: any CounterStore, clock: any WallClock, watch: CheckWatch) throws {
        self.store = store
        combining = combiningStore(of: store)
        key = try keys.lastingKey(purpose: "rate-limit")
        self.clock = clock
        self.watch = watch
    }

    /// Counts one, or refuses. Returns the counter that it raised, for giving back.
    @discardableResult
    package func count(_ rule: Rule, by subject: LimitSubject, in event: CheckEvent) async throws -> CounterKey? {
        try await applying(rule, to: subject, in: event) { counter, now in
            try await store.raise(counter, ifBelow: rule.setting.count, at: now)
        }
    }

    /// Counts one or refuses, and then makes the write. Returns false if that lost to another write.
    package func count(_ rule: Rule, by subject: LimitSubject, in event: CheckEvent, then write: CountedWrite)
        async throws -> Bool
    {
        // Under a limit that is only observed, the write does not depend on the count.
        guard rule.setting.mode == .enforced, let combining, combiningStore(of: write.store) === combining else {
            try await count(rule, by: subject, in: event)
            return try await write.perform()
        }
        var outcome = CountedWrite.Outcome.atLimit
        _ = try await applying(rule, to: subject, in: event) { counter, _ in
            outcome = try await combining.raise(counter, ifBelow: rule.setting.count, then: write)
            return outcome != .atLimit
        }
        return outcome == .written
    }

    /// Refuses if the limit has been reached, and counts nothing.
    package func requireUnder(
        _ rule: Rule, by subject: LimitSubject, in event: CheckEvent, knowing known: KnownRecords = KnownRecords()
    ) async throws {
        _ = try await applying(rule, to: subject, in: event) { counter, _ in
            try await known.count(counter, else: store) < rule.setting.count
        }
    }

    /// Counts a failure that is being refused for its own reason.
    func countFailure(_ rule: Rule, by subject: LimitSubject, in event: CheckEvent) async throws {
        _ = try await applying(rule, to: subject, in: event) { counter, now in
            _ = try await store.raise(counter, ifBelow: rule.setting.count, at: now)
            return true
        }
    }

    /// Lowers the counters again. If the store fails here, the attempt stays counted until its window ends.
    package func giveBack(_ counters: [CounterKey?]) async {
        for case let counter? in counters {
            try? await despiteCancellation { try await store.lower(counter) }
        }
    }

    /// The counter that a count at `time` raised, for giving back later.
    package func counter(of rule: Rule, by subject: LimitSubject, at time: Timestamp) throws -> CounterKey {
        let window = Int64(rule.setting.windowSeconds)
        let secondsLeft = Int(window - (time.unixSeconds % window + window) % window)
        return CounterKey(
            limit: rule.name, subject: try digest(of: subject), windowEnd: time.adding(seconds: secondsLeft))
    }

    /// Stands for the subject in a store, which then shows no address.
    package func digest(of subject: LimitSubject) throws -> Bytes32 {
        try subject.digest(with: key)
    }

    /// Returns the counter if `isUnder` let it pass.
    private func applying(
        _ rule: Rule, to subject: LimitSubject, in event: CheckEvent,
        isUnder: (CounterKey, _ now: Timestamp) async throws -> Bool
    ) async throws -> CounterKey? {
        let setting = rule.setting
        guard setting.mode != .off else { return nil }
        let now = clock.now
        do {
            let counter = try counter(of: rule, by: subject, at: now)
            guard try await isUnder(counter, now) else {
                throw Refusal(
                    rule.reason, "\(setting.count) in \(setting.windowSeconds) s",
                    retryAfterSeconds: Int(counter.windowEnd.seconds(since: now)))
            }
            return counter
        } catch  where setting.mode == .observed && !(error is CancellationError) {
            var observed = CheckEvent(.rateLimit, at: now, clientAddress: event.clientAddress)
            observed.installation = event.installation
            observed.account = event.account
            observed.isEnforced = false
            _ = watch.reporting(error, in: observed)
            return nil
        }
    }
}
