import NecessaryTesting
import TestSupport
import Testing

/// What an installation's next attestation does to what its last one showed.
struct LaterAttestationTests {
    @Test(arguments: StoreKind.all) func aPhoneThatShowsItIsUnlockedLosesItsTrust(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            try await bench.world.configure { $0.allowsDegradedDevices = false }
            let app = try await bench.app()
            #expect(await bench.attest(app) { try bench.chain($0, $1) } == "hardware")
            #expect(await bench.attest(app) { try bench.chain($0, $1) { $0.isLocked = false } } == "ADMIT-11")
            #expect(await bench.route(.hardware, app) == "ADMIT-17")
        }
    }

    @Test(
        arguments: [
            ("packageName", nil, "ATTEST-12", "none"), ("packageName", "org.other", "ATTEST-13", "none"),
            (
                "certificateSha256Digest", [.string(Base64URL.encode(Array(repeating: 7, count: 32)))], "ATTEST-14",
                "none"
            ),
            ("nonce", .string(Bytes32.zero.base64URL), "ATTEST-4", "hardware"),
        ] as [(String, JSONValue?, String, String)])
    func soDoesOneThatShowsAnotherApp(member: String, value: JSONValue?, rule: String, left: String) async throws {
        let bench = try await InstalledWorld()
        let app = try await bench.app()
        #expect(await bench.attest(app) { try bench.classic($0, $1) } == "hardware")
        let part = member == "nonce" ? "requestDetails" : "appIntegrity"
        #expect(await bench.attest(app) { try bench.classic($0, $1) { $0[part]?[member] = value } } == rule)
        #expect(try await bench.trust(of: app) == left)
    }

    @Test func whatPlayProtectFoundOutlastsAWeekOfTokensThatDoNotSay() async throws {
        let bench = try await InstalledWorld()
        let app = try await bench.app()
        func held(after verdict: JSONValue, days: Int = 0) async throws -> PlaySignals.Protection? {
            bench.clock.advance(seconds: days * 86_400)
            _ = await bench.attest(app) {
                try bench.classic($0, $1) { $0["environmentDetails"]?["playProtectVerdict"] = verdict }
            }
            return try await bench.admission.trust(of: app.phone.identity)?.playSignals?.playProtect
        }
        #expect(try await held(after: "HIGH_RISK") == .highRisk)
        #expect(try await held(after: "UNEVALUATED", days: 7) == .highRisk)
        #expect(try await held(after: "UNEVALUATED", days: 1) == nil)
        #expect(try await held(after: "HIGH_RISK") == .highRisk)
        #expect(try await held(after: "NO_ISSUES") == .noIssues)
    }

    @Test(arguments: [
        (AndroidPolicy.Evidence.either, "hardware"), (.playIntegrity, "hardware"), (.both, "dependency_failed"),
        (.keyAttestation, "dependency_failed"),
    ])
    func withoutTheListOnlyATokenThatWouldDoAloneCounts(evidence: AndroidPolicy.Evidence, expected: String)
        async throws
    {
        let bench = try await InstalledWorld { $0.android.evidence = evidence }
        let app = try await bench.app()
        bench.revoked.withLock { $0 = nil }
        #expect(await bench.attest(app) { try bench.chain($0, $1).with(tokenOf: bench.classic($0, $1)) } == expected)
        for part in ["deviceIntegrity", "appIntegrity"] {
            let outcome = await bench.attest(app) {
                try bench.chain($0, $1).with(tokenOf: bench.classic($0, $1) { $0[part] = [:] })
            }
            #expect(outcome == "dependency_failed")
        }
    }

    @Test func triesInGooglesOutageDoNotCountAgainstTheInstallation() async throws {
        let bench = try await InstalledWorld { $0.playIntegrity?.callsPerInstallation.count = 1 }
        let app = try await bench.app()
        bench.google.fail(StandInGoogle.apiHost, with: StandInGoogle.error(503, "UNAVAILABLE"))
        #expect(await bench.attest(app, with: bench.standard) == "google_unavailable")
        bench.google.state.withLock { $0.faults = [:] }
        #expect(await bench.attest(app, with: bench.standard) == "hardware")
    }
}
