import NecessaryCore

/// Copies of what must be kept about a person who has been erased. No check reads them.
public protocol LegalHoldStore: Sendable {
    /// Adds each record whose digest the account does not have, and keeps all of the account's at least until `end`.
    func keep(_ records: [Bytes32: String], of account: AccountID, until end: Timestamp) async throws

    /// Until when the account's records are kept, or `nil` if it has none.
    func legalHold(on account: AccountID) async throws -> Timestamp?

    /// The account's records, in any order.
    func keptRecords(of account: AccountID) async throws -> [String]

    /// Removes the account's records.
    func eraseKeptRecords(of account: AccountID) async throws
}
