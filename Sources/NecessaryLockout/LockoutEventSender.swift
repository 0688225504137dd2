/// Carries the audit event to the backend. Nothing that it does or throws changes the lockout.
public protocol LockoutEventSender: Sendable {
    /// Sends the prepared request, and throws if it was not delivered.
    typealias Delivery = @Sendable () async throws -> Void

    /// Prepares the event's request, before the purge begins.
    ///
    /// Take here what the request needs, such as a token for its proof. The purge waits for this call, and then
    /// destroys such secrets.
    ///
    /// - Returns: What sends the request. It is tried once, and nothing waits for it.
    func prepare(_ event: LockoutEvent) throws -> Delivery
}
