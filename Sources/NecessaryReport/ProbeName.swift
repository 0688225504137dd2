import NecessaryCore

/// The name of one measurement in a challenge or a report.
public struct ProbeName: RawRepresentable, Hashable, Sendable {
    /// The name as challenges and reports spell it, such as `app_identity`.
    public let rawValue: String

    /// Creates a name, which need not be one that the contract knows.
    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// The probes that reveal a person's network, apps or whereabouts. A report keeps them only if they were asked for.
    public static let personal: [ProbeName] = ReportContract.probes { $0 == .personal }

    /// Whether the probe is one of ``personal``.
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

    /// The probe of the app's ID, version and files, and on Android of its signers.
    public static let appIdentity: Self = Self(rawValue: "app_identity")
    /// The probe that compares code in memory with its files.
    public static let codeIntegrity: Self = Self(rawValue: "code_integrity")
    /// The probe of the model and its system. Phones send it unasked.
    public static let device: Self = Self(rawValue: "device")
    /// The probe of VPNs and proxies. Phones send it unasked.
    public static let network: Self = Self(rawValue: "network")
    /// The probe of the .NET runtime's version. Only the .NET SDK sends it, and does so unasked.
    public static let runtime: Self = Self(rawValue: "runtime")

    // MARK: Android

    /// Android's probe for a Java debugger.
    public static let debugState: Self = Self(rawValue: "debug_state")
    /// Android's probe for a process that traces the app.
    public static let tracer: Self = Self(rawValue: "tracer")
    /// Android's probe for the files of rooting tools.
    public static let rootFiles: Self = Self(rawValue: "root_files")
    /// Android's probe for an `su` command.
    public static let rootShell: Self = Self(rawValue: "root_shell")
    /// Android's probe of the properties of the boot and the build.
    public static let systemProperties: Self = Self(rawValue: "system_properties")
    /// Android's probe of SELinux's mode.
    public static let selinux: Self = Self(rawValue: "selinux")
    /// Android's probe for system partitions that can be written to.
    public static let mounts: Self = Self(rawValue: "mounts")
    /// Android's probe for the names of hooking tools in the memory map.
    public static let runtimeMaps: Self = Self(rawValue: "runtime_maps")
    /// Android's probe of Frida's usual ports.
    public static let fridaPorts: Self = Self(rawValue: "frida_ports")
    /// Android's probe for the threads of instrumentation tools.
    public static let instrumentationThreads: Self = Self(rawValue: "instrumentation_threads")
    /// Android's probe for executable memory that is writable or has no file.
    public static let execMappings: Self = Self(rawValue: "exec_mappings")
    /// Android's probe of developer options and USB debugging.
    public static let developerSettings: Self = Self(rawValue: "developer_settings")
    /// Android's probe for signs of an emulator.
    public static let emulator: Self = Self(rawValue: "emulator")
    /// Android's probe for another app that runs this one. Newer collectors send it unasked.
    public static let appHost: Self = Self(rawValue: "app_host")

    // MARK: iOS

    /// The iOS probe of the executable's signature.
    public static let codeSigning: Self = Self(rawValue: "code_signing")
    /// The iOS probe for an attached debugger.
    public static let debugger: Self = Self(rawValue: "debugger")
    /// The iOS probe for the files of a jailbreak.
    public static let jailbreakFiles: Self = Self(rawValue: "jailbreak_files")
    /// The iOS probe that tries to write outside the sandbox.
    public static let sandbox: Self = Self(rawValue: "sandbox")
    /// The iOS probe for the names of hooking tools among the loaded libraries.
    public static let dyldImages: Self = Self(rawValue: "dyld_images")
    /// The iOS probe of `DYLD_INSERT_LIBRARIES`.
    public static let environment: Self = Self(rawValue: "environment")
    /// The iOS probe for the Simulator.
    public static let simulator: Self = Self(rawValue: "simulator")

    // MARK: Personal

    /// The personal probe of the phone's own network addresses.
    public static let localAddresses: Self = Self(rawValue: "local_addresses")
    /// The personal probe of accessibility services and the input that they inject. Only Android measures it.
    public static let accessibility: Self = Self(rawValue: "accessibility")
    /// The personal probe of apps that can read notifications. Only Android measures it.
    public static let notificationAccess: Self = Self(rawValue: "notification_access")
    /// The personal probe of device administrators, remote access, and the apps for calls and text messages. Only
    /// Android measures it.
    public static let otherAccess: Self = Self(rawValue: "other_access")
    /// The personal probe of screen recording and external displays.
    public static let screenCapture: Self = Self(rawValue: "screen_capture")
    /// The personal probe of the phone's last location fix.
    public static let location: Self = Self(rawValue: "location")
    /// The personal probe of whether the last location fix was faked.
    public static let mockLocation: Self = Self(rawValue: "mock_location")
}
