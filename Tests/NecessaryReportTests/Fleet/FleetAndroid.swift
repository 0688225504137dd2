import NecessaryTesting
import TestSupport

struct FleetAndroid: FleetPhone {
    static let play = "com.android.vending"

    let sdk: FleetApp
    let model: String
    var level: Int64
    /// The system for which Play made the APK, which may have been another phone's.
    var apkLevel: Int64
    var version: Int64 = 3200
    var patchMonth: Int64 = 6
    var abi = "arm64-v8a"
    var hasLargePages = false
    var codePerMille: Int64 = 1000
    var language = "en"
    var installer = play
    var bootState = "green"
    var hasCompiledJava = false
    /// What its owner has installed or set, and keeps. A reference phone has none, and short sessions.
    var habits: [(Draft) -> Draft]?

    init(app: FleetApp, model: String, level: Int64) {
        sdk = app
        self.model = model
        self.level = level
        apkLevel = level
    }

    init(app: FleetApp, by dice: inout SeededDice) {
        self.init(app: app, model: "Model \(dice.pick(1...40))", level: dice.pick(28...36))
        if dice.chance(0.1) { abi = "armeabi-v7a" }
        hasLargePages = level >= 35 && dice.chance(0.3)
        codePerMille = dice.pick(965...1035) + (hasLargePages ? 25 : 0)
        language = dice.pick(among: ["en", "de", "ur", "ja"])
        hasCompiledJava = dice.chance(0.7)
        if dice.chance(0.1) {
            installer = dice.pick(among: ["com.sec.android.easyMover", "com.miui.huanji"])
            apkLevel = dice.pick(28...level)
        } else if dice.chance(0.05) {
            installer = "com.huawei.appmarket"
        }
        if dice.chance(0.07) { bootState = "GREEN" } else if dice.chance(0.02) { bootState = "yellow" }
        habits = Self.habits(of: installer).filter { dice.chance($0.share) }.map(\.change)
    }

    private static func habits(of installer: String) -> [(share: Double, change: (Draft) -> Draft)] {
        let reader: JSONValue = ["org.reader/org.reader.Service"]
        return [
            (0.15, { $0.with(.network, ["vpn_active": true]) }),
            (0.1, { $0.with(.developerSettings, ["developer_options_enabled": true]) }),
            (0.5, { $0.with(.selinux, ["mode": "unknown", "getenforce": ""]) }),
            (0.2, { $0.with(.otherAccess, ["sms_app": app("org.texts", from: installer)]) }),
            (0.2, { $0.with(.notificationAccess, ["listeners": [app("org.watch", from: installer)]]) }),
            (0.02, { $0.with(.otherAccess, ["remote_access_apps": [app("org.remote", from: play)]]) }),
            (0.1, { $0.with(.accessibility, ["services": [app("org.vault", from: installer)]]) }),
            (
                0.02,
                {
                    $0.with(
                        .accessibility,
                        [
                            "services": [["package": "org.reader", "system": true]], "gesture_services": reader,
                            "touches_injected": 12, "clicks_without_touch": 3,
                        ])
                }
            ),
        ]
    }

    mutating func updateSystem(_ dice: inout SeededDice) {
        let isMajor = level < 36 && dice.chance(0.5)
        if isMajor { level += 1 }
        patchMonth += isMajor ? dice.pick(-2...1) : 1
    }

    mutating func updateApp() {
        version += 100
        apkLevel = level
        hasCompiledJava = false
        if installer != "com.huawei.appmarket" { installer = Self.play }
    }

    func scan(_ dice: inout SeededDice) -> Draft {
        // Play has a base APK for each range of systems, and the splits that go with it.
        let variant = [29, 32, 34].count { $0 <= apkLevel }
        var draft = sdk == .dotNET ? runtime(&dice) : Draft.android.answering(.runtime, nil)
        draft.plan = ProbePlan(inferredFrom: draft.json)
        let java: Int64 = sdk == .dotNET && hasCompiledJava ? dice.pick(500_000...3_000_000) : 0
        draft = draft.loading(bytes: 9000 * codePerMille + java).installed(by: .string(installer))
            .with(
                .appIdentity,
                [
                    "version_code": .integer(version), "apk_sha256": digest(of: version, variant),
                    "split_apks": [
                        ["name": "split_config.\(language).apk", "sha256": digest(of: version, variant, language)]
                    ],
                ]
            )
            .with(
                .device,
                [
                    "sdk_int": .integer(level), "model": .string(model), "abi": .string(abi),
                    "page_size": hasLargePages ? 16384 : 4096, "security_patch": "2026-0\(String(patchMonth))-05",
                ]
            )
            .with(.debugState, ["jdwp_thread": .bool(sdk == .profileableFlutter && level >= 31)])
            .setting(["ro.boot.verifiedbootstate": .string(bootState), "ro.debuggable": level >= 34 ? "" : "0"])
        guard let habits else { return draft }
        // The system's web view was updated while the app ran.
        if dice.chance(0.001) { draft = draft.with(.execMappings, ["deleted_exec_mappings": 1]) }
        return habits.reduce(draft) { $1($0) }
    }

    private func runtime(_ dice: inout SeededDice) -> Draft {
        let blocks: Int64 = habits == nil ? 57 : dice.pick(6...110)
        return Draft.jit(blocks: blocks).with(.execMappings, ["anon_exec_unlabeled_bytes": .integer(blocks << 16)])
    }
}
