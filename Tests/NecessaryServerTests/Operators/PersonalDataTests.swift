import NecessaryTesting
import TestSupport
import Testing

struct PersonalDataTests {
    @Test(arguments: StoreKind.all) func anExportHasEveryModuleAndNobodyElse(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let ann = try await bench.customer("ann")
            try await bench.attest(ann)
            let browsed = try await bench.appSignedInFromBrowser("ann", on: ann.phone)
            let hold = try await bench.hold(for: ann)
            try await ann.approve(bench.ask(Payout(payee: "builder")))
            let other = try await bench.signedInApp("someone-else", on: ann.phone)
            _ = await bench.paying(other)
            try await bench.gate.sweep()

            let export = try await bench.calls.export("ann")
            let empty = export.members.filter { $0.value.array?.isEmpty == true }.map(\.name)
            #expect(empty == ["lockouts"])
            #expect(export["scans"]?.array?.count == 2)
            let text = String(decoding: export.serialized(), as: UTF8.self)
            for part in ["\(hold)", "\(ann.key)", "probe_results", "hardware", "RISK-2"] {
                #expect(text.contains(part))
            }
            for part in ["someone-else", ann.token, browsed.token, try Bytes32(sha256Of: browsed.token).hex] {
                #expect(!text.contains(part))
            }
            // Six digits can turn up by chance within an ID.
            #expect(!text.split { !$0.isHexDigit }.contains(pin[...]))
            #expect(try await bench.gate.records.trail(of: "ann").map(\.action) == [.export])
        }
    }

    @Test(arguments: StoreKind.sql) func onlyALegalHoldKeepsTheName(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let bench = try await TestGate(store: database.store(driver))
        func tablesNaming(_ text: String) async throws -> [String] {
            try await database.rowsByTable(through: driver).filter { $0.value.contains(text) }.keys.sorted()
        }
        let app = try await bench.customer("ann-4711")
        let hold = try await bench.hold(for: app)
        try await bench.gate.sweep()
        try await bench.calls.reject(hold)
        _ = await bench.paying(app, .scam)
        try await bench.calls.freeze("ann-4711")

        try await bench.calls.erase("ann-4711", legalHoldUntil: bench.clock.now.adding(seconds: 500 * day))
        try await bench.calls.erase("ann-4711", legalHoldUntil: nil)
        bench.clock.advance(seconds: 499 * day)
        try await bench.gate.sweep()
        for text in ["ann-4711", "\(hold)", "\(app.phone.identity.id)"] {
            #expect(try await tablesNaming(text) == ["kept_records"])
        }
        let kept = try #require(await bench.calls.export("ann-4711")["legal_hold"]?["records"]?.array)
        #expect(kept.contains { $0["decisions"]?["id"] == "\(hold)" && $0["decisions"]?["review"] == "rejected" })
        #expect(kept.count { $0["events"]?["kind"] == "payout" } == 1 && !kept.contains { $0["scans"] != nil })

        bench.clock.advance(seconds: 2 * day)
        try await bench.gate.sweep()
        #expect(try await tablesNaming("ann-4711") == [])
        let actions = try await bench.gate.records.trail(of: "ann-4711").map(\.action)
        #expect(actions == [.export, .eraseAccount, .eraseAccount, .freeze, .reject])
    }

    @Test func aLegalHoldCanBeLiftedAndMustEndInTheFuture() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let now = bench.clock.now
        #expect(
            await refusal { try await bench.calls.erase("ann", legalHoldUntil: now) }
                == "A legal hold must end in the future.")
        try await bench.calls.erase("ann", legalHoldUntil: now.adding(seconds: day))
        try await bench.calls.liftLegalHold(on: "ann")
        #expect(try await bench.calls.export("ann")["legal_hold"] == nil)
    }
}
