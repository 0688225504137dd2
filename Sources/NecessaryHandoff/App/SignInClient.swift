/// The app's half of a sign-in. It opens no browser and makes no call, and printing it shows no secret.
///
/// Keep one, in memory only. An attempt ends with its first callback, whether or not that holds.
///
/// ```swift
/// var client = try SignInClient(origin: "https://example.com", platform: .ios, appVersion: version)
/// let url = try client.begin(configuration: body)  // The body is from `client.configurationURL`.
/// // Open `url` in the system's browser, and wait for the URL that comes back.
/// let exchange = try client.complete(callback: opened)
/// ```
public struct SignInClient: Sendable {
    private struct Attempt {
        let verifier: String
        let state: String
        let exchangePath: String
    }

    private let origin: String
    private let platform: PhonePlatform
    private let appVersion: ClientVersion
    private let names: HandoffNames
    private var attempt: Redacted<Attempt>?

    /// Makes a client with no sign-in under way.
    ///
    /// - Parameters:
    ///   - origin: The origin that the app was built for, such as `https://example.com`.
    ///   - platform: The platform that the app runs on.
    ///   - appVersion: The app's own version.
    ///   - names: The configuration's path, the callback's path and the headers. The server gives the rest.
    /// - Throws: A `ConfigurationError` for an origin or a name that cannot be used.
    public init(
        origin: String, platform: PhonePlatform, appVersion: ClientVersion, names: HandoffNames = HandoffNames()
    ) throws(ConfigurationError) {
        guard origin.isRootOrigin else { throw ConfigurationError(HandoffPrecondition.origin.description) }
        try names.validate()
        self.origin = origin
        self.platform = platform
        self.appVersion = appVersion
        self.names = names
    }

    /// The URL from which the app gets the configuration for ``begin(configuration:random:)``.
    public var configurationURL: String { origin + names.configurationPath }
    /// Whether an attempt has begun, and waits for its callback.
    public var isPending: Bool { attempt != nil }

    /// Checks the body from ``configurationURL``, and starts an attempt in place of any other.
    ///
    /// - Returns: The URL to open in the system's browser, which must not be logged.
    /// - Throws: ``SignInFailure``.
    public mutating func begin(configuration: [UInt8], random: some RandomSource = SecureRandomSource()) throws
        -> String
    {
        attempt = nil
        let paths = try OfferedPaths(
            configuration: configuration, origin: origin, platform: platform, version: appVersion)
        let verifier = try random.bytes32().base64URL
        let state = try random.bytes32().base64URL
        let request = AuthorizationRequest(
            platform: platform, appVersion: appVersion, challenge: try Bytes32(sha256Of: verifier), state: state)
        attempt = Redacted(Attempt(verifier: verifier, state: state, exchangePath: paths.exchange))
        return "\(origin)\(paths.authorization)?\(request.query)"
    }

    /// Ends the pending attempt, as when the person closes the browser.
    public mutating func cancel() {
        attempt = nil
    }

    /// Checks the URL that opened the app, as it was received.
    ///
    /// - Returns: The exchange, to be sent to the origin once.
    /// - Throws: ``SignInFailure``.
    public mutating func complete(callback: String) throws -> DeviceRequest {
        guard let attempt = attempt.take()?.value else { throw SignInFailure.nothingPending }
        let result = try CallbackResult(url: callback, origin: origin, path: names.callbackPath)
        guard try Bytes32(sha256Of: result.state).equalsInConstantTime(Bytes32(sha256Of: attempt.state)) else {
            throw SignInFailure.stateMismatch
        }
        guard let code = result.code else { throw SignInFailure.declined }
        let body: JSONObject = ["code": .string(code.base64URL), "codeVerifier": .string(attempt.verifier)]
        return DeviceRequest(
            method: "POST", target: attempt.exchangePath,
            headers: [
                ("Content-Type", "application/json"), (names.clientHeader, platform.rawValue),
                (names.appVersionHeader, appVersion.description),
            ], body: body.serialized(), clientAddress: nil)
    }
}
