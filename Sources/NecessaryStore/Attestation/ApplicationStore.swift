import NecessaryCore
import NecessaryReport

/// An iOS app. An App Clip attests as its full app.
public struct AppleApp: Hashable, Sendable, CustomStringConvertible {
    /// The team ID, or the App ID prefix of an app that has another. It may be given in either case, and is kept in
    /// capitals, as Apple signs it.
    public var teamID: String {
        didSet { teamID = TeamID.parse(teamID) ?? teamID }
    }
    /// The app's bundle ID, such as `com.example.bank`.
    public var bundleID: String

    /// Creates an app from its team ID, in either case, and its bundle ID.
    public init(teamID: String, bundleID: String) {
        self.teamID = TeamID.parse(teamID) ?? teamID
        self.bundleID = bundleID
    }

    /// Reads an App ID of the form `<team>.<bundle ID>`, or gives `nil` unless it has both parts.
    public init?(appID: String) {
        let parts = appID.split(separator: ".", maxSplits: 1).map(String.init)
        guard parts.count == 2 else { return nil }
        self.init(teamID: parts[0], bundleID: parts[1])
    }

    /// The App ID, which is `<team>.<bundle ID>`.
    public var description: String { "\(teamID).\(bundleID)" }
}

/// An Android package under one signing certificate.
public struct AndroidApp: Hashable, Sendable {
    /// The package's name, such as `com.example.bank`.
    public var package: String
    /// The SHA-256 of the signing certificate.
    public var signerSHA256: Bytes32

    /// Creates an app from its package and its signing certificate's digest.
    public init(package: String, signerSHA256: Bytes32) {
        self.package = package
        self.signerSHA256 = signerSHA256
    }

    /// Creates an app from its package and its signing certificate's SHA-256, as `keytool`, Gradle or the Play Console
    /// print it.
    ///
    /// - Throws: `ReleaseError` unless `fingerprint` spells 32 bytes in hexadecimal.
    public init(package: String, fingerprint: String) throws {
        self.init(package: package, signerSHA256: try Fingerprint.digest(from: fingerprint))
    }
}

/// One product of the host's, and who may call in its name.
public struct ApplicationRecord: Equatable, Sendable {
    /// The host's name for the application.
    public var id: ApplicationID
    /// The record's version: 1 when it is first stored, and one more with every change.
    public var version: Int64 = 0
    /// What an operator has set.
    public var settings: ApplicationSettings = ApplicationSettings()
    /// The SHA-256 of each API key that may call. The keys themselves are not kept.
    public var apiKeySHA256s: [Bytes32] = []
    /// The number of the latest spell of development mode. It rises each time that the mode starts, so that the
    /// sessions of an earlier spell stay ended.
    public var developmentSpell: Int64 = 0
    /// When development mode ends by itself, or `nil` if it was never started or has been turned off.
    public var developmentEndsAt: Timestamp?
    /// The changes that were made to the application, the newest first.
    public var history: [ApplicationChange] = []

    /// Creates an application with the default settings, at version 0 since it has not been stored.
    public init(id: ApplicationID) {
        self.id = id
    }
}

/// What an operator sets for an application. None of it is secret.
public struct ApplicationSettings: Equatable, Sendable {
    /// Whether the application may be called at all. It is true by default.
    public var isEnabled: Bool = true
    /// The iOS apps whose attestations are accepted.
    public var appleApps: [AppleApp] = []
    /// The Android apps whose attestations are accepted.
    public var androidApps: [AndroidApp] = []
    /// The web origins that may call, each as a browser sends it, such as `https://example.com`.
    public var origins: [String] = []
    /// Whether iOS builds that are signed for development, or use Apple's development environment, are accepted. It is
    /// false by default.
    public var allowsDevelopmentBuilds: Bool = false
    /// Whether a phone whose trust is only ``TrustLevel/degraded`` is let in. It is true by default.
    public var allowsDegradedDevices: Bool = true
    /// Whether the application is in production, which ends development mode and keeps it from being turned on. It is
    /// false by default.
    public var isProduction: Bool = false

    /// Creates the default settings, which name no app and no origin.
    public init() {}
}

/// One entry of an application's history.
public struct ApplicationChange: Equatable, Sendable {
    /// The name of what changed, such as `development_mode_enabled`.
    public var event: String
    /// More about the change. Its members depend on the event.
    public var details: JSONObject
    /// Who made the change, as the host named them.
    public var developer: String
    /// When the change was made.
    public var time: Timestamp

    /// Creates an entry from all its parts.
    public init(event: String, details: JSONObject, developer: String, time: Timestamp) {
        self.event = event
        self.details = details
        self.developer = developer
        self.time = time
    }
}

/// Keeps the applications that may call.
public protocol ApplicationStore: Sendable {
    /// The application with this ID and its whole history, or `nil` if none is held.
    func application(_ id: ApplicationID) async throws -> ApplicationRecord?

    /// The application with this ID as a request needs it, or `nil` if none is held. A store need not read its
    /// `history`, and may leave that empty.
    func applicationWithoutHistory(_ id: ApplicationID) async throws -> ApplicationRecord?

    /// Stores the record if its application's is at `version`, or if that is 0 and there is none. Returns whether it
    /// did.
    func replaceApplication(_ application: ApplicationRecord, ifAtVersion version: Int64) async throws -> Bool
}

extension ApplicationStore {
    /// Reads the whole record, history included.
    public func applicationWithoutHistory(_ id: ApplicationID) async throws -> ApplicationRecord? {
        try await application(id)
    }
}
