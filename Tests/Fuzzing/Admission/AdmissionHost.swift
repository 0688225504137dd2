import NecessaryTesting

/// A new server with two applications, of which one is in development mode.
struct AdmissionHost {
    // These two IDs are one bit apart, so that a flip turns one into the other.
    static let live: ApplicationID = ApplicationID("app-0")
    static let inDevelopment: ApplicationID = ApplicationID("app-1")
    static let origin: String = "https://example.org"

    let server: TestServer
    let admission: AppAdmission
    let play: TestPlayIntegrity
    private let answers: AnswerCheck

    init(trusting platforms: TestAttestations) async throws {
        let answers = AnswerCheck()
        self.answers = answers
        server = try TestServer { $0.observer = answers.observer }

        var settings = AdmissionSettings()
        settings.roots = platforms.roots
        settings.clock = server.clock
        settings.observer = answers.observer
        play = try TestPlayIntegrity()
        settings.playIntegrity = PlayIntegritySettings(
            google: GoogleServices(accessToken: { "fuzzer" }, http: Self.google), responseKeys: [play.keys])
        admission = try AppAdmission(
            keys: .generate(), store: InMemoryStore(), revocations: RevocationSource { RevocationList(serials: []) },
            settings: settings)
        for application in [Self.live, Self.inDevelopment] {
            try await admission.configure(application, by: "fuzzer") {
                $0.appleApps = [CleanMeasurements.appleApp]
                $0.androidApps = [CleanMeasurements.androidApp]
                $0.origins = [Self.origin]
            }
        }
        try await admission.startDevelopmentMode(of: Self.inDevelopment, hours: 1, by: "fuzzer")
    }

    @Sendable private static func google(_ request: ServiceRequest) throws -> DeviceAnswer {
        let token = try needed(JSONObject(parsing: request.body)["integrityToken"]?.string)
        guard let verdict = try? JSONObject(parsing: Base64.decode(token) ?? []) else {
            return DeviceAnswer(status: 400, json: ["error": ["status": "INVALID_ARGUMENT"]])
        }
        return DeviceAnswer(json: ["tokenPayloadExternal": .object(verdict)])
    }

    /// Returns the body of the answer, or `nil` for a refusal. A payload is the request's target.
    func answer(_ request: DeviceRequest, on route: Errand.Route, in session: SessionTrust?) async throws -> JSONObject?
    {
        func serve(_ route: AdmissionRoute) async throws -> DeviceAnswer {
            do {
                return DeviceAnswer(json: try await route.answer(request, in: session, by: admission).json)
            } catch let refusal as Refusal {
                // A host may send either form.
                _ = try JSONObject(parsing: refusal.admissionAnswer.body)
                return refusal.answer
            }
        }
        let answer =
            switch route {
            case .challenge: try await serve(.challenge)
            case .keyRegistration: try await serve(.keyRegistration)
            case .payload: try await serve(.assertion(over: Array(request.target.utf8)))
            case .admit(let action): try await serve(.admit(action))
            case .installation: try needed(await admission.answer(request, for: Self.live, provedBy: server.verifier))
            }
        try answers.check(answer)
        return answer.status == 200 ? try JSONObject(parsing: answer.body) : nil
    }
}
