/// The verifier's own rate limits, as they are set.
struct VerifierLimits: Sendable {
    let limiter: RateLimiter
    let settings: RateLimits

    @discardableResult
    func count(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws -> CounterKey? {
        try await limiter.count(settings[limit], by: subject, in: event)
    }

    func count(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent, then write: CountedWrite) async throws
        -> Bool
    {
        try await limiter.count(settings[limit], by: subject, in: event, then: write)
    }

    func requireUnder(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent, knowing known: KnownRecords)
        async throws
    {
        try await limiter.requireUnder(settings[limit], by: subject, in: event, knowing: known)
    }

    /// The counter that the limit goes by at this time, or `nil` if it is off.
    func counter(of limit: Limit, by subject: LimitSubject, at time: Timestamp) throws -> CounterKey? {
        let rule = settings[limit]
        return rule.setting.mode == .off ? nil : try limiter.counter(of: rule, by: subject, at: time)
    }

    func countFailure(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        try await limiter.countFailure(settings[limit], by: subject, in: event)
    }
}
