import NecessaryCore

// Other apps with power over the person's screen and messages.
extension AndroidProbes {
    /// Services that can read the screen or act on it.
    public struct Accessibility: Sendable {
        public let answer: ProbeAnswer

        public var services: Measured<[InstalledApp]> { answer.list("services") }
        public var keyboard: Measured<InstalledApp> { answer["keyboard"] }
        /// Services that are switched on, yet hidden from the system's own list.
        public var settingsOnly: Measured<[String]> { answer.list("settings_only") }
        /// Services that call themselves assistive. Nobody checks that claim.
        public var toolServices: Measured<[String]> { answer.list("tool_services") }
        public var gestureServices: Measured<[String]> { answer.list("gesture_services") }
        /// This and the next three start again with each scan that carries them.
        public var touches: Measured<Int> { answer["touches"] }
        public var touchesInjected: Measured<Int> { answer["touches_injected"] }
        public var clicksWithoutTouch: Measured<Int> { answer["clicks_without_touch"] }
        public var countedSeconds: Measured<Int> { answer["counted_seconds"] }
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Apps that can read notifications.
    public struct NotificationAccess: Sendable {
        public let answer: ProbeAnswer

        public var listeners: Measured<[InstalledApp]> { answer.list("listeners") }
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Device administrators, remote access, and the apps for calls and text messages.
    public struct OtherAccess: Sendable {
        public let answer: ProbeAnswer

        public var deviceAdmins: Measured<[InstalledApp]> { answer.list("device_admins") }
        public var remoteAccessApps: Measured<[InstalledApp]> { answer.list("remote_access_apps") }
        public var callApp: Measured<InstalledApp> { answer["call_app"] }
        public var smsApp: Measured<InstalledApp> { answer["sms_app"] }
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Another app on the phone. Android may hide its origin, which says nothing against it.
    public struct InstalledApp: FieldValue, Sendable {
        private let name: Redacted<String>
        public let service: Measured<String>
        public let system: Measured<Bool>
        /// Empty if no installer is on record.
        public let installer: Measured<String>

        public var package: String { name.value }

        init?(field: JSONView) {
            guard let package = field["package"]?.string else { return nil }
            name = Redacted(package)
            service = field["service"]?.string.map(Measured.whole) ?? .notMeasured(.absent)
            system = field["system"]?.bool.map(Measured.whole) ?? .notMeasured(.absent)
            installer = field["installer"]?.string.map(Measured.whole) ?? .notMeasured(.absent)
        }
    }
}
