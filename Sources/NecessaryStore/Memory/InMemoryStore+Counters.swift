import NecessaryCore

extension InMemoryStore {
    public func count(_ counter: CounterKey) -> Int {
        counters.withLock { $0[counter.limit]?[counter] ?? 0 }
    }

    public func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) throws -> Bool {
        try counters.withLock { tables in
            let raised = tables[counter.limit]?.update(counter) { count in
                guard count < ceiling else { return false }
                count += 1
                return true
            }
            if let raised { return raised }
            return try tables[counter.limit, default: ExpiringTable("counters", capacity: capacity.countersPerLimit)]
                .insert(1, for: counter, owner: nil, now: time, keepUntil: counter.windowEnd)
        }
    }

    public func lower(_ counter: CounterKey) {
        counters.withLock { _ = $0[counter.limit]?.update(counter) { $0 = max($0 - 1, 0) } }
    }

    public func sweepCounters(before time: Timestamp, limit: Int) -> Int {
        counters.withLock { tables in
            Array(tables.keys).reduce(0) { removed, name in
                removed + (tables[name]?.sweep(before: time, limit: limit - removed) ?? 0)
            }
        }
    }
}
