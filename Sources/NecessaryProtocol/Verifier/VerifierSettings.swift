/// The settings of a ``DeviceVerifier``. The defaults are fit for production.
///
/// ```swift
/// var settings = VerifierSettings()
/// settings.pathPrefix = "/api"
/// settings.pin.digits = 4
/// let verifier = try DeviceVerifier(
///     keys: keyring, store: store, accounts: accounts, scans: policy, settings: settings)
/// ```
public struct VerifierSettings: Sendable {
    /// The part of the app's base URL that still reaches this server, such as `/api`. The SDKs sign paths without it.
    /// Leave it empty if there is none, or if a proxy strips it.
    public var pathPrefix: String = ""
    /// The paths of the three calls that an app can change.
    public var paths: CallPaths = CallPaths()
    /// The app PIN's rules, and how it is hashed.
    public var pin: PINSettings = PINSettings()
    /// The rate limits, which are all enforced by default.
    public var rateLimits: RateLimits = RateLimits()

    /// The oldest measuring code to accept on each platform. The contract's own lowest, 8 on Android and 5 on iOS,
    /// always applies.
    public var lowestCollectorVersions: [PhonePlatform: Int] = [:]

    /// How long a nonce is kept. The default is also the least: 600 seconds, which outlasts every proof that the clock
    /// check admits.
    public var nonceRetentionSeconds: Int = 600
    /// How long a report's hash and measurements are kept: 30 days by default, and at least 600 seconds.
    public var reportRetentionSeconds: Int = 30 * 86_400
    /// How long a report is kept if no account uses its installation when it scans: a day by default, and at least 600
    /// seconds. It applies only if it is shorter than ``reportRetentionSeconds``.
    public var unlinkedReportRetentionSeconds: Int = 86_400
    /// How long an installation that never proved its key is kept: a day by default, and at least 600 seconds.
    public var unprovedRetentionSeconds: Int = 86_400
    /// How long an installation that no account has used is kept after it last proved its key: 90 days by default, and
    /// at least 600 seconds.
    public var idleRetentionSeconds: Int = 90 * 86_400

    /// What is told of every check, for logs and metrics. There is none by default.
    public var observer: CheckObserver?
    /// What is given the events that must not be lost, such as the history that risk rules read. There is none by
    /// default.
    public var recorder: CheckRecorder?
    /// The clock that every check reads. It is the system's by default.
    public var clock: any WallClock = SystemWallClock()
    /// The source of IDs, nonces and challenges. It is OpenSSL's by default.
    public var random: any RandomSource = SecureRandomSource()

    /// Whether a proved request may link its account to its installation. It is false where every sign-in makes the
    /// link itself, since a session without one is then older than an erasure.
    package var linksAtFirstRequest: Bool = true

    /// Creates the default settings.
    public init() {}

    package func validate() throws(ConfigurationError) {
        guard pathPrefix.isEmpty || (pathPrefix.isPlainPath && pathPrefix.utf8.last != UInt8(ascii: "/")) else {
            throw ConfigurationError("pathPrefix must begin with a slash, end without one, and hold no query")
        }
        let retentions = [
            ("nonceRetentionSeconds", nonceRetentionSeconds), ("reportRetentionSeconds", reportRetentionSeconds),
            ("unlinkedReportRetentionSeconds", unlinkedReportRetentionSeconds),
            ("unprovedRetentionSeconds", unprovedRetentionSeconds), ("idleRetentionSeconds", idleRetentionSeconds),
        ]
        for (name, seconds) in retentions {
            try requireSetting(name, seconds, in: 600...Self.longestSpan)
        }
        try paths.validate()
        try pin.validate()
        try rateLimits.validate()
    }

    /// A century: longer than anything meant, and far from any overflow.
    package static let longestSpan: Int = 100 * 365 * 86_400
}

package func requireSetting(_ name: String, _ value: Int, in range: ClosedRange<Int>) throws(ConfigurationError) {
    guard range.contains(value) else {
        throw ConfigurationError("\(name) is \(value), but must be from \(range.lowerBound) to \(range.upperBound)")
    }
}

extension String {
    /// Whether this begins with a slash and is visible ASCII with no query or fragment.
    var isPlainPath: Bool {
        utf8.first == UInt8(ascii: "/") && utf8.allSatisfy { (0x21...0x7E).contains($0) && !"?#".utf8.contains($0) }
    }
}
