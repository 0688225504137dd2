import NecessaryCore

/// A store that keeps records of accounts for an optional module. `DeviceVerifier.erase(account:)` calls it too.
public protocol AccountErasing: Sendable {
    /// Removes all that it keeps about the account, beyond the records of ``DeviceStore``.
    func eraseRecords(of account: AccountID) async throws
}
