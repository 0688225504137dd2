import NecessaryCore

// Other apps with power over the person's screen and messages.
extension AndroidProbes {
    /// Services that can read the screen or act on it.
    public struct Accessibility: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The accessibility services that are switched on.
        public var services: Measured<[InstalledApp]> { answer.list("services") }
        /// The keyboard app in use.
        public var keyboard: Measured<InstalledApp> { answer["keyboard"] }
        /// Services that are switched on, yet hidden from the system's own list.
        public var settingsOnly: Measured<[String]> { answer.list("settings_only") }
        /// The component names of the services that call themselves assistive, from Android 12 on. Nobody checks that
        /// claim.
        public var toolServices: Measured<[String]> { answer.list("tool_services") }
        /// The component names of the services that can tap and swipe.
        public var gestureServices: Measured<[String]> { answer.list("gesture_services") }
        /// How many touches the app's screen had. The count starts again with each scan that carries it.
        public var touches: Measured<Int> { answer["touches"] }
        /// How many of the ``touches`` a service made. The count starts again with each scan that carries it.
        public var touchesInjected: Measured<Int> { answer["touches_injected"] }
        /// How many clicks had no touch or key press before them. The count starts again with each scan that carries
        /// it.
        public var clicksWithoutTouch: Measured<Int> { answer["clicks_without_touch"] }
        /// For how long touches and clicks were counted. It starts again with each scan that carries it.
        public var countedSeconds: Measured<Int> { answer["counted_seconds"] }
        /// Whether a list had more entries than it holds.
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Apps that can read notifications.
    public struct NotificationAccess: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The apps that have been given access to notifications.
        public var listeners: Measured<[InstalledApp]> { answer.list("listeners") }
        /// Whether there were more listeners than the list holds.
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Device administrators, remote access, and the apps for calls and text messages.
    public struct OtherAccess: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The apps that are device administrators.
        public var deviceAdmins: Measured<[InstalledApp]> { answer.list("device_admins") }
        /// The installed apps that let someone control the phone from afar.
        public var remoteAccessApps: Measured<[InstalledApp]> { answer.list("remote_access_apps") }
        /// The app that handles calls.
        public var callApp: Measured<InstalledApp> { answer["call_app"] }
        /// The app that handles text messages.
        public var smsApp: Measured<InstalledApp> { answer["sms_app"] }
        /// Whether a list had more apps than it holds.
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Another app on the phone. Android may hide its origin, which says nothing against it.
    public struct InstalledApp: FieldValue, Sendable {
        private let name: Redacted<String>
        /// The name of the app's service, where the entry is about one.
        public let service: Measured<String>
        /// Whether the app is part of the system.
        public let system: Measured<Bool>
        /// The package that installed the app. It is empty if no installer is on record.
        public let installer: Measured<String>

        /// The app's package name. Printing the entry does not show it.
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
