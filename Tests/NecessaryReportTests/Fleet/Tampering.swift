import NecessaryTesting

/// One way to tamper with any phone of a platform.
struct Tampering {
    let name: String
    /// The others must be caught on a first scan.
    let needsHistory: Bool
    let apply: @Sendable (Draft) -> Draft

    init(_ name: String, needsHistory: Bool = false, _ apply: @escaping @Sendable (Draft) -> Draft) {
        self.name = name
        self.needsHistory = needsHistory
        self.apply = apply
    }

    static func all(for app: FleetApp) -> [Tampering] {
        // A profileable build has the thread anyway.
        app.platform == .ios ? ios : android + (app == .profileableFlutter ? [] : [debuggerThread])
    }

    private static let debuggerThread = Self("a debugger's thread") { $0.with(.debugState, ["jdwp_thread": true]) }

    private static let android: [Self] = [
        Self("signed anew") { $0.signed(by: "66").with(.appIdentity, ["apk_sha256": digest("77")]) },
        Self("repackaged, with the signer faked") {
            $0.installed(by: nil).with(.appIdentity, ["apk_sha256": digest("77")])
        },
        Self("an added split") {
            $0.with(.appIdentity, ["split_apks": [["name": "split_x.apk", "sha256": digest("77")]]])
        },
        Self("a hook") { $0.with(.codeIntegrity, ["diff_bytes": 71]) },
        Self("Frida's threads") { $0.with(.instrumentationThreads, ["frida_threads": ["gum-js-loop"]]) },
        Self("a tool's library") { $0.with(.runtimeMaps, ["suspicious_tokens": ["lsposed"]]) },
        Self("a page of writable code") { $0.with(.execMappings, ["wx_mappings": 1, "wx_smallest_bytes": 16384]) },
        Self("far more blocks") { $0.with(.execMappings, ["wx_mappings": 200, "wx_bytes": .integer(200 << 16)]) },
        Self("a debugger") { $0.with(.debugState, ["debugger_connected": true]) },
        Self("root") { $0.with(.rootFiles, ["found_paths": ["/data/adb/ksu"]]) },
        Self("a cloner") { $0.with(.appHost, ["data_folder": "another_app"]) },
        Self("an emulator") { $0.with(.emulator, ["suspected": true]) },
        Self("a store's service that taps") {
            $0.with(
                .accessibility,
                [
                    "services": [app("org.x", from: FleetAndroid.play)], "gesture_services": ["org.x/.S"],
                    "touches_injected": 3,
                ])
        },
        Self("an older collector", needsHistory: true) { $0.with("collector_version", 8) },
        Self("a silenced probe", needsHistory: true) { $0.answering(.appHost, nil) },
        Self("an added library") { $0.loading(bytes: 25_000_000) },
    ]

    private static let ios: [Self] = [
        Self("another team") { $0.with(.codeSigning, ["team_identifier": "STRANGER01"]) },
        Self("TrollStore") { $0.with(.codeSigning, ["signing_identifier": "org.other.game"]) },
        Self("decrypted") {
            $0.answering(.codeIntegrity, CleanMeasurements.probeResults(on: .ios)["code_integrity"])
                .with(.appIdentity, ["executable_encrypted": nil, "executable_sha256": digest("77")])
        },
        Self("an added image") { $0.with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]) },
        Self("a hook") { $0.with(.codeIntegrity, ["app_diff_bytes": 16]) },
        Self("a tool's library") { $0.with(.dyldImages, ["suspicious_tokens": ["ellekit"]]) },
        Self("an inserted library") { $0.with(.environment, ["dyld_insert_libraries": "/var/jb/x.dylib"]) },
        Self("a jailbreak") { $0.with(.jailbreakFiles, ["found_paths": ["/var/jb"]]) },
        Self("a debugger") { $0.with(.debugger, ["traced": true]) },
    ]
}
