import NecessaryTesting
import TestSupport

/// A made-up honest phone, whose readings vary as real ones are known or thought to.
protocol FleetPhone {
    /// Brings the system or the app up to date.
    mutating func updateSystem(_ dice: inout SeededDice)
    mutating func updateApp()
    /// One scan, somewhere in a session.
    func scan(_ dice: inout SeededDice) -> Draft
}

/// The SDK that an app was built with.
enum FleetApp: CaseIterable {
    case flutter, profileableFlutter, dotNET, flutterOnIOS, swift

    var platform: PhonePlatform { self == .flutterOnIOS || self == .swift ? .ios : .android }

    /// Both releases, each on the same two phones.
    var referenceRuns: [Draft] {
        var dice = SeededDice(seed: 1)
        let phones: [any FleetPhone] =
            platform == .ios
            ? [
                FleetIPhone(app: self, model: "iPhone14,5", major: 17),
                FleetIPhone(app: self, model: "iPhone17,3", major: 26),
            ]
            : [
                FleetAndroid(app: self, model: "Model 1", level: 29),
                FleetAndroid(app: self, model: "Model 2", level: 35),
            ]
        return phones.flatMap { phone in
            var updated = phone
            updated.updateApp()
            return [phone.scan(&dice), updated.scan(&dice)]
        }
    }

    func customersPhone(_ dice: inout SeededDice) -> any FleetPhone {
        platform == .ios ? FleetIPhone(app: self, by: &dice) : FleetAndroid(app: self, by: &dice)
    }
}

/// A hash that is the same for the same parts.
func digest(of parts: Any...) -> JSONValue {
    .string((try? Bytes32(sha256Of: Array("\(parts)".utf8)))?.hex ?? "")
}
