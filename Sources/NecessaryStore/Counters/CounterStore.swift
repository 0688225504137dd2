import NecessaryCore

/// Names the count of one rate limit, for one subject, in one window of time. All three make its key.
public struct CounterKey: Hashable, Sendable {
    /// The rate limit's name, which is one of a small fixed set.
    public var limit: String
    /// A keyed digest of an address, an installation or an account.
    public var subject: Bytes32
    /// When the window ends. After that the counter may be swept.
    public var windowEnd: Timestamp

    /// Creates a key from its three parts.
    public init(limit: String, subject: Bytes32, windowEnd: Timestamp) {
        self.limit = limit
        self.subject = subject
        self.windowEnd = windowEnd
    }
}

/// The counts behind rate limits. A counter that was never raised is 0.
public protocol CounterStore: Sendable {
    /// The counter's value, which is 0 if it was never raised.
    func count(_ counter: CounterKey) async throws -> Int

    /// Adds one if the count is below `ceiling`, which is at least 1. Returns whether it did.
    func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) async throws -> Bool

    /// Takes one away if the count is above 0.
    func lower(_ counter: CounterKey) async throws

    /// Removes up to `limit` counters whose window ended before `time`. Returns how many.
    func sweepCounters(before time: Timestamp, limit: Int) async throws -> Int
}
