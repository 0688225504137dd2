import NecessaryTesting
import TestSupport
import Testing

struct PlayQuotaTests {
    func signIn(_ bench: InstalledWorld, from address: String = "192.0.2.1") async throws -> String {
        let sent = try await bench.standard(bench.world.challenge(), "app_one.sign-in")
        return await bench.world.outcome(.signIn, sent) { $0.clientAddress = address }
    }

    @Test func whatFailsOurOwnChecksNeverReachesGoogle() async throws {
        let bench = try await InstalledWorld()
        let rows: [(String, JSONValue, String)] = [
            ("challenge", "forged", "ATTEST-15"), ("integrityToken", 7, "ATTEST-1"),
            ("integrityToken", "a b", "ATTEST-1"),
            ("integrityToken", .string(String(repeating: "a", count: 16_385)), "ATTEST-1"),
            ("certificateChain", ["AAAA"], "ATTEST-1"), ("package", "org.other", "ATTEST-13"),
        ]
        for (name, value, expected) in rows {
            var sent = try await bench.standard(bench.world.challenge(), "app_one.sign-in")
            sent[name] = value
            #expect(await bench.world.outcome(.signIn, sent) == expected)
        }
        let late = try await bench.standard(bench.world.challenge(), "app_one.sign-in")
        bench.clock.advance(seconds: 300)
        #expect(await bench.world.outcome(.signIn, late) == "ATTEST-15")
        #expect(bench.google.state.withLock { $0.requests.isEmpty })
    }

    @Test(arguments: StoreKind.all) func oneChallengeBuysOneCall(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            let sent = try await bench.standard(bench.world.challenge(), "app_one.sign-in")
            #expect(await race { _ in try await bench.world.admit(.signIn, sent) } == ["accepted": 1, "ATTEST-15": 63])
            #expect(bench.google.calls(to: StandInGoogle.apiHost) == 1)
        }
    }

    @Test(arguments: StoreKind.all) func strangersCannotSpendTheLastFifthOfTheBudget(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store) { $0.playIntegrity?.budget.count = 10 }
            let flood = await race(32) { _ in
                try await bench.world.admit(.signIn, bench.standard(bench.world.challenge(), "app_one.sign-in"))
            }
            #expect(flood == ["accepted": 8, "play_budget_spent": 24])
            let app = try await bench.app()
            for expected in ["hardware", "hardware", "play_budget_spent"] {
                #expect(await bench.attest(app, with: bench.standard) == expected)
            }
            #expect(bench.google.calls(to: StandInGoogle.apiHost) == 10)
            #expect(await bench.attest(app) { try bench.classic($0, $1) } == "hardware")
            #expect(
                await bench.attest(app) { try bench.chain($0, $1).with(tokenOf: bench.standard($0, $1)) } == "hardware")
            bench.clock.advance(seconds: 86_400)
            #expect(try await signIn(bench) == "hardware")
        }
    }

    @Test func oneCallerMeetsItsOwnLimitBeforeTheBudget() async throws {
        let bench = try await InstalledWorld { settings in
            settings.playIntegrity?.callsPerAddress.count = 2
            settings.playIntegrity?.callsPerInstallation.count = 1
            settings.playIntegrity?.budget.count = 4
        }
        for expected in ["hardware", "hardware", "ADMIT-19", "ADMIT-19"] {
            #expect(try await signIn(bench, from: "198.51.100.7") == expected)
        }
        let app = try await bench.app()
        for expected in ["hardware", "ADMIT-20", "ADMIT-20"] {
            #expect(await bench.attest(app, with: bench.standard) == expected)
        }
        #expect(try await signIn(bench, from: "198.51.100.8") == "hardware")
    }

    @Test func anOutageLeavesEarlierTrustAndWithoutAnAccessTokenCountsNothing() async throws {
        let bench = try await InstalledWorld { $0.playIntegrity?.callsPerInstallation.count = 1 }
        let app = try await bench.app()
        _ = await bench.attest(app) { try bench.classic($0, $1) }
        bench.google.fail(StandInGoogle.signInHost, with: nil)
        #expect(await bench.attest(app, with: bench.standard) == "google_access_unavailable")
        #expect(try await bench.trust(of: app) == "hardware")
        bench.google.state.withLock { $0.faults = [:] }
        bench.clock.advance(seconds: 10)
        #expect(await bench.attest(app, with: bench.standard) == "hardware")
    }
}
