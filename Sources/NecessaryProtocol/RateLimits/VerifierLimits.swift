/// The verifier's own rate limits, as they are set.
struct VerifierLimits: Sendable {
    let limiter: RateLimiter
    let settings: RateLimits

    @discardableResult
    func count(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws -> CounterKey? {
        try await limiter.count(settings[limit], by: subject, in: event)
    }

    func requireUnder(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        try await limiter.requireUnder(settings[limit], by: subject, in: event)
    }

    func countFailure(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        try await limiter.countFailure(settings[limit], by: subject, in: event)
    }
}
