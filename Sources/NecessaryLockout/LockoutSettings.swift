/// The build that is running, and the phone that it runs on.
public struct GuardedApp: Sendable {
    let environment: BuildEnvironment
    let version: String
    let buildNumber: String
    let deviceDigest: @Sendable () -> Bytes32?

    /// Describes the running build. The version and the build number are checked only when an event is made.
    ///
    /// - Parameters:
    ///   - environment: Decides whether anything is checked.
    ///   - version: A semantic version. One of two numbers, such as `3.2`, is sent as `3.2.0`.
    ///   - buildNumber: Digits only.
    ///   - deviceDigest: The SHA-256 of `identifierForVendor.uuidString`, or `nil` while iOS withholds that.
    public init(
        environment: BuildEnvironment, version: String, buildNumber: String,
        deviceDigest: @escaping @Sendable () -> Bytes32?
    ) {
        self.environment = environment
        let hasTwoNumbers = version.utf8.filter { !$0.isASCIIDigit } == [UInt8(ascii: ".")]
        self.version = hasTwoNumbers ? version + ".0" : version
        self.buildNumber = buildNumber
        self.deviceDigest = deviceDigest
    }

    func isChecked(under settings: LockoutSettings) -> Bool {
        switch environment {
        case .debug, .simulator: false
        case .qa: settings.checksQABuilds
        case .release, .testFlight, .production: true
        }
    }

    func event(for reason: TamperReason, at time: Timestamp) throws(Refusal) -> LockoutEvent {
        try LockoutEvent(
            reason, appVersion: version, buildNumber: buildNumber, deviceDigest: deviceDigest(), time: time,
            environment: environment)
    }
}

/// The settings of a ``TamperLockout``, each with a default.
public struct LockoutSettings: Sendable {
    /// The seconds between periodic checks, 45 by default. The lockout holds it to the range from 30 to 60.
    public var intervalSeconds: Int = 45
    /// Whether builds for QA are checked too. By default they are not.
    public var checksQABuilds: Bool = false

    /// A closure that gets a trace of every step, for a log on the phone. It must be quick.
    public var observer: (@Sendable (LockoutTrace) -> Void)?
    /// The clock that dates traces and the audit event. It is the system's by default.
    public var clock: any WallClock = SystemWallClock()
    /// Waits for so many seconds, and throws if its task is cancelled. It spaces the periodic checks and the purge's
    /// attempts, so a test can replace it.
    public var wait: @Sendable (Int) async throws -> Void = { try await Task.sleep(for: .seconds($0)) }

    /// Creates the default settings.
    public init() {}

    var clampedIntervalSeconds: Int { min(max(intervalSeconds, 30), 60) }
}
