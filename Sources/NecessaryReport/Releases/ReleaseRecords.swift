import NecessaryCore

/// What your apps look like when nobody has changed them.
///
/// Start with who signs each app, and add every release from runs on your own phones with ``record(_:)``. A phone whose
/// app is not here at all gets a strong finding.
///
/// ```swift
/// var records = ReleaseRecords()
/// try records.addAndroidApp(package: "com.example.app", signers: [fingerprint])
/// try records.addIOSApp(bundleID: "com.example.app", teamID: "ABCDE12345", isOnAppStore: true)
/// try records.record(judged)  // a report from one of your own phones
/// let file = records.fileContents
/// ```
public struct ReleaseRecords: Equatable, Sendable {
    var apps: [AppRecord] = []
    var stores: Set<String> = []
    var expectedWords: Set<String> = []

    /// Creates records that name no app.
    public init() {}

    /// Whether the records name no app.
    public var isEmpty: Bool { apps.isEmpty }

    /// Adds an Android app, or more signers and installers to one that is here.
    ///
    /// - Parameters:
    ///   - package: The application ID.
    ///   - signers: SHA-256 fingerprints of its signing certificates, as `keytool`, Gradle or the Play Console print
    ///     them. With Play App Signing that is the app signing key, not the upload key.
    ///   - installers: The stores that you ship through, such as `com.android.vending`. With none, any will do.
    public mutating func addAndroidApp(
        package: String, signers: [String], installers: [String] = []
    ) throws(ReleaseError) {
        guard TextFormat.packageName.matches(package) else {
            throw ReleaseError("\(package.quoted) is no package name")
        }
        guard !signers.isEmpty else { throw ReleaseError("\(package) needs a signer") }
        let fingerprints = try signers.map(Fingerprint.digest(from:)).map(\.hex)
        update(package, on: .android) { app in
            app.signers.formUnion(fingerprints)
            app.installers.formUnion(installers)
        }
    }

    /// Adds an iOS app, or another team to one that is here.
    ///
    /// - Parameters:
    ///   - bundleID: The bundle identifier.
    ///   - teamID: The ten characters of your Apple team ID.
    ///   - isOnAppStore: Whether you ship through the App Store or TestFlight. Such builds are encrypted, and get
    ///     through without a full comparison of their code only if you say so here.
    public mutating func addIOSApp(bundleID: String, teamID: String, isOnAppStore: Bool) throws(ReleaseError) {
        let isPlain = bundleID.utf8.allSatisfy { (0x21...0x7E).contains($0) }
        guard !bundleID.isEmpty, isPlain else { throw ReleaseError("\(bundleID.quoted) is no bundle ID") }
        guard let team = TeamID.parse(teamID) else {
            throw ReleaseError("\(teamID.quoted) is no team ID, which is ten letters and digits")
        }
        update(bundleID, on: .ios) { app in
            app.signers.insert(team)
            app.isOnAppStore = app.isOnAppStore || isOnAppStore
        }
    }

    func app(_ id: String, on platform: PhonePlatform) -> AppRecord? {
        index(of: id, on: platform).map { apps[$0] }
    }

    mutating func update(_ id: String, on platform: PhonePlatform, _ change: (inout AppRecord) -> Void) {
        let index = index(of: id, on: platform) ?? apps.count
        if index == apps.count { apps.append(AppRecord(platform: platform, id: id)) }
        change(&apps[index])
    }

    private func index(of id: String, on platform: PhonePlatform) -> Int? {
        apps.firstIndex { $0.platform == platform && $0.id.hasSameBytes(as: id) }
    }
}

/// Why something cannot go into the release records. It is safe to print.
public struct ReleaseError: Error, Equatable, CustomStringConvertible {
    /// What is wrong, for a person to read.
    public let description: String

    init(_ description: String) {
        self.description = description.printable(limit: 600)
    }
}

/// Release records that can be replaced while a server runs.
///
/// ```swift
/// let live = LiveReleases(releases)
/// // At a release:
/// try live.replace(with: ReleaseRecords(fileContents: bytes))
/// ```
public final class LiveReleases: Sendable {
    private let current: Locked<ReleaseRecords>

    /// Starts with these records.
    public init(_ records: ReleaseRecords) {
        current = Locked(records)
    }

    /// The records that are in force.
    public var records: ReleaseRecords { current.withLock { $0 } }

    /// Replaces the records, from the next report on.
    ///
    /// - Throws: ``ReleaseError`` if the records are empty, since they would hold every phone.
    public func replace(with records: ReleaseRecords) throws(ReleaseError) {
        guard !records.isEmpty else { throw ReleaseError("the release records name no app") }
        current.withLock { $0 = records }
    }
}
