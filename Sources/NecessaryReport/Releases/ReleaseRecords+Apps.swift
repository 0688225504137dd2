import NecessaryCore

extension ReleaseRecords {
    /// An app as the records describe it, without its builds.
    package struct App: Equatable, Sendable {
        package let platform: PhonePlatform
        package let id: String
        /// Certificate fingerprints in hex, or team IDs, in order.
        package let signers: [String]
        package let installers: [String]
        package let isOnAppStore: Bool
    }

    /// The findings that come only from comparing a phone with a recorded build.
    static let needingBuilds: Set<ScanFinding.Code> = [
        .unknownBuild, .newerBuild, .storeVariant, .unexpectedVariant, .executableSizeChanged, .splitChanged,
        .unknownSplit,
        .runtimeChanged, .moreNativeCode, .excessExecutableMemory, .oddExecutableMemory, .unvettedExecutableMemory,
    ]

    package var describedApps: [App] {
        apps.map {
            App(
                platform: $0.platform, id: $0.id, signers: $0.signers.sorted(), installers: $0.installers.sorted(),
                isOnAppStore: $0.isOnAppStore)
        }
    }

    /// What must be added before any phone could show this finding, or `nil` if one can.
    package func lack(for code: ScanFinding.Code) -> String? {
        let apps = apps.filter { app in code.probes.contains { $0.exists(on: app.platform) } }
        if apps.isEmpty { return "an app on the platform that can show it" }
        let needsBuilds = Self.needingBuilds.contains(code) || code == .extraCode
        if needsBuilds, apps.allSatisfy(\.builds.isEmpty) { return "a recorded release" }
        if code == .otherInstaller, apps.allSatisfy(\.installers.isEmpty) { return "an Android app's installers" }
        if code == .unencryptedStoreApp, !apps.contains(where: \.isOnAppStore) { return "an app on the App Store" }
        return nil
    }
}
