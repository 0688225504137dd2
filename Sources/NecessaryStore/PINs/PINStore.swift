import NecessaryCore

/// Keeps one PIN for each account.
public protocol PINStore: Sendable {
    /// The account's PIN, or `nil` if it has none.
    func pin(of account: AccountID) async throws -> PINRecord?

    /// Stores the record in place of whatever its account had.
    func setPIN(_ pin: PINRecord) async throws

    /// Stores the record if its account's PIN has the same `id` and is at `version`. Returns whether it did.
    func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool

    /// Removes the account's PIN, if it has one.
    func erasePIN(of account: AccountID) async throws

    /// How many PINs are stored under each key that has any.
    func pinCountsByKey() async throws -> [ServerKeyID: Int]
}
