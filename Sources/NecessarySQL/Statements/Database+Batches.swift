import NecessaryCore

// Work whose size has no bound goes in batches, each of which commits by itself.
extension Database {
    /// Leaves PostgreSQL no way but along an index, whatever its statistics say. It lasts for one transaction.
    private static var indexesOnly: SQL {
        """
        SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
          set_config('enable_sort', 'off', true), set_config('enable_hashjoin', 'off', true),
          set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)
        """
    }

    /// How many rows one commit changes. It is smaller in SQLite, which has one writer, so that every request waits for
    /// a batch.
    var batchSize: Int { schema.dialect == .sqlite ? 100 : 500 }

    /// Runs the statements as one step that reads no table whole. Returns the last one's rows.
    @discardableResult
    func alongIndexes(_ statements: [SQL]) async throws -> [[StoreValue]] {
        try await run((schema.dialect == .postgres ? [Self.indexesOnly] : []) + statements)
    }

    /// Repeats a batch for as long as it returns true.
    func repeating(_ batch: () async throws -> Bool) async throws {
        while true {
            let start = ContinuousClock.now
            guard try await batch() else { return }
            // Another process gets SQLite's lock only if it finds it free, so it is left free half of the time.
            if schema.dialect == .sqlite { try await Task.sleep(for: .now - start) }
        }
    }

    /// Removes up to `limit` rows, and returns how many. It passes over those that are locked.
    @discardableResult
    func remove(_ walk: IndexWalk, limit: Int = .max) async throws -> Int {
        try await change(walk, by: "DELETE FROM \(sql: walk.source)", limit: limit)
    }

    /// Updates the walk's rows in batches, and passes over those that are locked. The assignments must take each row
    /// out of the walk.
    func update(_ walk: IndexWalk, set assignments: SQL) async throws {
        _ = try await change(walk, by: "UPDATE \(sql: walk.source) SET \(sql: assignments)", limit: .max)
    }

    /// Removes every row. The last step takes those that the batches passed over.
    func erase(_ walks: IndexWalk...) async throws {
        for walk in walks { try await remove(walk) }
        try await alongIndexes(walks.map(\.removal) + awaitingReplica)
    }

    /// A write that leaves nothing, for a call that may find its work done by an earlier try. That try can have
    /// committed on the primary alone, and PostgreSQL waits for a replica only in a transaction that writes.
    var awaitingReplica: [SQL] {
        guard schema.dialect == .postgres else { return [] }
        let key: SQL = "0, 'replica', pg_backend_pid()::text"
        return [
            "INSERT INTO \(table: "counters") (window_end, limit_name, subject, count) VALUES (\(sql: key), 0)",
            "DELETE FROM \(table: "counters") WHERE (window_end, limit_name, subject) = (\(sql: key))",
        ]
    }

    /// Removes up to `limit` rows from several tables. One table's failure is thrown once the others have no more.
    func sweep(_ walks: IndexWalk..., limit: Int) async throws -> Int {
        var removed = 0
        var failure: (any Error)?
        for walk in walks {
            do {
                removed += try await remove(walk, limit: limit - removed)
            } catch  where !(error is CancellationError) {
                failure = failure ?? error
            }
        }
        if let failure, removed == 0 { throw failure }
        return removed
    }

    private func change(_ walk: IndexWalk, by command: SQL, limit: Int) async throws -> Int {
        var changed = 0
        try await repeating {
            let size = min(limit - changed, batchSize)
            guard size > 0 else { return false }
            let batch: SQL = "\(sql: command) WHERE \(sql: walk.isAmongFirst(size)) RETURNING 1"
            let count = try await alongIndexes([batch]).count
            changed += count
            return count == size
        }
        return changed
    }
}
