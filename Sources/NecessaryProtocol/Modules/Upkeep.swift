/// What a module must remove once it has expired. Those of several modules join into one.
package struct Upkeep: Sendable {
    /// Removes up to `limit` records that expired before a time, and returns how many.
    package typealias Batch = @Sendable (_ before: Timestamp, _ limit: Int) async throws -> Int

    /// How long a record outlasts its expiry, in seconds. Another server's clock may be this far behind, and still need
    /// what has expired by ours.
    private static let clockMargin: Int = 300
    /// The most records in one batch. It is small enough that no batch holds a lock for long.
    private static let batchSize: Int = 1000

    package let batches: [Batch]
    private let clock: any WallClock
    private let watch: CheckWatch

    package init(_ batches: [Batch], clock: any WallClock, watch: CheckWatch) {
        self.batches = batches
        self.clock = clock
        self.watch = watch
    }

    /// Repeats each batch until it finds nothing, and returns how many records went. If one fails, the others are done
    /// before that is thrown.
    package func sweep() async throws -> Int {
        let now = clock.now
        let cutoff = now.adding(seconds: -Self.clockMargin)
        return try await watch.checking(CheckEvent(.sweep, at: now, clientAddress: nil)) { _ in
            try await Self.sum(of: batches) { try await Self.drain($0, before: cutoff) }
        }
    }

    /// Runs `sweep` for each part even if some fail, and then throws the first failure.
    package static func sum<Part>(of parts: [Part], _ sweep: (Part) async throws -> Int) async throws -> Int {
        var removed = 0
        var failure: (any Error)?
        for part in parts {
            try Task.checkCancellation()
            do {
                removed += try await sweep(part)
            } catch {
                failure = failure ?? error
            }
        }
        if let failure { throw failure }
        return removed
    }

    private static func drain(_ batch: Batch, before cutoff: Timestamp) async throws -> Int {
        var total = 0
        while case let removed = try await batch(cutoff, batchSize), removed > 0 {
            total += removed
            try Task.checkCancellation()
            // The pause lets requests in. A lock is not fair, so taking it again at once would keep them waiting until
            // the end.
            if removed == batchSize { try await Task.sleep(for: .milliseconds(1)) }
        }
        return total
    }

    /// Sweeps once a minute until the task is cancelled.
    package func run() async {
        await Self.every(seconds: 60) { _ = try? await sweep() }
    }

    package static func every(seconds: Int, _ work: () async -> Void) async {
        repeat {
            await work()
        } while (try? await Task.sleep(for: .seconds(seconds))) != nil
    }
}
