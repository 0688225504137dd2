import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// Recent refusals and the rollout's counts.
struct BacklogTests {
    private func strangersRefusal(on bench: TestGate, from address: String) async throws -> String {
        let request = DeviceRequest(method: "GET", target: "/", headers: [], body: [], clientAddress: address)
        return try await #require(throws: Refusal.self) { try await bench.gate.verify(request) }.reference
    }

    @Test(arguments: StoreKind.all) func aReferenceIsFoundOnAnyServerForAWeek(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let other = try await TestGate(store: store, clock: bench.clock).gate.records
            let app = try await bench.customer("ann")
            let sent = try await #require(throws: Refusal.self) { try await bench.pay(app.sharingScreen, .scam) }
            #expect(try await other.refusal(withReference: sent.reference) == nil)
            try await bench.gate.sweep()

            let spoken = " \(sent.reference.prefix(8))-\(sent.reference.suffix(8)) ".uppercased().replacing(
                "0", with: "O")
            let found = try #require(await other.refusal(withReference: spoken))
            #expect(found.rule == "RISK-2" && found.account == "ann" && found.decision == sent.decisionID)
            bench.clock.advance(seconds: 7 * day + 1)
            #expect(try await other.refusal(withReference: sent.reference) == nil)
        }
    }

    @Test func aFloodIsBoundedAndCrowdsOutNoCustomer() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        var references: [String] = []
        for number in 0..<300 {
            references.append(try await strangersRefusal(on: bench, from: "192.0.2.\(number / 30)"))
        }
        let own = try await #require(throws: Refusal.self) { try await bench.pay(app, requiring: [.appPIN]) }
        var kept = 0
        for reference in references where try await bench.gate.records.refusal(withReference: reference) != nil {
            kept += 1
        }
        #expect(kept == 120)
        #expect(try await bench.gate.records.refusal(withReference: references[20]) == nil)
        #expect(try await bench.gate.records.refusal(withReference: own.reference)?.next == .enterPIN)
    }

    @Test(arguments: StoreKind.sql) func whatCouldNotBeStoredIsStoredLater(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let bench = try await TestGate(store: database.store(driver))
        let table = database.tablePrefix + "refusals"
        _ = try await driver.execute(StoreStatement("ALTER TABLE \(table) RENAME TO \(table)_away"))
        let reference = try await strangersRefusal(on: bench, from: "192.0.2.1")
        await #expect(throws: CouldNotCheck.self) { try await bench.gate.sweep() }
        _ = try await driver.execute(StoreStatement("ALTER TABLE \(table)_away RENAME TO \(table)"))
        #expect(try await bench.gate.records.refusal(withReference: reference)?.rule == "SESSION-1")
    }

    @Test(arguments: StoreKind.all) func theRolloutCountsCustomersAndNotTries(kind: StoreKind) async throws {
        try await kind.withGate({ $0.mode = .observing }) { bench, _ in
            let ann = try await bench.customer("ann")
            var bob = try await bench.customer("bob")
            for number in 0..<3 {
                #expect(
                    await bench.paying(ann.sharingScreen, Payout(amount: 9_000_000, payee: "p\(number)")) == "passed")
                try await bench.gate.sweep()
                bench.clock.advance(seconds: day / 2)
            }
            try await bench.calls.setRule("payee_delay", limit: nil, mode: .enforcing)
            for _ in 0..<2 { #expect(await bench.paying(bob, Payout(amount: 9_000_000, payee: "p")) == "RISK-2") }

            bob = bob.rooted
            try await bob.phone.proveKey()
            _ = try await bob.phone.scan()
            _ = await bench.paying(bob)
            var stranger = try await SimulatedApp(phone: bench.startedPhone(), token: "").rooted
            _ = try await stranger.phone.scan()
            try await bench.gate.sweep()

            let desk = try Desk(bench)
            let rule = await desk.get("/rule", ["id": "payee_delay"]).words
            #expect(rule.contains("Today 1 1 Last 7 days 1 1 Last 30 days 1 1"))
            #expect(rule.contains("\(bench.clock.now.adding(seconds: -day).description.prefix(10)) 0 1"))
            #expect(await desk.get("/finding", ["id": "root_files"]).words.contains("Last 7 days 0 1"))
            #expect(await desk.get("/rule", ["id": "mule"]).words.contains("Last 7 days 0 0"))
        }
    }
}
