import NecessaryTesting

/// An app on one errand to a new server. It makes the honest calls that its request needs before it.
struct Applicant {
    private static let target: String = "/payouts?amount=2500"

    let errand: Errand
    let host: AdmissionHost
    private let platforms: TestAttestations
    /// Only an installation's errand has one.
    private(set) var phone: SimulatedPhone?
    private(set) var evidence: Evidence?
    private var session: SessionTrust?
    private var headers: [(String, String)] = []

    init(_ errand: Errand, platforms: TestAttestations) async throws {
        self.errand = errand
        self.platforms = platforms
        host = try await AdmissionHost(trusting: platforms)
        if case .installation = errand.route { phone = try await host.server.startedPhone(errand.platform) }
        let application = errand.credential == .simulator ? AdmissionHost.inDevelopment : AdmissionHost.live
        headers = [("X-App-Id", application.description)]
        try await gatherCredential()
    }

    /// The whole request as text, or for an installation the body alone, since its proof is made afterwards.
    var honest: [UInt8] {
        let members = evidence.map { JSONValue.object($0.members) }
        let body: JSONValue =
            switch errand.route {
            case .challenge, .keyRegistration, .payload: members ?? [:]
            case .admit, .installation: members.map { ["attestation": $0] } ?? [:]
            }
        guard phone == nil else { return body.serialized() }
        return DeviceRequest(
            method: "POST", target: Self.target, headers: headers, body: body.serialized(), clientAddress: nil
        ).text
    }

    /// For an installation, each has a fresh request proof.
    func request(from message: [UInt8]) throws -> DeviceRequest {
        guard let phone else { return DeviceRequest(text: message, clientAddress: "192.0.2.1") }
        let request = AppRequest(AppAdmission.installationPath, body: message)
        return try phone.proved(request, token: needed(phone.installationToken))
    }

    /// Returns the body of the answer, or `nil` for a refusal.
    func send(_ message: [UInt8]) async throws -> JSONObject? {
        try await host.answer(request(from: message), on: errand.route, in: session)
    }

    private mutating func gatherCredential() async throws {
        switch errand.credential {
        case .nothing: break
        case .session: session = try await signIn()
        case .apiKey:
            headers.append(("X-Api-Key", try await host.admission.createAPIKey(for: AdmissionHost.live, by: "fuzzer")))
        case .origin: headers.append(("Origin", AdmissionHost.origin))
        case .newKey:
            evidence = try await Evidence(registration: newKey().registration(challenge: challenge(), suffix: suffix))
        case .assertion:
            var key = try await registeredKey()
            evidence = try await Evidence(assertion: key.proof(challenge: challenge(), suffix: suffix))
        case .simulator: evidence = Evidence(unavailable: "simulator", on: .ios)
        case .chain: evidence = try await Evidence(android: androidAttestation())
        case .cannotAttest: evidence = Evidence(unavailable: "unsupported", on: .android)
        case .loneLeaf: evidence = try await Evidence(android: androidAttestation(), length: 1)
        case .classicToken:
            evidence = try await Evidence(
                classicToken: host.play.attestation(
                    challenge: challenge(), suffix: suffix, app: CleanMeasurements.androidApp, at: platforms.time))
        case .standardToken:
            evidence = try await Evidence(standardTokenFor: challenge(), suffix: suffix, at: platforms.time)
        }
    }

    /// What follows the challenge in this errand's binding.
    private var suffix: String {
        get throws {
            switch errand.route {
            case .keyRegistration: "\(AdmissionHost.live).register"
            case .payload: "\(AdmissionHost.live).payload.\(try Bytes32(sha256Of: Self.target).hex)"
            case .installation: "\(try needed(phone).identity.thumbprint).installation"
            case .challenge, .admit: "\(AdmissionHost.live).sign-in"
            }
        }
    }

    private func challenge() async throws -> String {
        guard phone != nil else { return try await applicationChallenge() }
        return try needed(await send(Array("{}".utf8))?["challenge"]?.string)
    }

    private func applicationChallenge() async throws -> String {
        try await host.admission.challenge(for: AdmissionHost.live, from: nil).text
    }

    private func newKey() throws -> TestAppAttestKey {
        try TestAppAttestKey(platforms, app: CleanMeasurements.appleApp)
    }

    private func registeredKey() async throws -> TestAppAttestKey {
        let key = try newKey()
        let body = try await key.registration(
            challenge: applicationChallenge(), suffix: "\(AdmissionHost.live).register")
        try await host.admission.registerKey(body, for: AdmissionHost.live, from: nil)
        return key
    }

    private func androidAttestation() async throws -> JSONObject {
        try await platforms.androidAttestation(
            challenge: challenge(), suffix: suffix, app: CleanMeasurements.androidApp)
    }

    private func signIn() async throws -> SessionTrust? {
        var request = AdmissionRequest(application: AdmissionHost.live, clientAddress: nil)
        request.attestation = .object(try await androidAttestation())
        return try await host.admission.admit(.signIn, request).trust
    }
}
