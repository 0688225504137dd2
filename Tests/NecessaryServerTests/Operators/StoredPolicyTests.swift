import NecessaryTesting
import TestSupport
import Testing

/// Limits, modes and release records that operators set.
struct StoredPolicyTests {
    private func server(
        beside first: TestGate, _ store: any GateStore, _ change: (inout GateSettings) -> Void = { _ in }
    )
        async throws -> TestGate
    {
        try await TestGate(store: store, clock: first.clock, configure: change)
    }

    @Test(arguments: StoreKind.all) func aChangeReachesEveryServerAndCanBeTakenBack(kind: StoreKind) async throws {
        try await kind.withGate({ $0.mode = .observing }) { first, store in
            let second = try await server(beside: first, store) { $0.mode = .observing }
            let app = try await second.customer("ann")
            let entry = try await first.calls.setRule("payee_delay", limit: 4000, mode: .enforcing)
            #expect(
                entry.effects == ["Changed payee_delay from observing (limit: 1000000) to enforcing (limit: 4000)."])
            #expect(await second.paying(app, Payout(payee: "a")) == "passed")
            try await second.gate.sweep()
            #expect(await second.paying(app, Payout(payee: "b")) == "RISK-2")

            let third = try await server(beside: first, store) { $0.mode = .observing }
            #expect(try await third.paying(third.signedInApp("bob")) == "RISK-2")
            try await second.calls.setRule("payee_delay", limit: nil, mode: nil)
            #expect(await second.paying(app, Payout(payee: "c")) == "passed")
        }
    }

    @Test(arguments: StoreKind.sql) func changesMadeTogetherAreAllKept(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let names = RiskRule.standard.prefix(8).map(\.name)
            #expect(await race(8) { try await bench.calls.setRule(names[$0], limit: 77, mode: nil) } == ["accepted": 8])
            #expect(bench.gate.policy.rules.filter { $0.rule.limit == 77 }.map(\.rule.name) == names)
        }
    }

    @Test func anEnforcedRuleOrFindingCannotBeEscapedByLeavingTheScanOut() async throws {
        let bench = try await TestGate { $0.mode = .observing }
        let app = try await bench.customer("ann")
        func unscanned(requiring listed: Requirements) async -> String {
            await bench.end {
                try await bench.approve(app.phone.proved(Payout().request, token: app.token), requiring: listed)
            }
        }
        #expect(await unscanned(requiring: [.scan]) == "passed")
        try await bench.calls.setRule("scam", limit: nil, mode: .enforcing)
        #expect(await unscanned(requiring: []) == RefusalReason.reportNotNamed.id)
        try await bench.calls.setRule("scam", limit: nil, mode: nil)
        try await bench.calls.setFinding(.rootFiles, mode: .enforcing)
        #expect(await unscanned(requiring: [.scan]) == RefusalReason.reportNotNamed.id)
        #expect(await bench.paying(app.rooted) != "passed")
    }

    @Test func whatCouldNeverCountIsRefused() async throws {
        let bench = try await TestGate()
        let calls = try bench.calls
        let said = await [
            refusal { try await calls.setRule("confirmed_fraud", limit: nil, mode: .observing) },
            refusal { try await calls.setRule("new_place", limit: nil, mode: .enforcing) },
            refusal { try await calls.setRule("scam", limit: .nan, mode: nil) },
            refusal { try await calls.setRule("scams", limit: 1, mode: nil) },
            refusal { try await calls.setFinding(.vpn, mode: .enforcing) },
            refusal { try await calls.setFinding(.fakedLocation, mode: .enforcing) },
        ]
        let expected = [
            "cannot be changed", "set risk.settings.locate", "must be a number", "no rule", "and allowed",
            "scans.probes",
        ]
        for (sentence, part) in zip(said, expected) { #expect(sentence?.contains(part) == true) }
        #expect(bench.gate.policy.rules.allSatisfy { $0.storedLimit == nil && $0.storedMode == nil })
    }

    @Test func aSettingThatNewCodeCannotHonourIsReportedAndStopsNoOther() async throws {
        let store = InMemoryStore()
        let old = try await TestGate(store: store) {
            $0.risk?.ownRules = [.exact("own", above: 1, answer: .hold) { _ in nil }]
        }
        try await old.calls.setRule("own", limit: 2, mode: nil)
        try await old.calls.setRule("scam", limit: 9, mode: nil)
        let new = try await server(beside: old, store)
        #expect(new.gate.policy.rules.first { $0.rule.name == "scam" }?.rule.limit == 9)
        #expect(try new.lastEvent(.sweep).outcome.description.contains(#"no rule called "own""#))
        #expect(try await Desk(new).get("/rollout").words.contains("does not count"))
        try await new.calls.setRule("scam", limit: 8, mode: nil)
        try await new.calls.setRule("own", limit: nil, mode: nil)
        #expect(new.gate.policy.faults.isEmpty)
    }

    @Test(arguments: StoreKind.all) func aReferenceScanRecordsAReleaseForEveryServer(kind: StoreKind) async throws {
        try await kind.withGate { first, store in
            func updated(_ app: SimulatedApp) -> SimulatedApp {
                var app = app
                app.phone.measurements["app_identity"]?["version_code"] = 999
                app.phone.measurements["app_identity"]?["apk_sha256"] = .string(String(repeating: "ab", count: 32))
                return app
            }
            func findings(on bench: TestGate) async throws -> [String] {
                var phone = try await updated(bench.signedInApp("ann")).phone
                _ = try await phone.scan()
                return try bench.lastEvent(.report).findings
            }
            let second = try await server(beside: first, store)
            #expect(try await findings(on: second) == ["unknown_build"])

            var rooted = try await updated(first.signedInApp("reference")).rooted
            let dirty = try await rooted.phone.scan().reportID
            #expect(
                await refusal { try await first.calls.recordRelease(from: dirty) }?.contains("must be clean") == true)
            var clean = try await updated(first.signedInApp("reference"))
            let scan = try await clean.phone.scan().reportID
            try await first.calls.recordRelease(from: scan)

            try await second.gate.sweep()
            try second.gate.replaceReleases(with: .simulated())
            #expect(try await findings(on: second) == [])
            try await second.calls.removeRelease(recordedFrom: scan)
            #expect(try await findings(on: second) == ["unknown_build"])
        }
    }
}
