package enum Sweeping {
    /// Removes up to `limit` records that expired before a time, and returns how many.
    package typealias Batch = (_ before: Timestamp, _ limit: Int) async throws -> Int

    /// Another server's clock may be this far behind, and still need what has expired by ours.
    private static let clockMargin: Int = 300
    /// Small enough that no batch holds a lock for long.
    private static let batchSize: Int = 1000

    /// Repeats each batch until it finds nothing. Returns how many records went.
    package static func run(at now: Timestamp, _ batches: [Batch]) async throws -> Int {
        var total = 0
        for batch in batches {
            while case let removed = try await batch(now.adding(seconds: -clockMargin), batchSize), removed > 0 {
                total += removed
                try Task.checkCancellation()
                // A lock is not fair: taken again at once, it would keep requests waiting until the end.
                if removed == batchSize { try await Task.sleep(for: .milliseconds(1)) }
            }
        }
        return total
    }

    /// Lasts until it is cancelled.
    package static func everyMinute(_ sweep: () async throws -> Int) async {
        repeat {
            _ = try? await sweep()
        } while (try? await Task.sleep(for: .seconds(60))) != nil
    }
}
