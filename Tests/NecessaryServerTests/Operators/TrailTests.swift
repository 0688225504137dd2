import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

struct TrailTests {
    struct HostIsDown: Error {}

    @Test(arguments: StoreKind.all) func ofManyReviewersOneDecides(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let hold = try await bench.hold(for: bench.customer("ann"))
            let endings = await race(16) { number in
                let calls = try bench.gate.acting(as: "op-\(number)", because: "Ticket 1")
                _ = try await number % 2 == 0 ? calls.release(hold) : calls.reject(hold)
            }
            let entries = try await bench.gate.records.trail(of: "ann")
            let winner = try #require(entries.first { $0.status == .done })
            let did = winner.action == .release ? "released" : "rejected"
            #expect(endings == ["accepted": 1, "OperatorError: \(winner.operatorName) has already \(did) it.": 15])
            #expect(entries.count { $0.status == .refused } == 15 && winner.decision == hold)
        }
    }

    @Test(arguments: [
        ("", "x"), (" \n", "x"), ("x", "\t"), (String(repeating: "é", count: 51), "x"),
        ("x", String(repeating: "x", count: 1001)),
    ])
    func aCallNeedsWhoAndWhy(name: String, reason: String) async throws {
        let gate = try await TestGate().gate
        #expect(#expect(throws: OperatorError.self) { try gate.acting(as: name, because: reason) }?.kind == .invalid)
    }

    @Test(arguments: StoreKind.sql) func nothingIsDoneOffTheRecord(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let bench = try await TestGate(store: database.store(driver))
        let app = try await bench.customer("ann")
        func rename(_ old: String, to new: String) async throws {
            let prefix = database.tablePrefix
            _ = try await driver.execute(StoreStatement("ALTER TABLE \(prefix)\(old) RENAME TO \(prefix)\(new)"))
        }

        try await rename("trail", to: "away")
        await #expect(throws: CouldNotCheck.self) { try await bench.calls.reportLost(app.key) }
        await #expect(throws: CouldNotCheck.self) { try await bench.calls.measurements(of: bench.lastScan(of: app)) }
        #expect(await bench.paying(app) == "passed")
        try await rename("away", to: "trail")

        try await rename("pins", to: "away")
        await #expect(throws: CouldNotCheck.self) { try await bench.calls.reportStolen("ann", thiefsPhones: [app.key]) }
        try await rename("away", to: "pins")
        try await bench.calls.reportStolen("ann", thiefsPhones: [app.key])
        let entries = try await bench.gate.records.trail()
        #expect(entries.map(\.status) == [.done, .failed])
        #expect(entries.last?.effects == ["Switched off 1 phone.", "A fault stopped it here."])
        #expect(try await bench.gate.verifier.pin(of: "ann") == nil)
    }

    @Test(arguments: StoreKind.all) func theHostIsToldUntilItListens(kind: StoreKind) async throws {
        let heard = Locked<[TrailEntry]?>(nil)
        let hook: @Sendable (TrailEntry) throws -> Void = { entry in
            guard heard.withLock({ $0?.append(entry) }) != nil else { throw HostIsDown() }
        }
        try await kind.withGate({ $0.operators.hook = hook }) { bench, _ in
            let app = try await bench.customer("ann")
            _ = try await bench.signedInApp("bob", on: app.phone)
            #expect(try await bench.calls.reportLost(app.key).status == .untold)
            #expect(try bench.lastEvent(.operatorHook).outcome.error is CouldNotCheck)
            await #expect(throws: CouldNotCheck.self) { try await bench.calls.erase("ann", legalHoldUntil: nil) }
            #expect(try await bench.gate.verifier.pin(of: "ann") != nil)

            heard.withLock { $0 = [] }
            for _ in 0..<2 { try await bench.gate.sweep() }
            try await bench.calls.erase("ann", legalHoldUntil: nil)
            let told = heard.withLock { $0 ?? [] }.map { "\($0.action.rawValue) \($0.account ?? "")" }
            #expect(told == ["lost_phone ann", "lost_phone bob", "erase_account ann"])
            #expect(try await bench.gate.records.trail().map(\.status) == [.done, .failed, .done, .done])
        }
    }

    @Test func hangingUpLeavesNoCallHalfDone() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let call = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return try await bench.calls.reportStolen("ann", thiefsPhones: [app.key])
        }
        #expect(try await call.value.status == .done)
    }
}
