/// A risk rule as it now runs.
package struct RuleState: Sendable {
    package let rule: RiskRule
    /// The rule's mode on a route that has the gate's own mode.
    package let mode: GateMode
    /// Whether it is the host's, even if it has a standard rule's name.
    package let isOwn: Bool
    /// The limit that an operator has set in place of the code's.
    package let storedLimit: Double?
    package let storedMode: GateMode?
}

/// A scan finding as it is now answered.
package struct FindingState: Sendable {
    package let code: ScanFinding.Code
    package let response: ScanDecision
    package let mode: GateMode
    package let storedMode: GateMode?
}

/// Keeps a gate's engines on the limits, modes and release records that are stored.
package final class LivePolicy: Sendable {
    private let store: any PolicyStore
    private let scans: RunningScans?
    private let engine: RiskEngine?
    private let watch: CheckWatch
    private let clock: any WallClock
    private let state: Locked<ResolvedPolicy>

    init(_ configured: ResolvedPolicy.Configured, scans: RunningScans?, risk: RiskEngine?, wiring: Wiring) throws {
        store = wiring.store
        self.scans = scans
        engine = risk
        watch = CheckWatch(wiring.observer)
        clock = wiring.clock
        state = Locked(try ResolvedPolicy(StoredPolicy(), over: configured))
    }

    /// Takes up what is stored, if that has changed.
    package func refresh() async throws {
        let known = current.stored.version
        let record = try await store.policy()
        let latest = record?.version ?? 0
        guard latest != known else { return }
        try adopt(StoredPolicy(record), ifStillAt: known)
    }

    /// Stores a change, unless the item would not count or another would stop counting.
    func change(_ item: StoredPolicy.Item, _ edit: (inout StoredPolicy) throws -> Void) async throws {
        try await retryingLostWrites(of: "what operators have set") {
            let held = try ResolvedPolicy(StoredPolicy(await store.policy()), over: current.configured)
            var next = held.stored
            try edit(&next)
            next.version += 1
            let faults = try ResolvedPolicy(next, over: held.configured).faults
            if let fault = faults.first(where: { $0.key == item || held.faults[$0.key] == nil })?.value {
                throw OperatorError(.conflict, "That cannot be set: \(fault).")
            }
            let isStored = try await store.replacePolicy(next.record(), ifAtVersion: held.stored.version)
            return isStored ? () : nil
        }
        try await refresh()
    }

    /// Takes the host's new records in place of those that it started with.
    func replaceReleases(with records: ReleaseRecords) throws {
        guard scans != nil else { throw ConfigurationError("a scan policy of your own reads no release records") }
        try state.withLock { resolved in
            var configured = resolved.configured
            configured.scans.releases = records
            try run(ResolvedPolicy(resolved.stored, over: configured), in: &resolved)
        }
    }

    /// What a reference scan would add to the release records.
    func addition(from judged: JudgedReport) throws(OperatorError) -> ReleaseRecords {
        guard let releases else { throw OperatorError(.conflict, "The host's scan policy reads no release records.") }
        do {
            return try releases.addition(from: judged)
        } catch {
            throw OperatorError(.conflict, "That scan cannot be recorded: \(error).")
        }
    }

    func isStored(rule name: String) -> Bool { current.stored.rules[name] != nil }

    private var current: ResolvedPolicy { state.withLock { $0 } }

    /// Runs on what was read from the store. If another task has meanwhile taken up a version that may be the later
    /// one, this leaves the matter to the next read.
    private func adopt(_ stored: StoredPolicy, ifStillAt version: Int64) throws {
        let faults: [ConfigurationError] = try state.withLock { resolved in
            guard resolved.stored.version == version || resolved.stored.version < stored.version else { return [] }
            try run(ResolvedPolicy(stored, over: resolved.configured), in: &resolved)
            return Array(resolved.faults.values)
        }
        for fault in faults {
            let failure = CouldNotCheck(.misuse, "an operator's setting does not count: \(fault)")
            _ = watch.reporting(failure, in: CheckEvent(.sweep, at: clock.now, clientAddress: nil))
        }
    }

    private func run(_ next: ResolvedPolicy, in resolved: inout ResolvedPolicy) throws {
        if let scans, let releases = next.releases {
            try scans.releases.replace(with: releases)
            scans.modes.withLock { $0 = next.scans.findingModes(in: next.configured.mode) }
        }
        engine?.liveRules.withLock { $0 = next.rules }
        resolved = next
    }
}

// The console reads the policy through these.
extension LivePolicy {
    package var rules: [RuleState] {
        let current = current
        let own = Set(current.configured.risk?.ownRules.map(\.name) ?? [])
        return current.rules.map { rule in
            let isEnforced = rule.isEnforced && (current.configured.mode == .enforcing || rule.holdsInEveryMode)
            let stored = current.stored.rules[rule.name]
            return RuleState(
                rule: rule, mode: isEnforced ? .enforcing : .observing, isOwn: own.contains(rule.name),
                storedLimit: stored?.limit, storedMode: stored?.mode)
        }
    }

    /// Every finding as it is answered. There are none with a scan policy of the host's own.
    package var findings: [FindingState] {
        let current = current
        guard current.scans.isStandard else { return [] }
        let modes = current.scans.findingModes(in: current.configured.mode)
        return ScanFinding.Code.all.map { code in
            FindingState(
                code: code, response: current.scans.rules.response(to: code),
                mode: modes.enforces(code, under: current.scans.rules) ? .enforcing : .observing,
                storedMode: current.stored.findings[code])
        }
    }

    /// The host's own release records and the stored ones together. `nil` with a scan policy of the host's own.
    package var releases: ReleaseRecords? { current.releases }
    package var hostsReleases: ReleaseRecords { current.configured.scans.releases }
    package var storedReleases: [ReportID: ReleaseRecords] { current.stored.releases }

    /// Why some of what is stored does not count.
    package var faults: [String] { current.faults.values.map(\.description).sorted() }
}
