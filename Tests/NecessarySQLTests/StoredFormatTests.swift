import Foundation
import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// `Tests/StoredFormats` has a dump of each dialect at each version. They are never made again once released.
@Suite(.enabled(if: !StoreKind.sql.isEmpty)) struct StoredFormatTests {
    static let keyring =
        "v1.current:83637639.hint:ag5Y07DbckddfIP4f3_8IpiSITr2vlMNUmz7HQprAH4.8"
        + "3637639:JQzqqdURGTEDUfrLfoUauRYsRe6-SIP5bhKoIszCwRo.check:767fe305"
    static let newDumps = ProcessInfo.processInfo.environment["NECESSARY_WRITE_STORED_FORMAT"]

    let sample = SampleRecords(seed: "stored format")
    let ledgerSample = SampleRecords(seed: "stored format 2")
    let policy = PolicyRecord(
        version: 1,
        content:
            #"{"rules":{"scam":{"limit":7.5,"mode":"observing"}},"findings":{"root_files":"observing"},"releases":{}}"#)
    let switchOff = SwitchOff(code: .deviceInactive, since: SampleRecords.time)

    func server(on store: SQLStore) throws -> TestServer {
        try TestServer(keys: Keyring(secretLine: Self.keyring), stores: DeviceStores(store)) {
            $0.pin.hasher = ScryptPINHasher()
        }
    }

    /// For `Scripts/dump_stored_format.sh`, which dumps what this leaves.
    @Test(.enabled(if: newDumps != nil), arguments: StoreKind.sql) func populate(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let store = try await SQLStore(driver)
        #expect(try await store.insert(sample.installation()))
        #expect(try await store.upsert(sample.link()))
        #expect(try await store.spend(sample.nonce()))
        #expect(try await store.replaceStanding(sample.standing(), ifAtVersion: 0))
        #expect(try await store.raise(sample.counter(), ifBelow: 1, at: SampleRecords.time))
        try await store.setSwitchOff(switchOff, of: sample.identity().thumbprint)
        try await store.insert(sample.challenge())
        try await store.insert(sample.report())
        try await store.setPIN(sample.pin())
        #expect(try await store.replaceApplication(sample.application(), ifAtVersion: 0))
        #expect(try await store.insert(sample.appAttestKey()))
        try await store.setTrust(sample.trust())
        try await sample.populateRisk(store)
        try await sample.populateHandoff(store)
        try await sample.populateAudit(store)
        try await ledgerSample.populateRiskLedger(store)
        try await ledgerSample.populateOperators(store)
        try await ledgerSample.populateConfirmations(store)
        #expect(try await store.replacePolicy(policy, ifAtVersion: 0))

        let server = try server(on: store)
        let phone = try await server.startedPhone()
        try await phone.setPIN("246810", token: server.accounts.signIn("alice", on: phone.identity))
        if kind == .sqlite {
            _ = try await driver.execute(StoreStatement("VACUUM INTO $1", [.text(Self.newDumps ?? "")]))
        }
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql, 1...StoreSchema.latestVersion)
    func eachVersionOpensWhole(kind: StoreKind, version: Int) async throws {
        let database = try TestDatabase(kind)
        try await database.restore(version: version)
        let store = try await database.store()

        let held = try HeldInstallation(record: sample.installation(), switchOff: switchOff, link: sample.link())
        #expect(try await store.installation(sample.identity().id, linkedTo: sample.account) == held)
        #expect(try await !store.spend(sample.nonce()))
        #expect(try await store.standing(of: sample.identity().thumbprint) == sample.standing())
        #expect(try await store.count(sample.counter()) == 1)
        #expect(try await store.scanChallenge(sample.challenge().id) == sample.challenge())
        #expect(try await store.report(sample.report().id) == sample.report())
        #expect(try await store.pin(of: sample.account) == sample.pin())
        #expect(try await store.application(sample.application().id) == sample.application())
        #expect(try await store.appAttestKey(sample.appAttestKey().id) == sample.appAttestKey())
        #expect(try await store.trust(of: sample.identity().thumbprint) == sample.trust())
        try await sample.verifyRisk(store)
        try await sample.verifyHandoff(store)
        try await sample.verifyAudit(store)
        if version >= 2 {
            try await ledgerSample.verifyRiskLedger(store)
            try await ledgerSample.verifyOperators(store)
            try await ledgerSample.verifyConfirmations(store)
            let gate = try await TestGate(store: store).gate
            #expect(
                gate.policy.rules.contains { $0.rule.name == "scam" && $0.rule.limit == 7.5 && $0.mode == .observing })
            #expect(gate.policy.findings.contains { $0.code == .rootFiles && $0.mode == .observing })
        }

        let server = try server(on: store)
        var phone = try await server.startedPhone()
        let token = try server.accounts.signIn("alice", on: phone.identity)
        let payout = AppRequest("/payouts")
        let report = try await phone.scan(token: token, approving: payout).reportID
        let request = try await phone.sign(payout, token: token, report: report, pin: "246810")
        #expect(try await server.verifier.verify(request, requiring: [.scan, .appPIN]).account == "alice")
        withExtendedLifetime(database) {}
    }
}
