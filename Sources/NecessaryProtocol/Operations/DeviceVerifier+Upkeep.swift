extension DeviceVerifier {
    /// Sweeps once a minute until the task is cancelled. A sweep that fails is told to the observer and tried again.
    public func run() async {
        await Sweeping.everyMinute(sweep)
    }

    /// Removes what has expired, and returns how many records that was. It only frees space and honours retention:
    /// no check depends on it.
    @discardableResult
    public func sweep() async throws -> Int {
        try await checking(event(.sweep, from: nil)) { _ in
            try await Sweeping.run(
                at: now,
                [
                    nonces.sweep, stores.scans.sweepScans, stores.standings.sweepStandings,
                    stores.counters.sweepCounters,
                    { [stores, settings] cutoff, limit in
                        try await stores.installations.sweepInstallations(
                            unprovedBefore: cutoff.adding(seconds: -settings.unprovedRetentionSeconds),
                            idleBefore: cutoff.adding(seconds: -settings.idleRetentionSeconds), limit: limit)
                    },
                ])
        }
    }
}
