import NecessaryCore

/// The record that a rule or a finding stopped a customer on one day, or would have.
public struct RolloutHit: Hashable, Sendable {
    /// Names the rule or finding, and whether it was enforced.
    public var series: String
    /// The customer.
    public var account: AccountID
    /// The start of the day.
    public var day: Timestamp

    /// Creates a hit from all its parts.
    public init(series: String, account: AccountID, day: Timestamp) {
        self.series = series
        self.account = account
        self.day = day
    }
}

/// The hits of one series on one day.
public struct RolloutDay: Hashable, Sendable {
    /// Names the rule or finding, and whether it was enforced, as ``RolloutHit/series`` does.
    public var series: String
    /// The start of the day.
    public var day: Timestamp
    /// How many different accounts had a hit.
    public var customers: Int
    /// How many of the day's ``customers`` have had another hit on a later day. Without these, days add up to a count
    /// of different accounts.
    public var returned: Int

    /// Creates a day with its counts.
    public init(series: String, day: Timestamp, customers: Int, returned: Int) {
        self.series = series
        self.day = day
        self.customers = customers
        self.returned = returned
    }
}

/// Counts of the customers whom each rule and finding stops.
public protocol RolloutStore: Sendable {
    /// Counts the hit in one step, unless the account's last in this series was on the same day or later.
    ///
    /// That adds one to this day's `customers`, and one to `returned` on the day of that last hit.
    func count(_ hit: RolloutHit, keepUntil: Timestamp) async throws

    /// Every series' days from `start` on, in any order.
    func rolloutDays(from start: Timestamp) async throws -> [RolloutDay]

    /// The account's last hit in each series, in any order.
    func rolloutHits(of account: AccountID) async throws -> [RolloutHit]
}
