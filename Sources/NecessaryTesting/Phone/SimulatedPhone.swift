/// A phone with one of the SDKs, for tests. A copy is a phone whose keys were cloned.
///
/// Its flows, such as ``start()``, do what the SDKs do, retries included, and throw ``ErrorAnswer``. The methods that
/// end in `Call` only make one request, for you to change, send late or send twice.
///
/// ```swift
/// var phone = try SimulatedPhone(.android) { request in
///     await gate.answer(request) ?? DeviceAnswer(status: 404, json: [:])
/// }
/// try await phone.start()
/// phone.measurements["root_files"]?["found_paths"] = ["/system/xbin/su"]
/// let answer = try await phone.scan()
/// ```
public struct SimulatedPhone: Sendable {
    /// A closure that carries a request to the backend, by a function call, a framework's test client or a socket.
    public typealias Transport = @Sendable (DeviceRequest) async throws -> DeviceAnswer

    /// The platform whose SDK the phone acts as.
    public var platform: PhonePlatform
    /// The installation's ID. Registering replaces it with the one that the backend holds for the key.
    public var installationID: InstallationID
    /// The installation's key, which signs key challenges, request proofs and reports.
    public var key: SimulatedKey
    /// The key that signs step-up proofs.
    public var stepUpKey: SimulatedKey
    /// How the step-up key is unlocked. `nil` if the app registers without a step-up key.
    public var stepUpUnlock: StepUpUnlock?
    /// Whether the backend said that it holds another step-up key or none. The SDKs then approve nothing.
    public var mustReenrol: Bool = false
    /// The digest by which the backend can recognise the phone after a reinstall, or `nil` to send none. Give a new
    /// phone an old one's to stand for a reinstall.
    public var reinstallHint: Bytes32?
    /// The token of the installation session from the last key proof, or `nil` before the first.
    public var installationToken: String?

    /// What the phone measures: an answer for each probe, of which a report holds those that were asked for.
    public var measurements: JSONObject
    /// The version of the measuring code, as the phone's reports give it.
    public var collectorVersion: Int
    /// The personal probes that the app has switched on.
    public var enabledMeasurements: [ProbeName] = ProbeName.personal

    /// The path of the app's base URL. It is sent, and not signed.
    public var pathPrefix: String = ""
    /// The paths to which the phone sends the SDK's calls.
    public var paths: CallPaths = CallPaths()
    /// The network address that the phone's requests come from. The default is from a block that is reserved for
    /// documentation.
    public var address: String? = "192.0.2.1"
    /// The clock that dates the phone's proofs and reports.
    public var clock: any WallClock
    /// The closure that carries the phone's requests to the backend.
    public var transport: Transport
    /// The closure that waits for so many seconds, when the backend asks for a short wait. By default it sleeps.
    public var wait: @Sendable (Int) async throws -> Void = { try await Task.sleep(for: .seconds($0)) }

    /// Makes an honest phone on which the app has just been installed. With `nil` for `stepUp`, it registers no step-up
    /// key.
    public init(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric),
        clock: any WallClock = SystemWallClock(), transport: @escaping Transport
    ) throws {
        self.platform = platform
        installationID = try InstallationID(random: SecureRandomSource())
        key = try SimulatedKey()
        stepUpKey = try SimulatedKey()
        stepUpUnlock = stepUp
        reinstallHint = try SecureRandomSource().bytes32()
        measurements = CleanMeasurements.probeResults(on: platform)
        collectorVersion = CleanMeasurements.collectorVersion(on: platform)
        self.clock = clock
        self.transport = transport
    }

    /// The installation's ID together with its key's thumbprint.
    public var identity: InstallationIdentity {
        InstallationIdentity(id: installationID, thumbprint: key.publicKey.thumbprint)
    }

    /// Sends a request, and returns the JSON of a 2xx answer.
    ///
    /// - Throws: ``ErrorAnswer`` for any other answer.
    @discardableResult
    public func send(_ request: DeviceRequest) async throws -> JSONObject {
        let answer = try await transport(request)
        let body = answer.body.isEmpty ? [:] : try? JSONObject(parsing: answer.body)
        guard (200..<300).contains(answer.status), let body else {
            throw ErrorAnswer(status: answer.status, body: body)
        }
        return body
    }
}
