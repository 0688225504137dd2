import NecessaryCore
import NecessaryReport

/// An iOS app. An App Clip attests as its full app.
public struct AppleApp: Hashable, Sendable, CustomStringConvertible {
    /// The team ID, or the App ID prefix of an app that has another. It may be given in either case, and is kept in
    /// capitals, as Apple signs it.
    public var teamID: String {
        didSet { teamID = TeamID.parse(teamID) ?? teamID }
    }
    public var bundleID: String

    public init(teamID: String, bundleID: String) {
        self.teamID = TeamID.parse(teamID) ?? teamID
        self.bundleID = bundleID
    }

    /// Reads `<team>.<bundle ID>`.
    public init?(appID: String) {
        let parts = appID.split(separator: ".", maxSplits: 1).map(String.init)
        guard parts.count == 2 else { return nil }
        self.init(teamID: parts[0], bundleID: parts[1])
    }

    /// The App ID.
    public var description: String { "\(teamID).\(bundleID)" }
}

/// An Android package under one signing certificate.
public struct AndroidApp: Hashable, Sendable {
    public var package: String
    public var signerSHA256: Bytes32

    public init(package: String, signerSHA256: Bytes32) {
        self.package = package
        self.signerSHA256 = signerSHA256
    }

    /// `fingerprint` is a signing certificate's SHA-256, as `keytool`, Gradle or the Play Console print it.
    public init(package: String, fingerprint: String) throws {
        self.init(package: package, signerSHA256: try Fingerprint.digest(from: fingerprint))
    }
}

/// One product of the host's, and who may call in its name.
public struct ApplicationRecord: Equatable, Sendable {
    public var id: ApplicationID
    /// 1 when it is first stored, and one more with every change.
    public var version: Int64 = 0
    public var settings: ApplicationSettings = ApplicationSettings()
    public var apiKeySHA256s: [Bytes32] = []
    /// Rises each time that development mode starts, so that the sessions of an earlier spell stay ended.
    public var developmentSpell: Int64 = 0
    public var developmentEndsAt: Timestamp?
    /// Newest first.
    public var history: [ApplicationChange] = []

    public init(id: ApplicationID) {
        self.id = id
    }
}

/// What an operator sets for an application. None of it is secret.
public struct ApplicationSettings: Equatable, Sendable {
    public var isEnabled: Bool = true
    public var appleApps: [AppleApp] = []
    public var androidApps: [AndroidApp] = []
    /// Each as a browser sends it, such as `https://example.com`.
    public var origins: [String] = []
    /// Whether iOS builds that are signed for development, or use Apple's development environment, are accepted.
    public var allowsDevelopmentBuilds: Bool = false
    public var allowsDegradedDevices: Bool = true
    /// Ends development mode, and keeps it from being turned on.
    public var isProduction: Bool = false

    public init() {}
}

/// One entry of an application's history.
public struct ApplicationChange: Equatable, Sendable {
    /// Such as `development_mode_enabled`.
    public var event: String
    public var details: JSONObject
    public var developer: String
    public var time: Timestamp

    public init(event: String, details: JSONObject, developer: String, time: Timestamp) {
        self.event = event
        self.details = details
        self.developer = developer
        self.time = time
    }
}

/// Keeps the applications that may call.
public protocol ApplicationStore: Sendable {
    func application(_ id: ApplicationID) async throws -> ApplicationRecord?

    /// The same for a request, which needs no `history`. A store need not read that, and may leave it empty.
    func applicationWithoutHistory(_ id: ApplicationID) async throws -> ApplicationRecord?

    /// Stores the record if its application's is at `version`, or if that is 0 and there is none. Returns whether it did.
    func replaceApplication(_ application: ApplicationRecord, ifAtVersion version: Int64) async throws -> Bool
}

extension ApplicationStore {
    /// Reads the whole record.
    public func applicationWithoutHistory(_ id: ApplicationID) async throws -> ApplicationRecord? {
        try await application(id)
    }
}
