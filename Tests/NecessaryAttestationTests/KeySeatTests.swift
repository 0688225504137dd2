import NecessaryTesting
import TestSupport
import Testing

struct KeySeatTests {
    func registered(in bench: InstalledWorld) async throws -> (key: TestAppAttestKey, owner: SimulatedApp) {
        let key = try TestAppAttestKey(bench.world.platform, app: appleApp)
        let owner = try await bench.app(.ios)
        #expect(await bench.attest(owner, with: key.registration) == "hardware")
        return (key, owner)
    }

    @Test(arguments: StoreKind.all) func noMoreThanThreeInstallationsEverCountAtOnce(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            var (key, owner) = try await registered(in: bench)
            var apps = [owner]
            for _ in 0..<12 {
                for _ in 0..<3 {
                    let app = try await bench.app(.ios)
                    let outcome = await bench.attest(app) { try key.proof(challenge: $0, suffix: $1) }
                    if outcome == "hardware" { apps.append(app) } else { #expect(outcome == "ADMIT-18") }
                }
                var counting = 0
                for app in apps where try await bench.trust(of: app) == "hardware" { counting += 1 }
                #expect(counting <= 3)
                #expect(await bench.attest(owner) { try key.proof(challenge: $0, suffix: $1) } == "hardware")
                bench.clock.advance(seconds: 30 * 86_400)
                try await bench.admission.sweep()
            }
            #expect(apps.count > 3, "a seat comes free once its trust has lapsed")
        }
    }

    @Test(arguments: StoreKind.sql) func assertionsSentTogetherGetNoMoreSeats(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            let key = Locked(try await registered(in: bench).key)
            let outcomes = await race(32, in: bench.world.log) { _ in
                let app = try await bench.app(.ios)
                // An assertion that a later one overtakes is sent anew, as an app would.
                while await bench.attest(
                    app,
                    with: { challenge, suffix in
                        try key.withLock { try $0.proof(challenge: challenge, suffix: suffix) }
                    }) == "ATTEST-8"
                {}
                guard try await bench.trust(of: app) == "hardware" else { throw Refusal(.appAttestKeyOverused) }
            }
            #expect(outcomes == ["accepted": 2, "ADMIT-18": 30])
        }
    }
}
