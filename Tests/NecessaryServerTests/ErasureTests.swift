import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

struct ErasureTests {
    @Test(arguments: StoreKind.all) func anErasedKeyIsANewPhoneAndSoIsTheNext(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            var own = try await bench.customer("ann")
            let handed = try await bench.appSignedInFromBrowser("ann", on: own.phone)
            _ = try await bench.release(for: own)
            try await bench.gate.erase(own.phone.identity)
            #expect(try await bench.risk.connections(of: "ann").links == [])

            try await own.phone.start()
            #expect(await bench.end { try await bench.pay(own) } == "SESSION-12")
            #expect(await bench.end { try await bench.pay(handed) } == "HANDOFF-29")
            for app in try await [bench.signedInApp("ann"), bench.signedInApp("ann", on: own.phone)] {
                #expect(await bench.paying(app, pin: pin) == "RISK-1")
                #expect(await bench.paying(app, .scam, pin: pin) == "RISK-2")
            }
        }
    }

    @Test(arguments: StoreKind.all) func theAccountKeepsItsUsualAmountAndItsOtherPhone(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let old = try await bench.customer("ann")
            let new = try await bench.signedInApp("ann")
            bench.clock.advance(seconds: 8 * day)
            try await bench.gate.erase(old.phone.identity)
            let decision = try await bench.risk.decision(#require(bench.pay(new).decisionID))
            #expect(decision?.evidence.exact.usualAmount == 5000)
        }
    }

    @Test(arguments: StoreKind.all) func erasureShedsNoMarkAndNoSwitchOff(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            var marked = try await bench.customer("crook")
            var off = try await bench.signedInApp("crook")
            try await bench.risk.markAsFraud("crook")
            try await bench.gate.verifier.switchOff(off.phone.identity)
            try await bench.gate.erase(account: "crook")

            try await marked.phone.start()
            #expect(await bench.end { _ = try await bench.signedInApp("fresh", on: marked.phone) } == "RISK-3")
            #expect(await bench.end { try await off.phone.start() } == "INSTALLATION-3")
        }
    }

    @Test(arguments: StoreKind.all) func aHousemateLosesNothing(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let ann = try await bench.customer("ann")
            let bob = try await bench.signedInApp("bob", on: ann.phone)
            try await bench.attest(bob)
            try await bench.gate.erase(account: "ann")
            #expect(await bench.end { try await bench.pay(ann) } == "SESSION-12")
            #expect(
                await bench.end { try await bench.pay(bob, requiring: [bench.gate.attested(.hardware)]) } == "passed")
        }
    }

    @Test(arguments: StoreKind.all) func theAppAttestKeyGoesEvenAfterItsTrustDid(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let app = try await bench.signedInApp("ann", on: bench.startedPhone(.ios))
            let admission = try #require(bench.gate.admission)
            try await bench.attest(app)
            let key = try #require(await admission.trust(of: app.phone.identity)?.appAttestKeyID)
            try await admission.erase(app.phone.identity)
            #expect(try await admission.trust(of: app.phone.identity) == nil)

            try await bench.gate.erase(app.phone.identity)
            #expect(try await store.appAttestKey(key) == nil)
            #expect(try await store.trust(of: app.key) == nil)
        }
    }

    @Test(.enabled(if: !StoreKind.sql.isEmpty), arguments: StoreKind.sql, [true, false])
    func noTableNamesWhatWasErased(kind: StoreKind, erasesPerson: Bool) async throws {
        let database = try TestDatabase(kind)
        defer { withExtendedLifetime(database) {} }
        let driver = try database.sharedDriver()
        let bench = try await TestGate(store: database.store(driver))
        let app = try await useEveryModule(of: bench)
        let hint = try #require(await bench.gate.verifier.installation(app.phone.installationID)?.record.keyedHint)
        let names = [app.key.description, app.phone.installationID.description, hint.hex]

        func tables(holding names: [String]) async throws -> Set<String> {
            let rows = try await database.rowsByTable(through: driver)
            return Set(rows.filter { _, text in names.contains { text.contains($0) } }.keys)
        }
        #expect(try await tables(holding: names).count == 13)

        if erasesPerson {
            try await bench.gate.erase(account: "marked-person")
            let left = try await database.rowsByTable(through: driver).filter { !$0.value.isEmpty }
            #expect(Set(left.keys) == ["applications", "counters", "nonces", "risk_notes", "versions"])
        } else {
            try await bench.gate.erase(app.phone.identity)
            // A revoked session names its installation until it is swept, twelve hours after it was opened.
            #expect(try await tables(holding: names) == ["handoffs", "risk_notes"])
        }
        // The key keeps a bare count, and for ten minutes the random number that orders its decisions.
        let notes = try await database.store(driver).notes(on: [.installation(app.key)])
        #expect(notes.map(\.name).sorted() == ["erased_accounts", "turn"])
        #expect(try await tables(holding: ["marked-person"]).isEmpty == erasesPerson)
    }

    private func useEveryModule(of bench: TestGate) async throws -> SimulatedApp {
        let phone = try await bench.customer("marked-person", on: .ios).phone
        let app = try await bench.appSignedInFromBrowser("marked-person", on: phone)
        try await bench.attest(app)
        let event = try LockoutEvent(
            .jailbreak, appVersion: "1.0.0", buildNumber: "1", deviceDigest: phone.reinstallHint, time: bench.clock.now,
            environment: .production)
        try await phone.send(phone.proved(AppRequest(LockoutEvent.path, body: event.body), token: app.token))
        return app
    }
}
