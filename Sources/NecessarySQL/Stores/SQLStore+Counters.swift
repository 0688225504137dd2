import NecessaryCore
import NecessaryStore

extension SQLStore {
    private static var counterKey: SQL { "window_end, limit_name, subject" }

    public func count(_ counter: CounterKey) async throws -> Int {
        try await database.row("SELECT count FROM \(table: "counters") WHERE \(sql: counter.matches)") { try $0.next() }
            ?? 0
    }

    public func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) async throws -> Bool {
        try await database.write(
            """
            INSERT INTO \(table: "counters") AS c (\(sql: Self.counterKey), count)
            VALUES (\(counter.windowEnd), \(counter.limit), \(counter.subject), 1)
            ON CONFLICT (\(sql: Self.counterKey)) DO UPDATE SET count = c.count + 1 WHERE c.count < \(ceiling)
            RETURNING 1
            """)
    }

    public func lower(_ counter: CounterKey) async throws {
        try await database.write(
            "UPDATE \(table: "counters") SET count = count - 1 WHERE \(sql: counter.matches) AND count > 0")
    }

    public func sweepCounters(before time: Timestamp, limit: Int) async throws -> Int {
        let ended = IndexWalk(
            table: "counters", index: "sqlite_autoindex_\(table: "counters")_1", order: [Self.counterKey],
            condition: "window_end < \(time)")
        return try await database.sweep(ended, limit: limit)
    }
}

extension CounterKey {
    fileprivate var matches: SQL { "window_end = \(windowEnd) AND limit_name = \(limit) AND subject = \(subject)" }
}
