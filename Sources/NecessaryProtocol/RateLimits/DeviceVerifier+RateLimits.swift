extension DeviceVerifier {
    /// Counts one, or refuses. Returns the counter that it raised, for giving back.
    @discardableResult
    func count(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws -> CounterKey? {
        try await applying(limit, to: subject, in: event) { counter, ceiling, now in
            try await stores.counters.raise(counter, ifBelow: ceiling, at: now)
        }
    }

    /// Refuses if the limit has been reached, and counts nothing.
    func requireUnder(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        _ = try await applying(limit, to: subject, in: event) { counter, ceiling, _ in
            try await stores.counters.count(counter) < ceiling
        }
    }

    /// Counts a failure that is being refused for its own reason.
    func countFailure(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        _ = try await applying(limit, to: subject, in: event) { counter, ceiling, now in
            _ = try await stores.counters.raise(counter, ifBelow: ceiling, at: now)
            return true
        }
    }

    /// If the store fails here, the attempt stays counted until its window ends.
    func giveBack(_ counters: [CounterKey]) async {
        for counter in counters {
            try? await despiteCancellation { try await self.stores.counters.lower(counter) }
        }
    }

    /// Returns the counter if `isUnder` let it pass.
    private func applying(
        _ limit: Limit, to subject: LimitSubject, in event: CheckEvent,
        isUnder: (CounterKey, _ ceiling: Int, _ now: Timestamp) async throws -> Bool
    ) async throws -> CounterKey? {
        let setting = settings.rateLimits[keyPath: limit.setting]
        guard setting.mode != .off else { return nil }
        let now = now
        let window = Int64(setting.windowSeconds)
        let secondsLeft = Int(window - (now.unixSeconds % window + window) % window)
        do {
            let counter = CounterKey(
                limit: limit.name, subject: try subject.digest(with: keys.counters),
                windowEnd: now.adding(seconds: secondsLeft))
            guard try await isUnder(counter, setting.count, now) else {
                throw Refusal(limit.reason, "\(setting.count) in \(window) s", retryAfterSeconds: secondsLeft)
            }
            return counter
        } catch  where setting.mode == .observed && !(error is CancellationError) {
            var observed = self.event(.rateLimit, from: event.clientAddress, installation: event.installation)
            observed.account = event.account
            observed.isEnforced = false
            _ = reporting(error, in: observed)
            return nil
        }
    }
}
