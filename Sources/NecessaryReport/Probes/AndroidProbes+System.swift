import NecessaryCore

// The phone that the app runs on.
extension AndroidProbes {
    /// A path that is hidden from the app looks absent.
    public struct RootFiles: Sendable {
        public let answer: ProbeAnswer

        public var foundPaths: Measured<[String]> { answer.list("found_paths") }
        public var testKeys: Measured<Bool> { answer["test_keys"] }
        public var buildTags: Measured<String> { answer["build_tags"] }
    }

    /// Whether there is an `su` command.
    public struct RootShell: Sendable {
        public let answer: ProbeAnswer

        public var suFound: Measured<Bool> { answer["su_found"] }
        public var suPath: Measured<String> { answer["su_path"] }
    }

    /// Properties of the boot and the build.
    public struct SystemProperties: Sendable {
        public let answer: ProbeAnswer

        public var properties: Measured<[String: String]> { answer["properties"] }

        /// One property, such as `ro.debuggable`. It is empty if the phone does not set it.
        public subscript(name: String) -> Measured<String> {
            let all = answer.raw("properties")
            if let properties = all.evidence {
                if answer.isUnread(name) { return .notMeasured(.unread) }
                if properties[name] == nil { return .notMeasured(.absent) }
            }
            return all.decoded { $0[name]?.string }
        }
    }

    /// What the app can see of SELinux.
    public struct SELinux: Sendable {
        public let answer: ProbeAnswer

        public var getenforce: Measured<String> { answer["getenforce"] }
        public var enforceValue: Measured<String> { answer["enforce_value"] }

        /// Many honest phones let no app read this. They say `unknown`, which reads here as not measured.
        public var mode: Measured<SELinuxMode> {
            answer["mode"].reading("unknown", as: .unread).decoded(by: SELinuxMode.init(rawValue:))
        }
    }

    /// Whether SELinux enforces its policy.
    @nonexhaustive public enum SELinuxMode: String, CaseIterable, FieldValue, Sendable {
        case enforcing
        case permissive
        case disabled
    }

    /// How the system partitions are mounted.
    public struct Mounts: Sendable {
        public let answer: ProbeAnswer

        /// Writable system partitions, each as `<mount point>:<options>`.
        public var protectedRWMounts: Measured<[String]> { answer.list("protected_rw_mounts") }
    }

    /// Developer options and USB debugging.
    public struct DeveloperSettings: Sendable {
        public let answer: ProbeAnswer

        public var developerOptionsEnabled: Measured<Bool> { answer["developer_options_enabled"] }
        public var adbEnabled: Measured<Bool> { answer["adb_enabled"] }
    }

    /// Signs that this is no real phone.
    public struct Emulator: Sendable {
        public let answer: ProbeAnswer

        public var suspected: Measured<Bool> { answer["suspected"] }
        public var reasons: Measured<[String]> { answer.list("reasons") }
        public var model: Measured<String> { answer["model"] }
        public var manufacturer: Measured<String> { answer["manufacturer"] }
        public var product: Measured<String> { answer["product"] }
        public var hardware: Measured<String> { answer["hardware"] }
        public var formFactor: Measured<FormFactor> { answer["form_factor"] }
        public var cpuVendor: Measured<String> { answer["cpu_vendor"] }
        public var cpuImplementers: Measured<[String]> { answer.list("cpu_implementers") }
        public var cpuModel: Measured<String> { answer["cpu_model"] }
        public var hypervisor: Measured<Bool> { answer["hypervisor"] }
        public var abis: Measured<[String]> { answer.list("abis") }
        public var machine: Measured<String> { answer["machine"] }
    }

    /// The kind of device.
    @nonexhaustive public enum FormFactor: String, CaseIterable, FieldValue, Sendable {
        case phoneOrTablet = "phone_or_tablet"
        case chromebook
        case pc
        case car
        case tv
        case watch
    }

    /// The model and its system.
    public struct Device: Sendable {
        public let answer: ProbeAnswer

        /// The API level.
        public var sdkInt: Measured<Int> { answer["sdk_int"] }
        public var release: Measured<String> { answer["release"] }
        /// As `YYYY-MM-DD`.
        public var securityPatch: Measured<String> { answer["security_patch"] }
        public var manufacturer: Measured<String> { answer["manufacturer"] }
        public var brand: Measured<String> { answer["brand"] }
        public var model: Measured<String> { answer["model"] }
        public var device: Measured<String> { answer["device"] }
        public var buildID: Measured<String> { answer["build_id"] }
        public var fingerprint: Measured<String> { answer["fingerprint"] }
        public var abi: Measured<String> { answer["abi"] }
        public var pageSize: Measured<Int> { answer["page_size"] }
    }

    /// VPN, proxy and interfaces.
    public struct Network: Sendable {
        public let answer: ProbeAnswer

        public var vpnActive: Measured<Bool> { answer["vpn_active"] }
        public var httpProxyConfigured: Measured<Bool> { answer["http_proxy_configured"] }
        public var transports: Measured<[String]> { answer.list("transports") }
        public var interfaces: Measured<[String]> { answer.list("interfaces") }
    }
}
