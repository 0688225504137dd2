import NecessaryAttestation

/// The call that attests an installation, and a route that needs it.
struct AttestationRoutes {
    private static let application: ApplicationID = "sample"

    let admission: AppAdmission

    init(_ options: Options, keys: Keyring, store: any AdmissionStore, observer: CheckObserver?) async throws {
        // The sample has no HTTP client. A real backend passes its own to `RevocationSource.google`.
        guard options.revocations != nil || options.androidApps.isEmpty else {
            throw StartError("--android-app needs a file in --revocations")
        }
        let revoked = try options.revocations?.read(as: RevocationList.init(json:)) ?? RevocationList(serials: [])

        var settings = AdmissionSettings()
        settings.observer = observer
        admission = try AppAdmission(
            keys: keys, store: store, revocations: RevocationSource { revoked }, settings: settings)
        try await admission.configure(Self.application, by: "sample-backend") { settings in
            settings.allowsDevelopmentBuilds = true
            (settings.appleApps, settings.androidApps) = try options.apps()
        }
    }

    /// `nil` for any other route.
    func answer(_ request: DeviceRequest, at path: String, verifier: DeviceVerifier) async throws -> DeviceAnswer? {
        guard path == "/v1/demo/attested" else {
            return await admission.answer(request, for: Self.application, provedBy: verifier)
        }
        _ = try await verifier.verify(request, requiring: [admission.requirement(.hardware, in: Self.application)])
        return DeviceAnswer(json: ["done": .string(path)])
    }
}
