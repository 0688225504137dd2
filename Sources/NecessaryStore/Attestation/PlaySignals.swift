import NecessaryCore

/// What a Play Integrity token said of a phone beyond whether it is genuine.
///
/// Each member is `nil` if Google did not evaluate it, or it is not switched on in Play Console. That is not clean.
public struct PlaySignals: Equatable, Sendable {
    /// A kind of other app on the phone, by Google's name for it.
    ///
    /// A known app is from Play or came with the phone, and an unknown one is any other.
    public struct OtherApp: RawRepresentable, Hashable, Sendable {
        /// Google's name for the kind of app, such as `KNOWN_INSTALLED`.
        public let rawValue: String

        /// Creates a kind from any of Google's names, even one that is newer than this library.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// A known app that is running can see the screen.
        public static let knownCapturing: Self = Self(rawValue: "KNOWN_CAPTURING")
        /// A known app that is running can tap and type.
        public static let knownControlling: Self = Self(rawValue: "KNOWN_CONTROLLING")
        /// A known app that is running can draw over yours.
        public static let knownOverlays: Self = Self(rawValue: "KNOWN_OVERLAYS")
        /// An unknown app that is running can see the screen.
        public static let unknownCapturing: Self = Self(rawValue: "UNKNOWN_CAPTURING")
        /// An unknown app that is running can tap and type.
        public static let unknownControlling: Self = Self(rawValue: "UNKNOWN_CONTROLLING")
        /// An unknown app that is running can draw over yours.
        public static let unknownOverlays: Self = Self(rawValue: "UNKNOWN_OVERLAYS")
    }

    /// What Play Protect has found, by Google's name for it.
    public struct Protection: RawRepresentable, Hashable, Sendable {
        /// Google's name for the verdict, such as `NO_ISSUES`.
        public let rawValue: String

        /// Creates a verdict from any of Google's names, even one that is newer than this library.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Play Protect is on, and has found nothing.
        public static let noIssues: Self = Self(rawValue: "NO_ISSUES")
        /// Play Protect is on, and has not scanned yet.
        public static let noData: Self = Self(rawValue: "NO_DATA")
        /// Play Protect is switched off.
        public static let possibleRisk: Self = Self(rawValue: "POSSIBLE_RISK")
        /// Play Protect has found apps that may be harmful.
        public static let mediumRisk: Self = Self(rawValue: "MEDIUM_RISK")
        /// Play Protect has found dangerous apps.
        public static let highRisk: Self = Self(rawValue: "HIGH_RISK")
    }

    /// When the token was asked for.
    public var time: Timestamp
    /// The kinds of other apps that are installed or running.
    public var otherApps: [OtherApp]?
    /// What Play Protect has found.
    public var playProtect: Protection?
    /// When Play Protect's verdict was given, if that was before this token.
    private var playProtectTime: Timestamp?
    /// How many tokens your app asked for on this phone in an hour, from 1 for a few to 4 for very many.
    public var activityLevel: Int?
    /// Whether Play installed or updated the app for this person.
    public var isLicensed: Bool?

    /// Creates the signals of a token in which none was evaluated.
    public init(at time: Timestamp) {
        self.time = time
    }

    /// These signals, with what Play Protect had found in the last week if it was not evaluated this time.
    package func following(_ earlier: PlaySignals) -> PlaySignals {
        let found = earlier.playProtectTime ?? earlier.time
        guard playProtect == nil, earlier.playProtect != nil, time.seconds(since: found) <= 7 * 86_400 else {
            return self
        }
        var signals = self
        signals.playProtect = earlier.playProtect
        signals.playProtectTime = found
        return signals
    }
}

// This is the form in which installations' trust and risk decisions store the signals.
extension PlaySignals {
    package var json: JSONValue {
        var json: JSONValue = ["time": .integer(time.unixSeconds)]
        json["other_apps"] = otherApps.map { .array($0.map { .string($0.rawValue) }) }
        json["play_protect"] = playProtect.map { .string($0.rawValue) }
        json["play_protect_time"] = playProtectTime.map { .integer($0.unixSeconds) }
        json["activity_level"] = activityLevel.map { .integer(Int64($0)) }
        json["licensed"] = isLicensed.map(JSONValue.bool)
        return json
    }

    package init?(json: JSONValue) {
        guard let time = json["time"]?.integer else { return nil }
        self.init(at: Timestamp(unixSeconds: time))
        otherApps = json["other_apps"]?.elements { $0.string.map(OtherApp.init) }
        playProtect = json["play_protect"]?.string.map(Protection.init)
        playProtectTime = json["play_protect_time"]?.integer.map(Timestamp.init(unixSeconds:))
        activityLevel = json["activity_level"]?.integer.map(Int.init(clamping:))
        isLicensed = json["licensed"]?.bool
    }
}
