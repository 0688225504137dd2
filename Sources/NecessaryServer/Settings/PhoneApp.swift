/// One of your apps. This one description serves scans, attestation and browser-to-app sign-in.
///
/// Its parts may be pasted as your tools print them. The gate checks them when it starts.
///
/// ```swift
/// let apps: [PhoneApp] = [
///     .android(package: "com.example.wallet", signers: [fingerprint]),
///     .ios(bundleID: "com.example.wallet", teamID: "ABCDE12345"),
/// ]
/// ```
public struct PhoneApp: Sendable {
    private let add: @Sendable (inout ReleaseRecords) throws(ReleaseError) -> Void

    /// Describes an Android app.
    ///
    /// - Parameters:
    ///   - package: The application ID.
    ///   - signers: The SHA-256 fingerprints of its signing certificates. With Play App Signing, that is the app
    ///     signing key and not the upload key.
    ///   - installers: The stores that you ship through, such as `com.android.vending`. With none, any will do.
    public static func android(package: String, signers: [String], installers: [String] = []) -> PhoneApp {
        PhoneApp { records throws(ReleaseError) in
            try records.addAndroidApp(package: package, signers: signers, installers: installers)
        }
    }

    /// Describes an iOS app.
    ///
    /// - Parameters:
    ///   - bundleID: The bundle identifier.
    ///   - teamID: The ten characters of your Apple team ID.
    ///   - isOnAppStore: Whether you ship through the App Store or TestFlight, whose builds are encrypted.
    public static func ios(bundleID: String, teamID: String, isOnAppStore: Bool = true) -> PhoneApp {
        PhoneApp { records throws(ReleaseError) in
            try records.addIOSApp(bundleID: bundleID, teamID: teamID, isOnAppStore: isOnAppStore)
        }
    }

    /// The apps that release records describe, for a host that keeps them in that file alone.
    public static func all(in releases: ReleaseRecords) -> [PhoneApp] {
        releases.describedApps.flatMap { app in
            switch app.platform {
            case .android: [android(package: app.id, signers: app.signers, installers: app.installers)]
            case .ios: app.signers.map { ios(bundleID: app.id, teamID: $0, isOnAppStore: app.isOnAppStore) }
            }
        }
    }

    func adding(to records: inout ReleaseRecords) throws(ConfigurationError) {
        do {
            try add(&records)
        } catch {
            throw ConfigurationError(error.description)
        }
    }
}

/// The host's apps, checked, in the form that each module takes.
struct AppCatalogue: Sendable {
    private let apps: [PhoneApp]
    private let described: [ReleaseRecords.App]

    init(_ apps: [PhoneApp]) throws(ConfigurationError) {
        var records = ReleaseRecords()
        for app in apps { try app.adding(to: &records) }
        self.apps = apps
        described = records.describedApps
    }

    var platforms: Set<PhonePlatform> { Set(described.map(\.platform)) }

    var appleApps: [AppleApp] {
        described.filter { $0.platform == .ios }.flatMap { app in
            app.signers.map { AppleApp(teamID: $0, bundleID: app.id) }
        }
    }

    var androidApps: [AndroidApp] {
        described.filter { $0.platform == .android }.flatMap { app in
            app.signers.compactMap(Bytes32.init(hex:)).map { AndroidApp(package: app.id, signerSHA256: $0) }
        }
    }

    func requireAnApp(for module: String) throws(ConfigurationError) {
        guard !apps.isEmpty else { throw ConfigurationError("\(module) needs an app: add one to apps") }
    }

    /// The records with every app in them. They may name no other signer, or scans would trust what the rest refuse.
    func joined(with releases: ReleaseRecords) throws(ConfigurationError) -> ReleaseRecords {
        for recorded in releases.describedApps {
            let own = described.first { $0.platform == recorded.platform && $0.id.hasSameBytes(as: recorded.id) }
            let signers = own?.signers ?? []
            guard let stranger = recorded.signers.first(where: { !signers.contains($0) }) else { continue }
            throw ConfigurationError(
                "the release records have \(recorded.id.quoted) on \(recorded.platform) signed by \(stranger): "
                    + "add that to apps, or take it out of the records")
        }
        var joined = releases
        for app in apps { try app.adding(to: &joined) }
        return joined
    }
}
