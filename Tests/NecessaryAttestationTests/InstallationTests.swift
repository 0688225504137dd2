import NecessaryTesting
import TestSupport
import Testing

struct InstallationTests {
    let world: AdmissionWorld
    let server: TestServer

    init() async throws {
        world = try await AdmissionWorld()
        server = try TestServer(clock: world.clock) { $0.pathPrefix = "/api" }
    }

    func phone(_ platform: PhonePlatform = .android) async throws -> (phone: SimulatedPhone, token: String) {
        var phone = try await server.startedPhone(platform)
        phone.transport = { [self] in
            await world.admission.answer($0, for: world.id, provedBy: server.verifier)
                ?? DeviceAnswer(status: 404, json: [:])
        }
        return (phone, try server.accounts.signIn("alice", on: phone.identity))
    }

    func meets(_ level: TrustLevel, _ user: (phone: SimulatedPhone, token: String), in id: ApplicationID = "app_one")
        async -> Bool
    {
        let outcome = await ending {
            let request = try user.phone.proved(AppRequest("/pay"), token: user.token, stepUp: true)
            _ = try await server.verifier.verify(
                request, requiring: [.stepUp(.biometric), world.admission.requirement(level, in: id)])
        }
        #expect(outcome == nil || outcome == RefusalReason.installationNotTrusted.id)
        return outcome == nil
    }

    @Test func aRouteRequiresTheLatestTrustOfItsOwnApplicationWhileItLasts() async throws {
        let user = try await phone()
        #expect(await !meets(.development, user))
        try await user.phone.attest(token: user.token, by: world.platform, android: androidApp)
        #expect(await [meets(.hardware, user), meets(.hardware, user, in: "app_two")] == [true, false])

        try await user.phone.attest(token: user.token) { _, _ in ["platform": "android", "unavailable": "unsupported"] }
        world.clock.advance(seconds: 90 * 86_400 - 1)
        #expect(await [meets(.hardware, user), meets(.degraded, user)] == [false, true])
        world.clock.advance(seconds: 1)
        #expect(await !meets(.degraded, user))
    }

    @Test func anIPhoneAttestsAKeyAndLaterAssertsWithIt() async throws {
        let user = try await phone(.ios)
        var key = try TestAppAttestKey(world.platform, app: appleApp)
        try await user.phone.attest(token: user.token, with: key.registration)
        try await world.admission.erase(user.phone.identity)
        #expect(await !meets(.hardware, user))
        try await user.phone.attest(token: user.token) { try key.proof(challenge: $0, suffix: $1) }
        #expect(try await world.admission.trust(of: user.phone.identity)?.appAttestKeyID == key.id)
        #expect(await meets(.hardware, user))
    }

    /// Checks that the installation has trust, and none once the settings have changed.
    func expectTrust(of phone: SimulatedPhone, toEndWith change: (inout ApplicationSettings) -> Void) async throws {
        #expect(try await world.admission.trust(of: phone.identity) != nil)
        try await world.configure(change)
        #expect(try await world.admission.trust(of: phone.identity) == nil)
    }

    @Test(arguments: [(androidApp.package, "11"), ("org.example.other", "00")])
    func trustEndsWithItsPackageOrSigner(package: String, signer: String) async throws {
        let remaining = try AndroidApp(package: package, fingerprint: String(repeating: signer, count: 32))
        try await world.configure { $0.androidApps = [remaining, androidApp] }
        let user = try await phone()
        try await user.phone.attest(token: user.token, by: world.platform, android: androidApp)
        try await expectTrust(of: user.phone) { $0.androidApps = [remaining] }
    }

    @Test func degradedTrustEndsWhenItWouldNoLongerBeGiven() async throws {
        let user = try await phone()
        try await user.phone.attest(token: user.token) { _, _ in ["platform": "android", "unavailable": "unsupported"] }
        try await expectTrust(of: user.phone) { $0.allowsDegradedDevices = false }
        try await world.configure { $0.allowsDegradedDevices = true }
        try await expectTrust(of: user.phone) { $0.androidApps = [] }
    }

    @Test(arguments: [AppleEnvironment.development, .production], [false, true])
    func anIPhonesTrustEndsWithItsAppOrWithDevelopmentBuilds(environment: AppleEnvironment, asserts: Bool) async throws
    {
        try await world.configure { $0.allowsDevelopmentBuilds = true }
        let user = try await phone(.ios)
        var key = try TestAppAttestKey(world.platform, app: appleApp, environment: environment)
        if environment == .production { key.sign(inCategory: 3) }
        try await user.phone.attest(token: user.token, with: key.registration)
        if asserts { try await user.phone.attest(token: user.token) { try key.proof(challenge: $0, suffix: $1) } }
        try await expectTrust(of: user.phone) { $0.appleApps[0].bundleID += ".other" }
        try await world.configure { $0.appleApps = [appleApp] }
        try await expectTrust(of: user.phone) { $0.allowsDevelopmentBuilds = false }
    }

    @Test(arguments: [(131_072, "SESSION-1"), (131_073, "MESSAGE-1")])
    func theBodyIsMeasuredBeforeTheProofIsRead(size: Int, rule: String) async throws {
        let request = DeviceRequest(
            method: "POST", target: "/api" + AppAdmission.installationPath, headers: [],
            body: Array(repeating: 32, count: size), clientAddress: nil)
        let phone = try await phone().phone
        let log = rule == "MESSAGE-1" ? world.log : server.log
        #expect(await ending(in: log) { _ = try await phone.send(request) } == rule)
    }

    @Test func anAttestationServesNoOtherInstallation() async throws {
        let victim = try await phone()
        let thief = try await phone()
        let theirs = "\(victim.phone.identity.thumbprint).installation"
        let signInChallenge = try await world.challenge()
        func outcome(_ make: (String, String) throws -> JSONObject) async -> String? {
            await ending(in: world.log) { try await thief.phone.attest(token: thief.token, with: make) }
        }
        #expect(
            await outcome { challenge, _ in
                try world.platform.androidAttestation(challenge: challenge, suffix: theirs, app: androidApp)
            } == "ATTEST-4")
        #expect(
            await outcome {
                try world.platform.androidAttestation(challenge: signInChallenge, suffix: $1, app: androidApp)
            } == "ATTEST-15")
        #expect(
            try await outcome(TestAppAttestKey(world.platform, app: appleApp).registration)
                == RefusalReason.attestationMalformed.id)
        #expect(
            await ending(in: server.log) {
                try await thief.phone.attest(token: victim.token, by: world.platform, android: androidApp)
            } == "REQUEST-5")
    }
}
