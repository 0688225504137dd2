import NecessaryTesting
import TestSupport

/// An application with one app on each platform.
struct AdmissionWorld: Sendable {
    let id: ApplicationID = "app_one"
    let clock: ManualClock
    let log = EventLog()
    let platform: TestAttestations
    let admission: AppAdmission

    init(
        store: any AdmissionStore = InMemoryStore(), clock: ManualClock = ManualClock(),
        revocations: (ManualClock) -> RevocationSource = { _ in RevocationSource { RevocationList(serials: []) } },
        change: (inout AdmissionSettings) -> Void = { _ in }
    ) async throws {
        self.clock = clock
        platform = try TestAttestations()
        var settings = AdmissionSettings()
        settings.roots = platform.roots
        settings.clock = clock
        settings.observer = log.observer
        change(&settings)
        admission = try AppAdmission(
            keys: .generate(), store: store, revocations: revocations(clock), settings: settings)
        try await configure {
            $0.appleApps = [appleApp]
            $0.androidApps = [androidApp]
            $0.origins = ["https://example.org"]
        }
    }

    func configure(_ change: (inout ApplicationSettings) -> Void) async throws {
        try await admission.configure(id, by: "developer-1", change)
    }

    func challenge() async throws -> String { try await admission.challenge(for: id, from: nil).text }

    func registeredKey(in environment: AppleEnvironment = .production) async throws -> TestAppAttestKey {
        let key = try TestAppAttestKey(platform, app: appleApp, environment: environment)
        try await admission.registerKey(
            key.registration(challenge: challenge(), suffix: "app_one.register"), for: id, from: nil)
        return key
    }

    func ios(_ key: inout TestAppAttestKey) async throws -> JSONObject {
        try await key.proof(challenge: challenge(), suffix: "app_one.sign-in")
    }

    func android(isLocked: Bool = true, suffix: String = "app_one.sign-in") async throws -> JSONObject {
        var phone = TestAttestations.AndroidPhone()
        phone.isLocked = isLocked
        return try await platform.androidAttestation(
            challenge: challenge(), suffix: suffix, app: androidApp, phone: phone)
    }

    @discardableResult
    func admit(
        _ action: AdmissionAction, _ attestation: JSONObject? = nil, change: (inout AdmissionRequest) -> Void = { _ in }
    ) async throws -> Admitted {
        var request = AdmissionRequest(application: id, clientAddress: "192.0.2.1")
        request.attestation = attestation.map(JSONValue.object)
        change(&request)
        return try await admission.admit(action, request)
    }

    /// The trust or the credential that let it in, or the ID of the rule that did not.
    func outcome(
        _ action: AdmissionAction, _ attestation: JSONObject? = nil, change: (inout AdmissionRequest) -> Void = { _ in }
    ) async -> String {
        var admitted: Admitted?
        return await ending { admitted = try await admit(action, attestation, change: change) } ?? admitted?.trust?
            .level.rawValue ?? admitted?.credential.name ?? ""
    }
}

extension TestAppAttestKey {
    /// Says from now on how the app was signed, as a system of version 27 does.
    mutating func sign(inCategory category: UInt8) {
        trailer = CBOR.named(["apple_validation_category_01": .bytes([category, 0, 0, 0])]).encoded
    }
}
