import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func count(_ counter: CounterKey) async throws -> Int {
        try await database.rows(.count(counter)).first ?? 0
    }

    public func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) async throws -> Bool {
        try await database.write(counter.raising(ifBelow: ceiling))
    }

    public func lower(_ counter: CounterKey) async throws {
        try await database.write(
            "UPDATE \(table: "counters") SET count = count - 1 WHERE \(sql: counter.matches) AND count > 0")
    }

    public func sweepCounters(before time: Timestamp, limit: Int) async throws -> Int {
        let ended = IndexWalk(
            table: "counters", index: "sqlite_autoindex_\(table: "counters")_1", order: [CounterKey.columns],
            condition: "window_end < \(time)")
        return try await database.sweep(ended, limit: limit)
    }
}

extension Query<Int> {
    static func count(_ counter: CounterKey) -> Self {
        Query("SELECT count FROM \(table: "counters") WHERE \(sql: counter.matches)") { try $0.next() }
    }
}

extension CounterKey {
    fileprivate static var columns: SQL { "window_end, limit_name, subject" }

    fileprivate var matches: SQL { "window_end = \(windowEnd) AND limit_name = \(limit) AND subject = \(subject)" }

    func raising(ifBelow ceiling: Int) -> SQL {
        """
        INSERT INTO \(table: "counters") AS c (\(sql: Self.columns), count) VALUES (\(windowEnd), \(limit), \(subject), 1)
        ON CONFLICT (\(sql: Self.columns)) DO UPDATE SET count = c.count + 1 WHERE c.count < \(ceiling)
        RETURNING 1
        """
    }
}
