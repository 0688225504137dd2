import NecessaryTesting
import TestSupport

/// An ``AdmissionWorld`` with a verifier, Google's stand-ins, and a revocation list that can change.
struct InstalledWorld: Sendable {
    struct ListUnavailable: Error {}

    let world: AdmissionWorld
    let server: TestServer
    let play: TestPlayIntegrity
    let google: StandInGoogle
    /// `nil` while the list cannot be had.
    let revoked: Locked<[String]?>
    let store: any AdmissionStore

    var admission: AppAdmission { world.admission }
    var clock: ManualClock { world.clock }

    /// With Play Integrity of both kinds, unless `change` takes it away.
    init(store: any AdmissionStore = InMemoryStore(), change: (inout AdmissionSettings) -> Void = { _ in }) async throws
    {
        let clock = ManualClock()
        let revoked = Locked<[String]?>([])
        self.revoked = revoked
        self.store = store
        play = try TestPlayIntegrity()
        google = StandInGoogle(clock: clock)
        let both = try PlayIntegritySettings(google: google.services(), responseKeys: [play.keys])
        let list = RevocationSource {
            guard let serials = revoked.withLock({ $0 }) else { throw ListUnavailable() }
            return RevocationList(serials: serials)
        }
        world = try await AdmissionWorld(store: store, clock: clock, revocations: { _ in list }) { settings in
            settings.playIntegrity = both
            change(&settings)
        }
        server = try TestServer(clock: clock)
    }

    func app(_ platform: PhonePlatform = .android) async throws -> SimulatedApp {
        var phone = try await server.startedPhone(platform)
        phone.transport = { [self] in
            await admission.answer($0, for: world.id, provedBy: server.verifier) ?? DeviceAnswer(status: 404, json: [:])
        }
        return SimulatedApp(phone: phone, token: try server.accounts.signIn("alice", on: phone.identity))
    }

    /// The trust that the app is given with its reasons, or what stopped it.
    func attest(_ app: SimulatedApp, with make: (String, String) throws -> JSONObject) async -> String {
        var held = ""
        return await ending(in: world.log) {
            try await app.phone.attest(token: app.token, with: make)
            held = try await trust(of: app)
        } ?? held
    }

    func trust(of app: SimulatedApp, by reader: AppAdmission? = nil) async throws -> String {
        guard let trust = try await (reader ?? admission).trust(of: app.phone.identity)?.trust else { return "none" }
        return ([trust.level.rawValue] + trust.reasons.map(\.rawValue)).joined(separator: " ")
    }

    /// How a route that requires this level ends.
    func route(_ level: TrustLevel, _ app: SimulatedApp) async -> String {
        await ending {
            let request = try app.phone.proved(AppRequest("/pay"), token: app.token)
            _ = try await server.verifier.verify(request, requiring: [admission.requirement(level, in: world.id)])
        } ?? "passed"
    }

    func chain(
        _ challenge: String, _ suffix: String, _ change: (inout TestAttestations.AndroidPhone) -> Void = { _ in }
    )
        throws -> JSONObject
    {
        var phone = TestAttestations.AndroidPhone()
        change(&phone)
        return try world.platform.androidAttestation(
            challenge: challenge, suffix: suffix, app: androidApp, phone: phone)
    }

    func classic(_ challenge: String, _ suffix: String, _ change: (inout JSONValue) -> Void = { _ in }) throws
        -> JSONObject
    {
        try play.attestation(challenge: challenge, suffix: suffix, app: androidApp, at: clock.now, change: change)
    }

    func standard(_ challenge: String, _ suffix: String) throws -> JSONObject {
        try google.attestation(challenge: challenge, suffix: suffix, app: androidApp)
    }

    /// Another server on the same store, with other settings.
    func restarted(_ change: (inout AdmissionSettings) -> Void) throws -> AppAdmission {
        var settings = AdmissionSettings()
        settings.clock = clock
        settings.playIntegrity = PlayIntegritySettings(responseKeys: [play.keys])
        change(&settings)
        return try AppAdmission(
            keys: .generate(), store: store, revocations: RevocationSource { RevocationList(serials: []) },
            settings: settings)
    }
}

extension JSONObject {
    func with(tokenOf other: JSONObject) -> JSONObject {
        var both = self
        both["integrityToken"] = other["integrityToken"]
        return both
    }
}
