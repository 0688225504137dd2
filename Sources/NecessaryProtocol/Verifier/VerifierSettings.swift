/// What a host may change. The defaults are fit for production.
public struct VerifierSettings: Sendable {
    /// The part of the app's base URL that still reaches this server, such as `/api`. The SDKs sign paths without it.
    /// Leave it empty if there is none, or if a proxy strips it.
    public var pathPrefix: String = ""
    public var paths: CallPaths = CallPaths()
    public var pin: PINSettings = PINSettings()
    public var rateLimits: RateLimits = RateLimits()

    /// Refuses older measuring code than this. The contract's own lowest, 8 on Android and 5 on iOS, always applies.
    public var lowestCollectorVersions: [PhonePlatform: Int] = [:]

    /// At least 600, which outlasts every proof that the clock check admits.
    public var nonceRetentionSeconds: Int = 600
    /// How long a report's hash and measurements are kept. At least 600.
    public var reportRetentionSeconds: Int = 30 * 86_400
    /// The same for an installation that no account uses when it scans, if this is shorter. At least 600.
    public var unlinkedReportRetentionSeconds: Int = 86_400
    /// How long an installation that never proved its key is kept. At least 600.
    public var unprovedRetentionSeconds: Int = 86_400
    /// How long an installation that no account has used is kept after it last proved its key. At least 600.
    public var idleRetentionSeconds: Int = 90 * 86_400

    public var observer: CheckObserver?
    /// For what must not be lost, such as the history that risk rules read.
    public var recorder: CheckRecorder?
    public var clock: any WallClock = SystemWallClock()
    public var random: any RandomSource = SecureRandomSource()

    /// False where every sign-in makes the link itself. A session without one is then older than an erasure.
    package var linksAtFirstRequest: Bool = true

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
