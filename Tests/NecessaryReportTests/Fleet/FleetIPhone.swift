import NecessaryTesting
import TestSupport

struct FleetIPhone: FleetPhone {
    let sdk: FleetApp
    let model: String
    var major: Int64
    var minor: Int64 = 0
    var version: Int64 = 3200
    /// `nil` for a reference phone, which has the app from TestFlight.
    var download: Int64?
    var words: JSONValue = []

    init(app: FleetApp, model: String, major: Int64) {
        sdk = app
        self.model = model
        self.major = major
    }

    init(app: FleetApp, by dice: inout SeededDice) {
        self.init(
            app: app, model: "iPhone\(dice.pick(12...18)),\(dice.pick(1...5))",
            major: dice.pick(among: [16, 17, 18, 26]))
        download = dice.pick(0...1000)
        if dice.chance(0.2) { words = dice.pick(among: [["flex"], ["shadow"], ["flex", "shadow"]]) }
    }

    mutating func updateSystem(_ dice: inout SeededDice) {
        let isMajor = dice.chance(0.5)
        major += isMajor ? 1 : 0
        minor = isMajor ? 0 : minor + 1
    }

    mutating func updateApp() { version += 100 }

    func scan(_ dice: inout SeededDice) -> Draft {
        let executable = 5_000_000 + (download ?? 500) * 200
        let draft = Draft.storeBuild.with("collector_version", sdk == .swift ? 8 : 9)
            .with(
                .appIdentity,
                [
                    "version_code": .string(String(version)),
                    "executable_sha256": digest(of: version, model, download ?? -1),
                    "executable_bytes": .integer(executable + 1_000_000),
                    "executable_encrypted": sdk == .swift ? nil : true,
                ]
            )
            .with(
                .codeIntegrity,
                ["app_skipped_bytes": .integer(executable), "app_expected_bytes": .integer(executable + 3_000_000)]
            )
            .with(.device, ["model_identifier": .string(model), "os_version": "\(String(major)).\(String(minor))"])
            .with(.dyldImages, ["suspicious_tokens": words])
        guard download != nil else { return draft }
        let inUse = draft.with(.network, ["vpn_active": .bool(dice.chance(0.15))])
            .with(.screenCapture, ["recording": .bool(dice.chance(0.002))])
        return dice.chance(0.02) ? inUse.unloading : inUse
    }
}
