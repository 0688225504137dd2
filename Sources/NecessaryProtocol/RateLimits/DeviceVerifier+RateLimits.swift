extension DeviceVerifier {
    @discardableResult
    func count(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws -> CounterKey? {
        try await limiter.count(settings.rateLimits[limit], by: subject, in: event)
    }

    func requireUnder(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        try await limiter.requireUnder(settings.rateLimits[limit], by: subject, in: event)
    }

    func countFailure(_ limit: Limit, by subject: LimitSubject, in event: CheckEvent) async throws {
        try await limiter.countFailure(settings.rateLimits[limit], by: subject, in: event)
    }
}
