import NecessaryTesting
import TestSupport

/// Passes every call on, between two hooks with which a test can fail it, stall it or make it race.
final class SpyStore: DeviceStore {
    typealias Hook = @Sendable (_ call: String) async throws -> Void

    struct Outage: Error {
        let secret = "postgres://user:hunter2@db"
    }

    private let inner: any DeviceStore
    private let hooks = Locked<(before: Hook, after: Hook)>(({ _ in }, { _ in }))

    init(_ inner: any DeviceStore) {
        self.inner = inner
    }

    func hook(before: @escaping Hook = { _ in }, after: @escaping Hook = { _ in }) {
        hooks.withLock { $0 = (before, after) }
    }

    /// Lets none of `count` racers make this call until all have done the reads before it: the worst interleaving.
    func holdAll(_ count: Int, at call: String) {
        let barrier = Barrier(count)
        hook(before: { if $0 == call { await barrier.arrive() } })
    }

    private func pass<Value>(_ call: String = #function, _ step: () async throws -> Value) async throws -> Value {
        let hooks = hooks.withLock { $0 }
        try await hooks.before(call)
        let value = try await step()
        try await hooks.after(call)
        return value
    }

    func insert(_ installation: InstallationRecord) async throws -> Bool {
        try await pass { try await inner.insert(installation) }
    }

    func installation(_ id: InstallationID, linkedTo account: AccountID?) async throws -> HeldInstallation? {
        try await pass { try await inner.installation(id, linkedTo: account) }
    }

    func installation(withThumbprint thumbprint: KeyThumbprint) async throws -> InstallationRecord? {
        try await pass { try await inner.installation(withThumbprint: thumbprint) }
    }

    func provedInstallations(withHint keyedHint: Bytes32, limit: Int) async throws -> [InstallationRecord] {
        try await pass { try await inner.provedInstallations(withHint: keyedHint, limit: limit) }
    }

    func markProved(_ installation: InstallationIdentity, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.markProved(installation, at: time) }
    }

    func upsert(_ link: AccountLink) async throws -> Bool {
        try await pass { try await inner.upsert(link) }
    }

    func links(to installation: InstallationIdentity) async throws -> [AccountLink] {
        try await pass { try await inner.links(to: installation) }
    }

    func links(of account: AccountID) async throws -> [AccountLink] {
        try await pass { try await inner.links(of: account) }
    }

    func switchOff(of thumbprint: KeyThumbprint) async throws -> SwitchOff? {
        try await pass { try await inner.switchOff(of: thumbprint) }
    }

    func setSwitchOff(_ switchOff: SwitchOff?, of thumbprint: KeyThumbprint) async throws {
        try await pass { try await inner.setSwitchOff(switchOff, of: thumbprint) }
    }

    func erase(_ installation: InstallationIdentity) async throws {
        try await pass { try await inner.erase(installation) }
    }

    func eraseLinks(of account: AccountID) async throws {
        try await pass { try await inner.eraseLinks(of: account) }
    }

    func sweepInstallations(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) async throws -> Int {
        try await pass {
            try await inner.sweepInstallations(unprovedBefore: unprovedBefore, idleBefore: idleBefore, limit: limit)
        }
    }

    func spend(_ nonce: SpentNonce) async throws -> Bool {
        try await pass { try await inner.spend(nonce) }
    }

    func sweepNonces(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.sweepNonces(before: time, limit: limit) }
    }

    func spendReport(_ id: ReportID, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.spendReport(id, at: time) }
    }

    func insert(_ challenge: ScanChallengeRecord) async throws {
        try await pass { try await inner.insert(challenge) }
    }

    func scanChallenge(_ id: ChallengeID) async throws -> ScanChallengeRecord? {
        try await pass { try await inner.scanChallenge(id) }
    }

    func useScanChallenge(_ id: ChallengeID) async throws -> Bool {
        try await pass { try await inner.useScanChallenge(id) }
    }

    func insert(_ report: ReportRecord) async throws {
        try await pass { try await inner.insert(report) }
    }

    func report(_ id: ReportID) async throws -> ReportRecord? {
        try await pass { try await inner.report(id) }
    }

    func reports(of installation: KeyThumbprint, limit: Int) async throws -> [ReportRecord] {
        try await pass { try await inner.reports(of: installation, limit: limit) }
    }

    func eraseScans(of installation: KeyThumbprint) async throws {
        try await pass { try await inner.eraseScans(of: installation) }
    }

    func eraseScans(of account: AccountID) async throws {
        try await pass { try await inner.eraseScans(of: account) }
    }

    func sweepScans(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.sweepScans(before: time, limit: limit) }
    }

    func standing(of installation: KeyThumbprint) async throws -> StandingRecord? {
        try await pass { try await inner.standing(of: installation) }
    }

    func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await pass { try await inner.replaceStanding(standing, ifAtVersion: version) }
    }

    func eraseStanding(of installation: KeyThumbprint) async throws {
        try await pass { try await inner.eraseStanding(of: installation) }
    }

    func sweepStandings(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.sweepStandings(before: time, limit: limit) }
    }

    func pin(of account: AccountID) async throws -> PINRecord? {
        try await pass { try await inner.pin(of: account) }
    }

    func setPIN(_ pin: PINRecord) async throws {
        try await pass { try await inner.setPIN(pin) }
    }

    func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await pass { try await inner.replacePIN(pin, ifAtVersion: version) }
    }

    func erasePIN(of account: AccountID) async throws {
        try await pass { try await inner.erasePIN(of: account) }
    }

    func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        try await pass { try await inner.pinCountsByKey() }
    }

    func count(_ counter: CounterKey) async throws -> Int {
        try await pass { try await inner.count(counter) }
    }

    func raise(_ counter: CounterKey, ifBelow ceiling: Int, at time: Timestamp) async throws -> Bool {
        try await pass { try await inner.raise(counter, ifBelow: ceiling, at: time) }
    }

    func lower(_ counter: CounterKey) async throws {
        try await pass { try await inner.lower(counter) }
    }

    func sweepCounters(before time: Timestamp, limit: Int) async throws -> Int {
        try await pass { try await inner.sweepCounters(before: time, limit: limit) }
    }
}
