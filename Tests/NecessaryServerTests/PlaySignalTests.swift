import NecessaryTesting
import TestSupport
import Testing

struct PlaySignalTests {
    /// The rules that a payout fires, some time after a token with this part in its verdict.
    func rules(
        on store: any GateStore = InMemoryStore(), paying payout: Payout = Payout(), after seconds: Int = 0,
        _ change: (inout JSONValue) -> Void
    ) async throws -> [String] {
        let play = try TestPlayIntegrity()
        let bench = try await TestGate(store: store) {
            $0.attestation?.settings.playIntegrity = PlayIntegritySettings(responseKeys: [play.keys])
        }
        let app = try await bench.customer("ann")
        try await app.phone.attest(token: app.token) {
            try play.attestation(
                challenge: $0, suffix: $1, app: CleanMeasurements.androidApp, at: bench.clock.now, change: change)
        }
        bench.clock.advance(seconds: seconds)
        _ = try? await bench.pay(app, payout, requiring: [bench.gate.attested(.hardware)])
        let event = try bench.lastEvent(.riskDecision)
        let stored = try await bench.risk.decision(#require(event.decisionID))?.evidence.exact
        #expect(stored?.playSignals?.isLicensed == true && stored?.playSignalsAgeSeconds == Int64(seconds))
        return event.findings
    }

    @Test(
        arguments: [
            (["KNOWN_INSTALLED", "UNKNOWN_INSTALLED", "KNOWN_OVERLAYS"], []),
            (["KNOWN_CAPTURING"], ["play_app_access"]), (["KNOWN_CONTROLLING"], ["play_app_access"]),
            (["KNOWN_CAPTURING", "KNOWN_CONTROLLING"], ["scam", "watched_payout", "play_app_access"]),
            (["UNKNOWN_CAPTURING"], ["scam", "watched_payout", "play_app_access"]),
        ] as [(JSONValue, [String])])
    func anAppThatWatchesCountsForAnHourAndSparesKnownPayees(apps: JSONValue, expected: [String]) async throws {
        func seen(_ verdict: inout JSONValue) {
            verdict["environmentDetails"]?["appAccessRiskVerdict"]?["appsDetected"] = apps
        }
        #expect(try await rules(paying: .scam, after: 3600, seen) == expected)
        #expect(try await rules(paying: .scam, after: 3601, seen) == [])
        #expect(try await rules(seen) == [])
    }

    @Test(arguments: [
        ("NO_DATA", false), ("POSSIBLE_RISK", false), ("UNEVALUATED", false), ("MEDIUM_RISK", true),
        ("HIGH_RISK", true),
        ("SOMETHING_NEW", true),
    ])
    func harmfulAppsAskForASecondFactor(protection: String, fires: Bool) async throws {
        let found = try await rules { $0["environmentDetails"]?["playProtectVerdict"] = .string(protection) }
        #expect(found == (fires ? ["play_protect"] : []))
    }

    @Test(arguments: StoreKind.all, [2, 3]) func aPhoneThatServesManyTokensDoesToo(kind: StoreKind, level: Int)
        async throws
    {
        let found = try await kind.withStore { store in
            try await rules(on: store) {
                $0["deviceIntegrity"]?["recentDeviceActivity"]?["deviceActivityLevel"] = "LEVEL_\(level)"
            }
        }
        #expect(found == (level == 3 ? ["play_activity"] : []))
    }

    @Test func anOutageStopsNobodyWhileTheGateObserves() async throws {
        let isDown = Locked(false)
        let bench = try await TestGate { settings in
            let roots = try #require(settings.attestation).settings.roots
            settings.mode = .observing
            settings.attestation = .on(
                revocations: RevocationSource {
                    if isDown.withLock({ $0 }) { throw CouldNotCheck(.revocationsUnavailable, "it is down") }
                    return RevocationList(serials: [])
                })
            settings.attestation?.settings.roots = roots
        }
        let app = try await bench.customer("ann")
        try await bench.attest(app)
        let genuine = try bench.gate.attested(.hardware)
        isDown.withLock { $0 = true }
        #expect(try await bench.pay(app, requiring: [genuine]).observedRefusal?.reason == .installationNotTrusted)
        let enforced = await bench.end { try await bench.pay(app, requiring: [genuine], mode: .enforcing) }
        #expect(enforced == "revocations_unavailable")

        let challenge = try await #require(bench.gate.admission).challenge(for: "app", from: nil).json["challenge"]
        let chain = try bench.platforms.androidAttestation(
            challenge: #require(challenge?.string), suffix: "app.sign-in", app: CleanMeasurements.androidApp)
        let request = DeviceRequest(
            method: "POST", target: "/", headers: [("X-App-Id", "app")],
            body: JSONObject([("attestation", .object(chain))]).serialized(), clientAddress: nil)
        #expect(try await bench.gate.admit(.signIn, AdmissionRequest(request)) == nil)
        #expect(try (bench.lastEvent(.admission).outcome.error as? CouldNotCheck)?.cause == .revocationsUnavailable)
    }

    @Test func aLeastVersionOfNoAppIsRefusedAtStart() async {
        let error = await #expect(throws: ConfigurationError.self) {
            try await TestGate { $0.attestation?.settings.android.leastAppVersions = ["org.example.walet": 2] }
        }
        #expect(error?.description.hasSuffix("which is no Android app in apps") == true)
    }
}
