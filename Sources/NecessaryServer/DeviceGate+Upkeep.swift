extension DeviceGate {
    /// Does all upkeep until the task is cancelled. The observer hears of any failure.
    ///
    /// It sweeps once a minute, takes up what operators have set every 15 seconds, and stores refusals every second.
    public func run() async {
        await withTaskGroup { group in
            group.addTask { await Upkeep.every(seconds: 60) { _ = try? await self.sweep() } }
            group.addTask { await Upkeep.every(seconds: 15) { _ = try? await self.watching(self.policy.refresh) } }
            group.addTask { await Upkeep.every(seconds: 1) { _ = try? await self.watching(self.backlog.flush) } }
        }
        try? await despiteCancellation { try await self.backlog.flushRefusals() }
    }

    /// Does all upkeep once, and returns how many expired records it removed. If one module's upkeep fails, that of the
    /// others is done before the error is thrown.
    @discardableResult
    public func sweep() async throws -> Int {
        typealias Chore = () async throws -> Int
        let operators = Upkeep([store.sweepOperatorRecords], clock: verifier.settings.clock, watch: verifier.watch)
        let modules = [
            verifier.upkeep, risk?.upkeep, handoff?.upkeep, lockoutAudit?.upkeep, confirmations?.upkeep, operators,
        ]
        let first: [Chore?] = [
            { try await self.watching(self.policy.refresh) },
            { try await self.watching(self.backlog.flush) },
        ]
        // The hook and attestation come last, since they may wait for the host or for Apple.
        let last: [Chore?] = [{ try await self.watching(self.trail.tellAgain) }, admission?.sweep]
        let parts: [Chore?] = first + modules.map { $0?.sweep } + last
        return try await Upkeep.sum(of: parts.compactMap { $0 }) { try await $0() }
    }

    /// Runs a chore that removes nothing, and tells the observer only if it fails.
    private func watching(_ chore: () async throws -> Void) async throws -> Int {
        do {
            try await chore()
            return 0
        } catch {
            throw verifier.watch.reporting(
                error, in: CheckEvent(.sweep, at: verifier.settings.clock.now, clientAddress: nil))
        }
    }
}
