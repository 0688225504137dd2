import NecessaryCore

/// The name of one measurement in a challenge or a report.
public struct ProbeName: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// The probes that reveal a person's network, apps or whereabouts. A report keeps them only if they were asked for.
    public static let personal: [ProbeName] = ReportContract.probes { $0 == .personal }

    public var isPersonal: Bool { Self.personal.contains(self) }

    /// Whether the contract defines this probe for `platform`.
    package func exists(on platform: PhonePlatform) -> Bool {
        ReportContract.probes(on: platform)[self] != nil
    }
}

extension ProbeName: CustomStringConvertible {
    public var description: String { rawValue.printable(limit: 64) }
}

extension ProbeName {
    // MARK: Both platforms

    public static let appIdentity: Self = Self(rawValue: "app_identity")
    public static let codeIntegrity: Self = Self(rawValue: "code_integrity")
    public static let device: Self = Self(rawValue: "device")
    public static let network: Self = Self(rawValue: "network")
    public static let runtime: Self = Self(rawValue: "runtime")

    // MARK: Android

    public static let debugState: Self = Self(rawValue: "debug_state")
    public static let tracer: Self = Self(rawValue: "tracer")
    public static let rootFiles: Self = Self(rawValue: "root_files")
    public static let rootShell: Self = Self(rawValue: "root_shell")
    public static let systemProperties: Self = Self(rawValue: "system_properties")
    public static let selinux: Self = Self(rawValue: "selinux")
    public static let mounts: Self = Self(rawValue: "mounts")
    public static let runtimeMaps: Self = Self(rawValue: "runtime_maps")
    public static let fridaPorts: Self = Self(rawValue: "frida_ports")
    public static let instrumentationThreads: Self = Self(rawValue: "instrumentation_threads")
    public static let execMappings: Self = Self(rawValue: "exec_mappings")
    public static let developerSettings: Self = Self(rawValue: "developer_settings")
    public static let emulator: Self = Self(rawValue: "emulator")
    public static let appHost: Self = Self(rawValue: "app_host")

    // MARK: iOS

    public static let codeSigning: Self = Self(rawValue: "code_signing")
    public static let debugger: Self = Self(rawValue: "debugger")
    public static let jailbreakFiles: Self = Self(rawValue: "jailbreak_files")
    public static let sandbox: Self = Self(rawValue: "sandbox")
    public static let dyldImages: Self = Self(rawValue: "dyld_images")
    public static let environment: Self = Self(rawValue: "environment")
    public static let simulator: Self = Self(rawValue: "simulator")

    // MARK: Personal

    public static let localAddresses: Self = Self(rawValue: "local_addresses")
    public static let accessibility: Self = Self(rawValue: "accessibility")
    public static let notificationAccess: Self = Self(rawValue: "notification_access")
    public static let otherAccess: Self = Self(rawValue: "other_access")
    public static let screenCapture: Self = Self(rawValue: "screen_capture")
    public static let location: Self = Self(rawValue: "location")
    public static let mockLocation: Self = Self(rawValue: "mock_location")
}
