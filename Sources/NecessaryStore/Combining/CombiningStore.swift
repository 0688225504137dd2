import NecessaryCore

/// A store that can take several steps in one call, since each call to a database server is a wait.
///
/// Each method gives the same result as the methods that it stands for would, one after the other. A store without them
/// is asked in that way.
package protocol CombiningStore: AnyObject, Sendable {
    /// Whether the store gains by combining steps. If it does not, none of the other methods may be called.
    var combinesSteps: Bool { get }

    /// Reads all that the query names, as it stood at one moment.
    func records(for query: RecordQuery) async throws -> KnownRecords

    /// Reads all that the query names, as it stood at one moment.
    func history(for query: HistoryQuery) async throws -> HistoryRecords

    /// Raises a counter as `CounterStore` does, and only if it was raised, makes the write.
    func raise(_ counter: CounterKey, ifBelow ceiling: Int, then write: CountedWrite) async throws
        -> CountedWrite.Outcome

    /// Uses the challenge, then changes the standing, then inserts the report. It stops at the first that it cannot do.
    func file(_ filing: ReportFiling) async throws -> ReportFiling.Outcome
}

/// The store that can combine steps on all these records, if they are all in one such store.
package func combiningStore(of first: any Sendable, _ others: any Sendable...) -> (any CombiningStore)? {
    guard let store = first as? any CombiningStore, store.combinesSteps else { return nil }
    return others.allSatisfy { $0 as? any CombiningStore === store } ? store : nil
}

extension DeviceStores {
    /// The store that can combine the steps of a scan and of an approval, if there is one.
    package var combining: (any CombiningStore)? { combiningStore(of: scans, standings, pins, counters) }
}
