import NecessaryTesting
import TestSupport
import Testing

struct AdmissionTests {
    let world: AdmissionWorld
    let actions: [AdmissionAction] = [.emailCode, .textMessageCode, .signIn, .guestSession, .request]

    init() async throws { world = try await AdmissionWorld() }

    func outcomes(_ attestation: JSONObject? = nil, change: (inout AdmissionRequest) -> Void = { _ in }) async
        -> [String]
    {
        var outcomes: [String] = []
        for action in actions { outcomes.append(await world.outcome(action, attestation, change: change)) }
        return outcomes
    }

    func startDevelopment() async throws {
        try await world.admission.startDevelopmentMode(of: world.id, hours: 1, by: "developer-2")
    }

    @Test func withNoCredential() async throws {
        #expect(await outcomes() == ["older_sdk", "ADMIT-7", "ADMIT-5", "ADMIT-5", "ADMIT-3"])
        try await world.configure {
            $0.appleApps = []
            $0.androidApps = []
        }
        #expect(await outcomes() == ["ADMIT-4", "ADMIT-4", "ADMIT-4", "ADMIT-4", "ADMIT-3"])
        #expect(try await world.outcome(.signIn, world.android()) == RefusalReason.attestationNotConfigured.id)
        try await startDevelopment()
        #expect(await outcomes() == ["development", "ADMIT-7", "development", "development", "ADMIT-3"])
        try await world.admission.endDevelopmentMode(of: world.id, by: "developer-2")
        #expect(await outcomes() == ["ADMIT-4", "ADMIT-4", "ADMIT-4", "ADMIT-4", "ADMIT-3"])
        try await world.configure { $0.isEnabled = false }
        #expect(await Set(outcomes() + outcomes { $0.application = "none\0" }) == [RefusalReason.applicationUnknown.id])
    }

    @Test func originsAndAPIKeys() async throws {
        #expect(await Set(outcomes { $0.origin = "https://example.org" }) == ["origin"])
        #expect(
            await Set(outcomes { $0.origin = "https://example.org.evil.test" }) == [RefusalReason.originNotAllowed.id])
        let key = try await world.admission.createAPIKey(for: world.id, by: "developer-1")
        #expect(await Set(outcomes { $0.apiKey = key }) == ["api_key"])
        #expect(try await !"\(world.admission.status(of: world.id) as Any) \(world.log.events)".contains(key))
        try await world.admission.revokeAPIKey(withSHA256: Bytes32(sha256Of: key), of: world.id, by: "developer-1")
        #expect(await Set(outcomes { $0.apiKey = key }) == [RefusalReason.credentialMissing.id])
    }

    @Test(arguments: [
        ("ios", "simulator"), ("android", "emulator"), ("ios", "expo_go"), ("android", "unsupported"),
        ("android", "keystore_error"),
    ])
    func devicesThatCannotAttest(platform: String, cause: String) async throws {
        let excuse: JSONObject = ["platform": .string(platform), "unavailable": .string(cause)]
        let isRealPhone = cause == "unsupported" || cause == "keystore_error"
        #expect(
            await world.outcome(.signIn, excuse) == (isRealPhone ? "degraded" : RefusalReason.developmentModeOff.id))
        #expect(world.log.events.last?.findings.first == "unavailable_\(cause)")
        try await world.configure { $0.allowsDegradedDevices = false }
        #expect(
            await world.outcome(.signIn, excuse)
                == (isRealPhone ? RefusalReason.degradedDeviceRefused : .developmentModeOff).id)
        try await startDevelopment()
        #expect(await outcomes(excuse).prefix(3) == ["development", "ADMIT-7", "development"])
        #expect(
            await world.outcome(.signIn, ["platform": "ios", "unavailable": "unsupported"])
                == RefusalReason.attestationMalformed.id)
    }

    @Test func aSessionCarriesItsTrustAndOpensNoOther() async throws {
        let hardware = try await #require(world.admit(.signIn, world.android()).trust)
        let degraded = try await #require(world.admit(.signIn, world.android(isLocked: false)).trust)
        #expect(hardware.json == ["status": "verified", "trust": "hardware"])
        #expect(degraded.json == ["status": "degraded", "trust": "degraded", "reason": "bootloader_unlocked"])
        #expect(
            degraded.claims == ["app_auth": "attestation", "app_trust": "degraded"]
                && SessionTrust("\(degraded)") == degraded)
        #expect(await outcomes { $0.session = hardware } == ["hardware", "hardware", "ADMIT-5", "ADMIT-5", "hardware"])
        #expect(await outcomes { $0.session = degraded } == ["degraded", "ADMIT-7", "ADMIT-5", "ADMIT-5", "degraded"])
        try await world.admission.configure("app_two", by: "developer-1") { _ in }
        #expect(
            await world.outcome(.request) {
                $0.application = "app_two"
                $0.session = hardware
            } == "ADMIT-3")
    }

    @Test func noHeaderLiftsASessionAboveItsTrust() async throws {
        let degraded = try await world.admit(.signIn, world.android(isLocked: false)).trust
        try await startDevelopment()
        let ended = try await world.admit(.signIn).trust
        world.clock.advance(seconds: 3600)
        let key = try await world.admission.createAPIKey(for: world.id, by: "developer-1")
        for (origin, key, name) in [("https://example.org", nil, "origin"), (nil, key, "api_key")] {
            #expect(
                await outcomes {
                    $0.session = degraded
                    $0.origin = origin
                    $0.apiKey = key
                }
                    == ["degraded", "ADMIT-7", name, name, "degraded"])
            #expect(
                await outcomes {
                    $0.session = ended
                    $0.origin = origin
                    $0.apiKey = key
                }
                    == ["ADMIT-6", "ADMIT-6", name, name, "ADMIT-6"])
        }
    }

    @Test func developmentSessionsEndWithTheModeAndStayEnded() async throws {
        try await startDevelopment()
        let trust = try await world.admit(.signIn).trust
        world.clock.advance(seconds: 3599)
        #expect(await world.outcome(.request) { $0.session = trust } == "development")
        world.clock.advance(seconds: 1)
        let refusal = await #expect(throws: Refusal.self) { try await world.admit(.request) { $0.session = trust } }
        let answer = try JSONValue(parsing: #require(refusal).admissionAnswer.body)
        #expect(
            answer["error"] == "app_credentials_required" && answer["data"]?["missing"] == "development_mode"
                && answer["data"]?["app_id"] == "app_one")
        try await startDevelopment()
        #expect(await world.outcome(.request) { $0.session = trust } == RefusalReason.developmentModeEnded.id)
    }

    @Test func theProductionMarkEndsDevelopmentAndEveryChangeIsRecorded() async throws {
        try await startDevelopment()
        try await world.configure {
            $0.isProduction = true
            $0.allowsDegradedDevices = false
            $0.appleApps = []
        }
        await #expect(throws: ConfigurationError.self) { try await startDevelopment() }
        let status = try await #require(world.admission.status(of: world.id))
        #expect(status.developmentEndsAt == nil && status.missing == ["ios_registration"])
        #expect(
            status.history.map(\.event) == [
                "development_mode_disabled", "settings_changed", "android_degraded_changed", "production_marked",
                "development_mode_enabled", "settings_changed",
            ])
        #expect(status.history[0].details == ["reason": "production"] && status.history[4].developer == "developer-2")
    }

    @Test func refusesSettingsThatCouldNotWork() async {
        for hours in [0, 73] {
            await #expect(throws: ConfigurationError.self) {
                try await world.admission.startDevelopmentMode(of: world.id, hours: hours, by: "")
            }
        }
        await #expect(throws: ConfigurationError.self) {
            try await world.configure { $0.origins = ["https://example.org/"] }
        }
        await #expect(throws: ConfigurationError.self) {
            try await world.configure { $0.appleApps[0].teamID = "short" }
        }
        await #expect(throws: ConfigurationError.self) { try await world.admission.configure("a.b", by: "") { _ in } }
    }

    @Test func theFourHourlyCaps() async throws {
        let excuse: JSONObject = ["platform": "android", "unavailable": "unsupported"]
        func admitted(_ count: Int, _ action: AdmissionAction, _ attestation: JSONObject?, addresses: Int = 1) async
            -> (Int, String)
        {
            var outcomes: [String] = []
            for index in 0..<count {
                outcomes.append(
                    await world.outcome(action, attestation) { $0.clientAddress = "192.0.2.\(index % addresses)" })
            }
            return (outcomes.count { !$0.hasPrefix("ADMIT") }, outcomes.last ?? "")
        }
        #expect(await admitted(301, .emailCode, nil) == (300, RefusalReason.tooManyUnattestedCodes.id))
        #expect(await admitted(600, .signIn, excuse) == (30, RefusalReason.tooManyDegradedSignInsOfAddress.id))
        #expect(
            await admitted(600, .guestSession, excuse, addresses: 100) == (470, RefusalReason.tooManyDegradedSignIns.id)
        )
        #expect(try await world.outcome(.signIn, world.android()) == "hardware")
        world.clock.advance(seconds: 3600)
        #expect(await world.outcome(.signIn, excuse) == "degraded")
        try await startDevelopment()
        #expect(await admitted(201, .signIn, nil) == (200, RefusalReason.tooManyDevelopmentSignIns.id))
    }

    @Test func aChallengeServesOneApplicationAndPurposeForFiveMinutes() async throws {
        let early = try await world.android()
        let late = try await world.android()
        try await world.admission.configure("app_two", by: "developer-1") { $0.androidApps = [androidApp] }
        #expect(
            try await world.outcome(.signIn, world.android(suffix: "app_two.sign-in")) { $0.application = "app_two" }
                == "ATTEST-15")
        #expect(
            try await world.outcome(.signIn, world.android(suffix: "app_one.register"))
                == RefusalReason.attestationNonceMismatch.id)
        world.clock.advance(seconds: 299)
        #expect(await [world.outcome(.signIn, early), world.outcome(.signIn, early)] == ["hardware", "ATTEST-15"])
        world.clock.advance(seconds: 1)
        #expect(await world.outcome(.signIn, late) == RefusalReason.attestationChallengeInvalid.id)
    }

    @Test func androidMayUseTheBindingItselfWhichFitsItsKeystore() async throws {
        let challenge = try await world.challenge()
        let chain = try world.platform.androidChain(
            challenge: Array("\(challenge).app_one.sign-in".utf8), app: androidApp)
        let lines = chain.map { JSONValue.string(Base64.encode($0) + "\n") }
        #expect(
            await world.outcome(
                .textMessageCode,
                ["platform": "android", "challenge": .string(challenge), "certificateChain": .array(lines)])
                == "hardware")
        #expect("\(challenge).\(String(repeating: "a", count: 37)).sign-in".count <= 128)
    }

    @Test func anAppAttestKeyFollowsItsApplicationsSettings() async throws {
        var stranger = try TestAppAttestKey(world.platform, app: appleApp)
        #expect(try await world.outcome(.signIn, world.ios(&stranger)) == RefusalReason.appAttestKeyUnknown.id)
        #expect(
            await ending { _ = try await world.registeredKey(in: .development) }
                == RefusalReason.attestationEnvironmentNotAllowed.id)
        try await world.configure { $0.allowsDevelopmentBuilds = true }
        var key = try await world.registeredKey(in: .development)
        let again = try await key.registration(challenge: world.challenge(), suffix: "app_one.register")
        #expect(
            await ending { try await world.admission.registerKey(again, for: world.id, from: nil) }
                == RefusalReason.appAttestKeyHeld.id)

        let older = try await world.ios(&key)
        let newer = try await world.ios(&key)
        #expect(
            await [world.outcome(.signIn, newer), world.outcome(.signIn, older)] == [
                "hardware", RefusalReason.attestationCounterInvalid.id,
            ])
        try await world.configure { $0.allowsDevelopmentBuilds = false }
        #expect(try await world.outcome(.signIn, world.ios(&key)) == RefusalReason.attestationEnvironmentNotAllowed.id)
        try await world.configure { $0.appleApps = [] }
        #expect(try await world.outcome(.signIn, world.ios(&key)) == RefusalReason.attestedAppNotRegistered.id)
    }

    @Test func anAssertionCoversItsPayload() async throws {
        var key = try await world.registeredKey()
        let proof = try await key.proof(
            challenge: world.challenge(), suffix: "app_one.payload.\(Bytes32(sha256Of: "pay 5"))")
        func outcome(_ payload: String) async -> String? {
            await ending {
                try await world.admission.verify(assertion: proof, over: Array(payload.utf8), for: world.id, from: nil)
            }
        }
        #expect(await [outcome("pay 9"), outcome("pay 5")] == [RefusalReason.attestationSignatureInvalid.id, nil])
    }

    @Test(arguments: StoreKind.all) func ofSixtyFourUsesOfAChallengeOrACounterOneWins(kind: StoreKind) async throws {
        try await kind.withStore(raceAttestations)
    }

    func raceAttestations(on store: any FullStore) async throws {
        let world = try await AdmissionWorld(store: store)
        let chain = try await world.android()
        let key = try await world.registeredKey()
        let ofChain = await race { _ in try await world.admit(.signIn, chain) }
        #expect(ofChain == ["accepted": 1, RefusalReason.attestationChallengeInvalid.id: 63])

        // Each copy of the key makes the same counter, for a challenge of its own.
        let ofCounter = await race { _ in
            var copy = key
            try await world.admit(.signIn, world.ios(&copy))
        }
        #expect(ofCounter == ["accepted": 1, RefusalReason.attestationCounterInvalid.id: 63])

        var next = key
        next.counter = 1
        let assertion = try await world.ios(&next)
        let ofAssertion = await race { _ in try await world.admit(.signIn, assertion) }
        #expect(ofAssertion["accepted"] == 1)
    }
}
