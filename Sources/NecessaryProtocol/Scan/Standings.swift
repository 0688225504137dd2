/// Reads and changes what the standard scan policy remembers of each installation.
package struct Standings: Sendable {
    let store: any StandingStore
    let retentionSeconds: Int
    let clock: any WallClock

    func current(of installation: InstallationIdentity, knowing known: KnownRecords = KnownRecords()) async throws
        -> StandingRecord?
    {
        try await known.standing(of: installation.thumbprint, else: store)?.current(at: clock.now)
    }

    func clearHold(on installation: InstallationIdentity) async throws {
        try await update(of: installation) { standing in
            standing.hold = nil
            standing.lastAllowed = nil
            standing.inconclusiveScans = 0
        }
    }

    func exempt(_ installation: InstallationIdentity, from code: ScanFinding.Code, until end: Timestamp) async throws {
        try code.requireKnown()
        try await update(of: installation) { standing in
            standing.exemptions.removeAll { $0.code == code }
            standing.exemptions.append(FindingExemption(code: code, endsAt: end))
        }
    }

    @discardableResult
    package func update<Value>(
        of installation: InstallationIdentity, _ step: (inout StandingRecord) -> Value
    ) async throws -> Value {
        try await retryingLostWrites(of: "an installation's standing") {
            let held = try await current(of: installation)
            let (value, change) = trying(step, from: held, of: installation)
            return try await change?.perform(in: store) == false ? nil : value
        }
    }

    /// Takes a step from the current standing, and says what would have to be stored for it.
    func trying<Value>(
        _ step: (inout StandingRecord) -> Value, from held: StandingRecord?, of installation: InstallationIdentity
    ) -> (value: Value, change: StandingChange?) {
        let now = clock.now
        var next = held ?? StandingRecord(installation: installation.thumbprint, keepUntil: now)
        let value = step(&next)
        // Most scans change nothing, and then write only to keep the record from being swept.
        if next == held, next.keepUntil > now.adding(seconds: retentionSeconds / 10 * 9) { return (value, nil) }

        let ends = next.exemptions.map(\.endsAt) + [next.hold?.endsAt, next.lastAllowed?.endsAt].compactMap { $0 }
        next.keepUntil = ends.reduce(now.adding(seconds: retentionSeconds), max)
        next.version &+= 1
        return (value, StandingChange(to: next, ifAtVersion: held?.version ?? 0))
    }
}
