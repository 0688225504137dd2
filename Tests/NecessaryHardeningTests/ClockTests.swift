import NecessaryTesting
import TestSupport
import Testing

/// What serves once must not serve again because a wrong clock had its nonce dropped, or gave it a long life.
struct ClockTests {
    let server: TestServer
    let phone: SimulatedPhone
    let token: String
    let payout = AppRequest("/payouts")

    init() async throws {
        server = try TestServer()
        phone = try await server.startedPhone()
        token = try server.accounts.signIn("alice", on: phone.identity)
    }

    func outcome(_ request: DeviceRequest, _ requirements: Requirements = []) async -> String? {
        await ending { _ = try await server.verifier.verify(request, requiring: requirements) }
    }

    func whileAhead<Value>(_ step: () async throws -> Value) async rethrows -> Value {
        server.clock.advance(seconds: 86_400)
        defer { server.clock.advance(seconds: -86_400) }
        return try await step()
    }

    @Test(arguments: [true, false]) func aCorrectedClockStopsProofsForFourMinutesAndRevivesNone(bySweep: Bool)
        async throws
    {
        let latest = JSONValue.integer(server.clock.now.unixSeconds + 120)
        let requests = try (0..<2).map { _ in
            try phone.proved(payout, token: token, spoiling: .member("timestamp", of: .requestProof, to: latest))
        }
        for request in requests { #expect(await outcome(request) == nil) }
        try await whileAhead {
            if bySweep { try await server.verifier.sweep() } else { _ = try await server.startedPhone() }
        }
        for (seconds, request) in zip([0, 240], requests) {
            server.clock.advance(seconds: seconds)
            // An insert drops only some expired nonces, so this one may still be known as used.
            #expect(["clock_went_back", RefusalReason.proofReplayed.id].contains(await outcome(request)))
            #expect(try await outcome(phone.proved(payout, token: token)) == "clock_went_back")
        }
        server.clock.advance(seconds: 1)
        #expect(await outcome(requests[0]) == RefusalReason.proofStale.id)
        #expect(try await outcome(phone.proved(payout, token: token)) == nil)
    }

    @Test func aSmallStepBackStopsNobody() async throws {
        try await server.verifier.sweep()
        server.clock.advance(seconds: -359)
        #expect(try await outcome(phone.proved(payout, token: token)) == nil)
    }

    @Test func aKeyChallengeFromAFastClockIsNoGood() async throws {
        let answer = try await whileAhead { try await phone.keyAnswerCall(to: phone.send(phone.keyChallengeCall())) }
        #expect(await ending(in: server.log) { try await phone.send(answer) } == RefusalReason.keyChallengeExpired.id)
    }

    @Test(arguments: [120, 121]) func aPINProofMayComeFromAClockTwoMinutesFast(seconds: Int) async throws {
        try await phone.setPIN("482915", token: token)
        server.clock.advance(seconds: seconds)
        let nonce = try SecureRandomSource().bytes32()
        let answer = try await phone.send(phone.provePINCall("482915", unlocking: payout, nonce: nonce, token: token))
        server.clock.advance(seconds: -seconds)
        var request = try phone.proved(payout, token: token, nonce: nonce)
        request.setHeader("X-App-PIN-Proof", to: answer["app_pin_proof"]?.string)
        #expect(await outcome(request, [.appPIN]) == (seconds == 120 ? nil : RefusalReason.pinProofExpired.id))
    }

    @Test func aCorrectedClockRevivesNoAttestation() async throws {
        let platform = try TestAttestations()
        let app = AndroidApp(package: "org.example.wallet", signerSHA256: .zero)
        var settings = AdmissionSettings()
        settings.roots = platform.roots
        settings.clock = server.clock
        let admission = try AppAdmission(
            keys: .generate(), store: InMemoryStore(), revocations: RevocationSource { RevocationList(serials: []) },
            settings: settings)
        try await admission.configure("app", by: "developer") { $0.androidApps = [app] }
        func signIn() async throws -> AdmissionRequest {
            var request = AdmissionRequest(application: "app", clientAddress: nil)
            let challenge = try await admission.challenge(for: "app", from: nil).text
            request.attestation = .object(
                try platform.androidAttestation(challenge: challenge, suffix: "app.sign-in", app: app))
            return request
        }

        let requests = try await [signIn(), signIn()]
        for request in requests { _ = try await admission.admit(.signIn, request) }
        _ = try await whileAhead { try await admission.sweep() }
        for (seconds, request) in zip([0, 299], requests) {
            server.clock.advance(seconds: seconds)
            #expect(await ending { _ = try await admission.admit(.signIn, request) } == "clock_went_back")
        }
        server.clock.advance(seconds: 2)
        _ = try await admission.admit(.signIn, signIn())
    }
}
