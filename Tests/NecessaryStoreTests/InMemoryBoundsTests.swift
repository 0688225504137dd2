import NecessaryTesting
import TestSupport
import Testing

struct InMemoryBoundsTests {
    func store(_ change: (inout InMemoryStore.Capacity) -> Void) -> InMemoryStore {
        var capacity = InMemoryStore.Capacity()
        change(&capacity)
        return InMemoryStore(capacity: capacity)
    }

    func time(_ seconds: Int) -> Timestamp { Timestamp(unixSeconds: Int64(seconds)) }
    func digest(_ number: Int) throws -> Bytes32 { try Bytes32(sha256Of: "\(number)") }

    func nonce(_ number: Int, of owner: Int = 0, at seconds: Int = 0) throws -> SpentNonce {
        SpentNonce(
            digest: try digest(number), installation: KeyThumbprint(digest: try digest(owner)), spentAt: time(seconds),
            keepUntil: time(seconds + 600))
    }

    func report(of owner: Int, at seconds: Int) throws -> ReportRecord {
        let identity = InstallationIdentity(
            id: try InstallationID(random: SecureRandomSource()), thumbprint: KeyThumbprint(digest: try digest(owner)))
        return ReportRecord(
            id: try ReportID(random: SecureRandomSource()),
            origin: ScanOrigin(installation: identity, account: "a", sessionDigest: .zero, operationDigest: .zero),
            payloadSHA256: .zero, plan: ProbePlan(required: [], optional: []), judgement: .complete, decision: .allow,
            measurements: nil, receivedAt: time(seconds), approvesUntil: time(seconds + 120),
            keepUntil: time(seconds + 9000), spentAt: nil)
    }

    @Test func aFullNonceTableRefusesNewWorkAndDropsNothingLive() async throws {
        let store = store { $0.nonces = 3 }
        for number in 0..<3 { #expect(try store.spend(nonce(number))) }
        #expect(await ending { _ = try store.spend(nonce(3, at: 600)) } == "store_full")
        for number in 0..<3 { #expect(try !store.spend(nonce(number, at: 600))) }
        #expect(try store.spend(nonce(3, at: 601)))
    }

    @Test func oneInstallationCannotFillTheNonceTable() async throws {
        let store = store { $0.noncesPerInstallation = 2 }
        for number in 0..<2 { #expect(try store.spend(nonce(number, of: 1))) }
        #expect(await ending { _ = try store.spend(nonce(2, of: 1)) } == "store_full")
        #expect(try store.spend(nonce(2, of: 2)))
        #expect(try store.spend(nonce(3, of: 1, at: 601)))
    }

    @Test func aTableThatNobodySweepsStaysSmall() throws {
        let store = InMemoryStore()
        for number in 0..<2000 { #expect(try store.spend(nonce(number, at: number * 10))) }
        #expect(store.sweepNonces(before: time(1_000_000), limit: .max) == 61)
    }

    @Test func sweepsByExpiryWhateverTheOrderOfInsertion() throws {
        let store = InMemoryStore()
        for seconds in [50, 10, 40, 20, 30, 20] { _ = try store.spend(nonce(.random(in: 0 ... .max), at: seconds)) }
        #expect(store.sweepNonces(before: time(630), limit: 2) == 2)
        #expect(store.sweepNonces(before: time(630), limit: 9) == 1)
        #expect(store.sweepNonces(before: time(651), limit: 9) == 3)
    }

    @Test func anInstallationsOldestReportGivesWayToItsNewest() throws {
        let store = store { $0.reportsPerInstallation = 2 }
        let other = try report(of: 2, at: 0)
        let own = try (0..<3).map { try report(of: 1, at: $0) }
        for report in [other] + own { try store.insert(report) }
        #expect(store.reports(of: KeyThumbprint(digest: try digest(1)), limit: 9) == [own[2], own[1]])
        #expect(store.report(other.id) == other)
    }

    @Test func aFullReportTableKeepsWhatCanStillApprove() async throws {
        let store = store { $0.reports = 1 }
        let first = try report(of: 1, at: 0)
        try store.insert(first)
        #expect(await ending { try store.insert(report(of: 2, at: 119)) } == "store_full")
        #expect(store.report(first.id) == first)
        try store.insert(report(of: 2, at: 120))
        #expect(store.report(first.id) == nil)
    }

    @Test func aFullCounterTableStopsNoOtherLimit() async throws {
        let store = store { $0.countersPerLimit = 1 }
        func raise(_ limit: String, _ subject: Int) throws -> Bool {
            let counter = CounterKey(limit: limit, subject: try digest(subject), windowEnd: time(60))
            return try store.raise(counter, ifBelow: 5, at: time(0))
        }
        #expect(try raise("addresses", 1))
        #expect(await ending { _ = try raise("addresses", 2) } == "store_full")
        #expect(try raise("addresses", 1) && raise("scans", 2))
    }

    @Test func installationsLinksPINsAndChallengesAreBounded() async throws {
        let server = try TestServer(
            stores: DeviceStores(
                store {
                    $0.installations = 1
                    $0.linksPerInstallation = 2
                    $0.pins = 1
                    $0.scanChallengesPerInstallation = 1
                }))
        var phone = try await server.startedPhone()
        #expect(await ending(in: server.log) { _ = try await server.startedPhone() } == "store_full")

        let tokens = try ["a", "b", "c"].map { try server.accounts.signIn($0, on: phone.identity) }
        try await phone.setPIN("111111", token: tokens[0])
        try await phone.setPIN("222222", token: tokens[0])
        #expect(await ending(in: server.log) { try await phone.setPIN("111111", token: tokens[1]) } == "store_full")
        #expect(await ending(in: server.log) { try await phone.scan(token: tokens[2]) } == "store_full")

        try await phone.scan()
        #expect(await ending(in: server.log) { try await phone.scan() } == "store_full")
    }

    @Test func aReportThatCanApproveShieldsNoOther() throws {
        let store = store { $0.reports = 2 }
        let reports = try (0..<3).map { try report(of: $0, at: $0) }
        for report in reports[..<2] { try store.insert(report) }
        #expect(store.spendReport(reports[1].id, at: time(1)))
        try store.insert(reports[2])
        #expect(reports.map { store.report($0.id) != nil } == [true, false, true])
    }

    @Test func anUnprovedInstallationGivesWayToANewOne() async throws {
        let server = try TestServer(stores: DeviceStores(store { $0.installations = 1 }))
        var stranger = try server.newPhone()
        try await stranger.register()
        let customer = try await server.startedPhone()
        #expect(try await server.verifier.installation(customer.installationID)?.status == .active)
        #expect(try await server.verifier.installation(stranger.installationID) == nil)
    }
}
