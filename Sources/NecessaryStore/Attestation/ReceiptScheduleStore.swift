import NecessaryCore

/// An ``AttestationStore`` that knows when each App Attest key's receipt is next to be refreshed. A key is due from
/// when it is inserted.
public protocol ReceiptScheduleStore: Sendable {
    /// Takes the key that has been due the longest, if one is due by `time`, and makes it due at `end` in the same
    /// step. Concurrent calls never get the same key.
    func claimReceipt(dueBy time: Timestamp, until end: Timestamp) async throws -> Bytes32?

    /// Sets when the key is next due, and its `riskMetricTime`, if it is held.
    func scheduleReceipt(ofKey id: Bytes32, dueAt time: Timestamp, riskMetricTime: Timestamp?) async throws
}
