import NecessaryTesting
import TestSupport
import Testing

struct PlayIntegrityTests {
    enum Chain: CaseIterable { case none, sound, unlocked }
    enum Token: CaseIterable { case none, sound, weak, unevaluated, resigned, outage }

    static let weak = "degraded device_not_certified"
    static let unlocked = "degraded bootloader_unlocked"
    static let noToken = "degraded no_integrity_token"
    static let noChain = "degraded no_key_attestation"
    static let outage = "google_unavailable"

    /// A row for each chain, and in it an outcome for each token.
    static let outcomes: [AndroidPolicy.Evidence: [[String]]] = [
        .either: [
            ["ATTEST-1", "hardware", weak, "ATTEST-12", "ATTEST-14", outage],
            ["hardware", "hardware", "hardware", "hardware", "ATTEST-14", "hardware"],
            [unlocked, "hardware", unlocked + " device_not_certified", unlocked, "ATTEST-14", outage],
        ],
        .both: [
            ["ATTEST-1", noChain, noChain + " device_not_certified", "ATTEST-12", "ATTEST-14", outage],
            [noToken, "hardware", weak, noToken, "ATTEST-14", outage],
            [
                unlocked + " no_integrity_token", unlocked, unlocked + " device_not_certified",
                unlocked + " no_integrity_token", "ATTEST-14", outage,
            ],
        ],
        .playIntegrity: [
            ["ATTEST-1", "hardware", weak, "ATTEST-12", "ATTEST-14", outage],
            [noToken, "hardware", weak, noToken, "ATTEST-14", outage],
            [noToken, "hardware", weak, noToken, "ATTEST-14", outage],
        ],
        .keyAttestation: [
            ["ATTEST-1", noChain, noChain, "ATTEST-12", "ATTEST-14", outage],
            Array(repeating: "hardware", count: 6), Array(repeating: unlocked, count: 6),
        ],
    ]

    func attestation(_ chain: Chain, _ token: Token, in bench: InstalledWorld, _ challenge: String, _ suffix: String)
        throws -> JSONObject
    {
        let base: JSONObject =
            chain == .none
            ? ["platform": "android", "challenge": .string(challenge)]
            : try bench.chain(challenge, suffix) { $0.isLocked = chain == .sound }
        if token == .none { return base }
        if token == .outage { return base.with(tokenOf: try bench.standard(challenge, suffix)) }
        return base.with(
            tokenOf: try bench.classic(challenge, suffix) { verdict in
                if token != .sound { verdict["deviceIntegrity"] = [:] }
                if token == .unevaluated { verdict["appIntegrity"] = ["appRecognitionVerdict": "UNEVALUATED"] }
                if token == .resigned { verdict["appIntegrity"]?["certificateSha256Digest"] = ["other"] }
            })
    }

    @Test(arguments: AndroidPolicy.Evidence.allCases) func eachChainWithEachToken(evidence: AndroidPolicy.Evidence)
        async throws
    {
        let bench = try await InstalledWorld { $0.android.evidence = evidence }
        bench.google.fail(StandInGoogle.apiHost, with: nil)
        for (chain, row) in zip(Chain.allCases, try #require(Self.outcomes[evidence])) {
            for (token, expected) in zip(Token.allCases, row) {
                let found = await bench.attest(try await bench.app()) {
                    try attestation(chain, token, in: bench, $0, $1)
                }
                #expect(found == expected, "\(chain) chain, \(token) token")
            }
        }
    }

    @Test func aServerWithoutItReadsWhatElseWasSent() async throws {
        let bench = try await InstalledWorld { $0.playIntegrity = nil }
        let app = try await bench.app()
        #expect(await bench.attest(app) { try bench.classic($0, $1) } == "ADMIT-8")
        #expect(await bench.attest(app) { try attestation(.sound, .resigned, in: bench, $0, $1) } == "hardware")
    }

    @Test func aTokenServesAPhoneWhoseKeystoreCannotAttest() async throws {
        let bench = try await InstalledWorld()
        let outcome = await bench.attest(try await bench.app()) {
            var sent = try bench.standard($0, $1)
            sent["unavailable"] = "keystore_error"
            return sent
        }
        #expect(outcome == "hardware")
    }

    @Test func aTokenServesOnlyItsOwnInstallationAndPurpose() async throws {
        let bench = try await InstalledWorld()
        let victim = try await bench.app().phone.identity.thumbprint
        for suffix in ["\(victim).installation", "app_one.sign-in"] {
            let outcome = await bench.attest(try await bench.app()) { challenge, _ in
                try bench.standard(challenge, suffix)
            }
            #expect(outcome == "ATTEST-4")
        }
    }

    @Test func admissionGivesTheTrustAndTheSignals() async throws {
        let bench = try await InstalledWorld()
        let sent = try await bench.classic(bench.world.challenge(), "app_one.sign-in") {
            $0["environmentDetails"]?["playProtectVerdict"] = "HIGH_RISK"
        }
        let admitted = try await bench.world.admit(.textMessageCode, sent)
        #expect(admitted.trust?.level == .hardware && admitted.playSignals?.playProtect == .highRisk)
        #expect(bench.world.log.events.last { $0.check == .playIntegrity }?.decision == "hardware")
        #expect(await bench.world.outcome(.signIn, sent) == "ATTEST-15")
    }

    @Test func aTokenOverAPayloadServesThatPayloadOnceAndOnlyFromHardware() async throws {
        let bench = try await InstalledWorld()
        func sent(_ change: (inout JSONValue) -> Void = { _ in }) async throws -> JSONObject {
            try await bench.classic(bench.world.challenge(), "app_one.payload.\(Bytes32(sha256Of: [1]))", change)
        }
        func outcome(_ token: JSONObject, over payload: [UInt8] = [1]) async -> String? {
            await ending {
                try await bench.admission.verify(integrityToken: token, over: payload, for: "app_one", from: nil)
            }
        }
        let token = try await sent()
        #expect(await [outcome(token), outcome(token)] == [nil, "ATTEST-15"])
        #expect(try await outcome(sent(), over: [2]) == "ATTEST-4")
        #expect(try await outcome(sent { $0["deviceIntegrity"] = [:] }) == "ADMIT-21")
    }

    @Test func withSeveralPackagesTheAppNamesOneThatIsRegistered() async throws {
        let bench = try await InstalledWorld()
        try await bench.world.configure { $0.androidApps.append(AndroidApp(package: "org.other", signerSHA256: .zero)) }
        let app = try await bench.app()
        let rows: [(JSONValue?, String)] = [
            (nil, "ATTEST-1"), ("org.stranger", "ATTEST-13"), ("org.other", "ATTEST-17"),
            ("org.example.wallet", "hardware"),
        ]
        for (package, expected) in rows {
            let outcome = await bench.attest(app) {
                var sent = try bench.standard($0, $1)
                sent["package"] = package
                return sent
            }
            #expect(outcome == expected)
        }
        #expect(bench.google.calls(to: StandInGoogle.apiHost) == 2)
        let mixed = await bench.attest(app) {
            let other = AndroidApp(package: "org.other", signerSHA256: .zero)
            let token = try bench.play.attestation(challenge: $0, suffix: $1, app: other, at: bench.clock.now)
            return try bench.chain($0, $1).with(tokenOf: token)
        }
        #expect(mixed == "ATTEST-13")
    }

    @Test func aClassicTokenIsOpenedByWhicheverKeysItIsFor() async throws {
        let others = try TestPlayIntegrity().keys
        let bench = try await InstalledWorld { $0.playIntegrity?.responseKeys.insert(others, at: 0) }
        let app = try await bench.app()
        #expect(await bench.attest(app) { try bench.classic($0, $1) } == "hardware")
        let foreign = await bench.attest(app) {
            try TestPlayIntegrity().attestation(challenge: $0, suffix: $1, app: androidApp, at: now)
        }
        #expect(foreign == "ATTEST-17" && bench.google.state.withLock { $0.requests.isEmpty })
    }

    @Test func laterAttestationsKeepTheSignalsUntilATokenReplacesThem() async throws {
        let bench = try await InstalledWorld()
        let app = try await bench.app()
        func level() async throws -> Int? {
            try await bench.admission.trust(of: app.phone.identity)?.playSignals?.activityLevel
        }
        _ = await bench.attest(app) {
            try bench.classic($0, $1) {
                $0["deviceIntegrity"]?["recentDeviceActivity"]?["deviceActivityLevel"] = "LEVEL_4"
            }
        }
        #expect(await bench.attest(app) { try bench.chain($0, $1) } == "hardware")
        #expect(try await level() == 4)
        _ = await bench.attest(app) { try bench.classic($0, $1) }
        #expect(try await level() == 1)
    }
}
