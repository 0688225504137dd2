import NecessaryCore

/// The one step that a host may move into a transaction of its own, so that a report is spent only if the payment
/// commits.
public protocol ReportSpending: Sendable {
    /// Sets `spentAt` if the report exists and has none. Of concurrent calls, exactly one returns true.
    func spendReport(_ id: ReportID, at time: Timestamp) async throws -> Bool
}

/// Keeps scan challenges and reports.
public protocol ScanStore: ReportSpending {
    /// Inserts the challenge. Its ID is random, and so never taken.
    func insert(_ challenge: ScanChallengeRecord) async throws

    /// The challenge with this ID, even if it is used or has expired, or `nil` if none is held.
    func scanChallenge(_ id: ChallengeID) async throws -> ScanChallengeRecord?

    /// Sets `isUsed` if the challenge exists and is unused. Of concurrent calls, exactly one returns true.
    func useScanChallenge(_ id: ChallengeID) async throws -> Bool

    /// Inserts the report. It may remove older reports of the same installation, so that no phone fills the store.
    func insert(_ report: ReportRecord) async throws

    /// The report with this ID, even if it is spent, or `nil` if none is held.
    func report(_ id: ReportID) async throws -> ReportRecord?

    /// Up to `limit` of the installation's reports, the last inserted first.
    func reports(of installation: KeyThumbprint, limit: Int) async throws -> [ReportRecord]

    /// Removes the installation's challenges and reports.
    func eraseScans(of installation: KeyThumbprint) async throws

    /// Removes the challenges and reports that were asked for under the account's sessions.
    func eraseScans(of account: AccountID) async throws

    /// Removes up to `limit` challenges and reports whose `keepUntil` is before `time`. Returns how many.
    func sweepScans(before time: Timestamp, limit: Int) async throws -> Int
}

/// A store that can give a report back, when the request that spent it fails after all.
package protocol ReportRestoring: Sendable {
    /// Clears `spentAt`.
    func restoreReport(_ id: ReportID) async throws
}
