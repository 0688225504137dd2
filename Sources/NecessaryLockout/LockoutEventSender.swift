/// Carries the audit event to the backend. Nothing that it does or throws changes the lockout.
public protocol LockoutEventSender: Sendable {
    typealias Delivery = @Sendable () async throws -> Void

    /// Takes what the request needs, such as a token for its proof. The purge waits for this, and destroys those next.
    ///
    /// - Returns: What sends the request. It is tried once, and nothing waits for it.
    func prepare(_ event: LockoutEvent) throws -> Delivery
}
