import NecessaryCore

/// A phone that a scan has put on hold.
public struct HeldPhone: Equatable, Sendable {
    /// The phone's key.
    public var installation: KeyThumbprint
    /// The hold in the phone's standing.
    public var hold: ScanHold

    /// Creates a phone with its hold.
    public init(installation: KeyThumbprint, hold: ScanHold) {
        self.installation = installation
        self.hold = hold
    }
}

/// The ways in which operators look through decisions and standings.
public protocol CaseStore: Sendable {
    /// Up to `limit` decisions, the last inserted first: one account's, or with `nil` everyone's. With `last`, only
    /// those inserted before it.
    func decisions(of account: AccountID?, before last: DecisionID?, limit: Int) async throws -> [RiskDecisionRecord]

    /// How many decisions wait for review, or `limit` if there are more.
    func waitingCount(upTo limit: Int) async throws -> Int

    /// Up to `limit` phones that are linked to an account, and whose hold ends after `time`.
    ///
    /// They are in falling order of that end and then of their key, and begin after the place that `last` has in it.
    func heldPhones(at time: Timestamp, after last: (end: Timestamp, key: KeyThumbprint)?, limit: Int) async throws
        -> [HeldPhone]
}
