extension DeviceVerifier {
    /// Another server's clock may be this far behind, and still need what has expired by ours.
    private static let clockMargin: Int = 300
    /// Small enough that no batch holds a lock for long.
    private static let sweepBatch: Int = 1000

    /// Sweeps once a minute until the task is cancelled. A sweep that fails is told to the observer and tried again.
    public func run() async {
        repeat {
            _ = try? await sweep()
        } while (try? await Task.sleep(for: .seconds(60))) != nil
    }

    /// Removes what has expired, and returns how many records that was. It only frees space and honours retention:
    /// no check depends on it.
    @discardableResult
    public func sweep() async throws -> Int {
        try await checking(event(.sweep, from: nil)) { _ in
            let (cutoff, limit) = (now.adding(seconds: -Self.clockMargin), Self.sweepBatch)
            let batches: [() async throws -> Int] = [
                { try await self.stores.nonces.sweepNonces(before: cutoff, limit: limit) },
                { try await self.stores.scans.sweepScans(before: cutoff, limit: limit) },
                { try await self.stores.standings.sweepStandings(before: cutoff, limit: limit) },
                { try await self.stores.counters.sweepCounters(before: cutoff, limit: limit) },
                {
                    try await self.stores.installations.sweepInstallations(
                        unprovedBefore: cutoff.adding(seconds: -self.settings.unprovedRetentionSeconds),
                        idleBefore: cutoff.adding(seconds: -self.settings.idleRetentionSeconds), limit: limit)
                },
            ]
            var total = 0
            for batch in batches {
                while case let removed = try await batch(), removed > 0 {
                    total += removed
                    try Task.checkCancellation()
                    await Task.yield()
                }
            }
            return total
        }
    }
}
