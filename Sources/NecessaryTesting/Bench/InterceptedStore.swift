/// Passes every call on, between two hooks that can fail it, stall it or do something else first.
package final class InterceptedStore: DeviceStore {
    /// A closure that runs before or after a call. `call` is the method's name, such as `spendReport(_:at:)`.
    package typealias Hook = @Sendable (_ call: String) async throws -> Void

    /// Accounts that this reports as frozen, since the inner store may keep no freezes.
    let freezes: Locked<[AccountID: Timestamp]> = Locked([:])
    private let inner: DeviceStores
    private let combining: (any CombiningStore)?
    private let hooks: Locked<(before: Hook, after: Hook)> = Locked(({ _ in }, { _ in }))

    /// Wraps `inner`. With `combining`, it combines steps if the inner store does, and the hooks then do not hear of
    /// the single ones.
    package init(_ inner: DeviceStores, combining: Bool = false) {
        self.inner = inner
        self.combining = combining ? inner.combining : nil
    }

    package func hook(before: @escaping Hook = { _ in }, after: @escaping Hook = { _ in }) {
        hooks.withLock { $0 = (before, after) }
    }

    private func pass<Value>(_ call: String = #function, _ step: () async throws -> Value) async throws -> Value {
        let hooks = hooks.withLock { $0 }
        try await hooks.before(call)
        let value = try await step()
        try await hooks.after(call)
        return value
    }

    package func insert(_ installation: InstallationRecord) async throws -> Bool {
        try await pass { try await inner.installations.insert(installation) }
    }

    package func installation(_ id: InstallationID, linkedTo account: AccountID?) async throws -> HeldInstallation? {
        var held = try await pass { try await inner.installations.installation(id, linkedTo: account) }
        if let account, let since = freezes.withLock({ $0[account] }) { held?.frozenSince = since }
        return held
    }

    package func installation(withThumbprint thumbprint: KeyThumbprint) async throws -> InstallationRecord? {
        try await pass { try await inner.installations.installation(withThumbprint: thumbprint) }
    }

    package func provedInstallations(withHint keyedHint: Bytes32, limit: Int) async throws -> [InstallationRecord] {
        try await pass { try await inner.installations.provedInstallations(withHint: keyedHint, limit: limit) }
    }

    package func markProved(_ installation: InstallationIdentity, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.installations.markProved(installation, at: time) }
    }

    package func upsert(_ link: AccountLink) async throws -> Bool {
        try await pass { try await inner.installations.upsert(link) }
    }

    package func links(to installation: InstallationIdentity) async throws -> [AccountLink] {
        try await pass { try await inner.installations.links(to: installation) }
    }

    package func links(of account: AccountID) async throws -> [AccountLink] {
        try await pass { try await inner.installations.links(of: account) }
    }

    package func switchOff(of thumbprint: KeyThumbprint) async throws -> SwitchOff? {
        try await pass { try await inner.installations.switchOff(of: thumbprint) }
    }

    package func setSwitchOff(_ switchOff: SwitchOff?, of thumbprint: KeyThumbprint) async throws {
        try await pass { try await inner.installations.setSwitchOff(switchOff, of: thumbprint) }
    }

    package func erase(_ installation: InstallationIdentity) async throws {
        try await pass { try await inner.installations.erase(installation) }
    }

    package func eraseLinks(of account: AccountID) async throws {
        try await pass { try await inner.installations.eraseLinks(of: account) }
    }

    package func sweepInstallations(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) async throws -> Int {
        try await pass {
            try await inner.installations.sweepInstallations(
                unprovedBefore: unprovedBefore, idleBefore: idleBefore, limit: limit)
        }
    }

    package func spend(_ nonce: SpentNonce) async throws -> Bool {
        try await pass { try await inner.nonces.spend(nonce) }
    }

    package func sweepNonces(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.nonces.sweepNonces(before: time, limit: limit) }
    }

    package func spendReport(_ id: ReportID, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.scans.spendReport(id, at: time) }
    }

    package func insert(_ challenge: ScanChallengeRecord) async throws {
        try await pass { try await inner.scans.insert(challenge) }
    }

    package func scanChallenge(_ id: ChallengeID) async throws -> ScanChallengeRecord? {
        try await pass { try await inner.scans.scanChallenge(id) }
    }

    package func useScanChallenge(_ id: ChallengeID) async throws -> Bool {
        try await pass { try await inner.scans.useScanChallenge(id) }
    }

    package func insert(_ report: ReportRecord) async throws {
        try await pass { try await inner.scans.insert(report) }
    }

    package func report(_ id: ReportID) async throws -> ReportRecord? {
        try await pass { try await inner.scans.report(id) }
    }

    package func reports(of installation: KeyThumbprint, limit: Int) async throws -> [ReportRecord] {
        try await pass { try await inner.scans.reports(of: installation, limit: limit) }
    }

    package func eraseScans(of installation: KeyThumbprint) async throws {
        try await pass { try await inner.scans.eraseScans(of: installation) }
    }

    package func eraseScans(of account: AccountID) async throws {
        try await pass { try await inner.scans.eraseScans(of: account) }
    }

    package func sweepScans(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.scans.sweepScans(before: time, limit: limit) }
    }

    package func standing(of installation: KeyThumbprint) async throws -> StandingRecord? {
        try await pass { try await inner.standings.standing(of: installation) }
    }

    package func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await pass { try await inner.standings.replaceStanding(standing, ifAtVersion: version) }
    }

    package func eraseStanding(of installation: KeyThumbprint) async throws {
        try await pass { try await inner.standings.eraseStanding(of: installation) }
    }

    package func sweepStandings(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.standings.sweepStandings(before: time, limit: limit) }
    }

    package func pin(of account: AccountID) async throws -> PINRecord? {
        try await pass { try await inner.pins.pin(of: account) }
    }

    package func setPIN(_ pin: PINRecord) async throws {
        try await pass { try await inner.pins.setPIN(pin) }
    }

    package func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await pass { try await inner.pins.replacePIN(pin, ifAtVersion: version) }
    }

    package func erasePIN(of account: AccountID) async throws {
        try await pass { try await inner.pins.erasePIN(of: account) }
    }

    package func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        try await pass { try await inner.pins.pinCountsByKey() }
    }

    package func count(_ counter: CounterKey) async throws -> Int {
        try await pass { try await inner.counters.count(counter) }
    }

    package func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.counters.raise(counter, ifBelow: ceiling, at: time) }
    }

    package func lower(_ counter: CounterKey) async throws {
        try await pass { try await inner.counters.lower(counter) }
    }

    package func sweepCounters(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.counters.sweepCounters(before: time, limit: limit) }
    }
}

extension InterceptedStore: CombiningStore {
    package var combinesSteps: Bool { combining != nil }

    package func records(for query: RecordQuery) async throws -> KnownRecords {
        try await pass { try await combined().records(for: query) }
    }

    package func history(for query: HistoryQuery) async throws -> HistoryRecords {
        try await pass { try await combined().history(for: query) }
    }

    package func raise(_ counter: CounterKey, ifBelow ceiling: Int, then write: CountedWrite) async throws
        -> CountedWrite.Outcome
    {
        try await pass { try await combined().raise(counter, ifBelow: ceiling, then: write) }
    }

    package func file(_ filing: ReportFiling) async throws -> ReportFiling.Outcome {
        try await pass { try await combined().file(filing) }
    }

    private func combined() throws -> any CombiningStore {
        guard let combining else { throw CouldNotCheck(.misuse, "this store combines no steps") }
        return combining
    }
}
