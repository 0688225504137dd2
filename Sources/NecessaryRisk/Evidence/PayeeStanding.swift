/// What has become of every customer's payouts to one payee.
///
/// Each count is of different accounts, so that nobody can condemn or clear a payee alone.
public struct PayeeStanding: Equatable, Sendable {
    /// The accounts for which a payout to the payee was confirmed as fraud.
    ///
    /// Without any, the other counts are not read, and are 0.
    public internal(set) var defrauded: Int64 = 0
    /// The other accounts whose payouts have stood undisputed for ``RiskSettings/disputeSeconds``.
    ///
    /// Only the latest 100 such payouts are read.
    public internal(set) var undisputed: Int64 = 0
    /// The ``undisputed`` accounts whose payouts came of that age in the last three days.
    public internal(set) var undisputedLately: Int64 = 0
    /// The ``undisputed`` accounts that paid after the latest fraud.
    public internal(set) var undisputedSinceFraud: Int64 = 0

    init() {}

    /// Counts the accounts. `frauds` are the latest first, and `payouts` were all made by `matured`.
    init(frauds: [RiskEventRecord], payouts: [RiskEventRecord], matured: Timestamp) {
        guard let latest = frauds.first?.time else { return }
        let victims = Set(frauds.map(\.account))
        func payers(after time: Timestamp) -> Int64 {
            Int64(Set(payouts.filter { $0.time > time }.map(\.account)).subtracting(victims).count)
        }
        defrauded = Int64(victims.count)
        undisputed = payers(after: Timestamp(unixSeconds: .min))
        undisputedLately = payers(after: matured.adding(seconds: -3 * 86_400))
        undisputedSinceFraud = payers(after: latest)
    }
}
