/// A phone with one of the SDKs, for tests. A copy is a phone whose keys were cloned.
///
/// Its flows, such as ``start()``, do what the SDKs do, retries included, and throw ``ErrorAnswer``. The methods that
/// end in `Call` only make one request, for you to change, send late or send twice.
public struct SimulatedPhone: Sendable {
    /// Carries a request to the backend: a function call, a framework's test client or a socket.
    public typealias Transport = @Sendable (DeviceRequest) async throws -> DeviceAnswer

    public var platform: PhonePlatform
    public var installationID: InstallationID
    public var key: SimulatedKey
    public var stepUpKey: SimulatedKey
    /// `nil` if the app registers without a step-up key.
    public var stepUpUnlock: StepUpUnlock?
    /// Whether the backend said that it holds another step-up key or none. The SDKs then approve nothing.
    public var mustReenrol: Bool = false
    public var reinstallHint: Bytes32?
    /// From the last key proof.
    public var installationToken: String?

    /// What the phone measures: an answer for each probe, of which a report holds those that were asked for.
    public var measurements: JSONObject
    public var collectorVersion: Int
    /// The personal probes that the app has switched on.
    public var enabledMeasurements: [ProbeName] = ProbeName.personal

    /// The path of the app's base URL. It is sent, and not signed.
    public var pathPrefix: String = ""
    public var paths: CallPaths = CallPaths()
    /// From a block that is reserved for documentation.
    public var address: String? = "192.0.2.1"
    public var clock: any WallClock
    public var transport: Transport
    /// Waits for so many seconds, when the backend asks for a short wait.
    public var wait: @Sendable (Int) async throws -> Void = { try await Task.sleep(for: .seconds($0)) }

    /// An honest phone on which the app has just been installed.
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

    public var identity: InstallationIdentity {
        InstallationIdentity(id: installationID, thumbprint: key.publicKey.thumbprint)
    }

    /// Sends a request, and returns the JSON of a 2xx answer.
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
