import NecessaryCore

// The phone that the app runs on.
extension AndroidProbes {
    /// The files of rooting tools. A path that is hidden from the app looks absent.
    public struct RootFiles: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The paths of rooting tools that exist on the phone.
        public var foundPaths: Measured<[String]> { answer.list("found_paths") }
        /// Whether the system's build is signed with test keys.
        public var testKeys: Measured<Bool> { answer["test_keys"] }
        /// The tags of the system's build, such as `release-keys`.
        public var buildTags: Measured<String> { answer["build_tags"] }
    }

    /// Whether there is an `su` command.
    public struct RootShell: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the app's shell finds `su`.
        public var suFound: Measured<Bool> { answer["su_found"] }
        /// Where the shell found `su`. It is empty if it did not.
        public var suPath: Measured<String> { answer["su_path"] }
    }

    /// Properties of the boot and the build.
    public struct SystemProperties: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Every property that was read, by name. A value is empty if the phone does not set it.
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
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// What the `getenforce` command printed. It is empty if the app could not read that.
        public var getenforce: Measured<String> { answer["getenforce"] }
        /// The kernel's `enforce` value. It is empty if the app could not read that.
        public var enforceValue: Measured<String> { answer["enforce_value"] }

        /// SELinux's mode. Many honest phones let no app read it and say `unknown`, which reads here as not measured.
        public var mode: Measured<SELinuxMode> {
            answer["mode"].reading("unknown", as: .unread).decoded(by: SELinuxMode.init(rawValue:))
        }
    }

    /// Whether SELinux enforces its policy.
    @nonexhaustive public enum SELinuxMode: String, CaseIterable, FieldValue, Sendable {
        /// SELinux denies what its policy forbids.
        case enforcing
        /// SELinux only logs what its policy forbids.
        case permissive
        /// SELinux is switched off.
        case disabled
    }

    /// How the system partitions are mounted.
    public struct Mounts: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Writable system partitions, each as `<mount point>:<options>`.
        public var protectedRWMounts: Measured<[String]> { answer.list("protected_rw_mounts") }
    }

    /// Developer options and USB debugging.
    public struct DeveloperSettings: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether developer options are switched on.
        public var developerOptionsEnabled: Measured<Bool> { answer["developer_options_enabled"] }
        /// Whether USB debugging is switched on.
        public var adbEnabled: Measured<Bool> { answer["adb_enabled"] }
    }

    /// Signs that this is no real phone.
    public struct Emulator: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the collector takes the device for an emulator.
        public var suspected: Measured<Bool> { answer["suspected"] }
        /// The signs that made the collector suspect an emulator, such as `cpu`, `hypervisor` or `abi`.
        public var reasons: Measured<[String]> { answer.list("reasons") }
        /// The model that the system's build names.
        public var model: Measured<String> { answer["model"] }
        /// The maker that the system's build names.
        public var manufacturer: Measured<String> { answer["manufacturer"] }
        /// The product that the system's build names.
        public var product: Measured<String> { answer["product"] }
        /// The hardware that the system's build names.
        public var hardware: Measured<String> { answer["hardware"] }
        /// The kind of device that the system declares.
        public var formFactor: Measured<FormFactor> { answer["form_factor"] }
        /// The processor's vendor.
        public var cpuVendor: Measured<String> { answer["cpu_vendor"] }
        /// The implementer of each kind of ARM core, such as `0x41` for Arm.
        public var cpuImplementers: Measured<[String]> { answer.list("cpu_implementers") }
        /// The processor's model.
        public var cpuModel: Measured<String> { answer["cpu_model"] }
        /// Whether an x86 processor says that it runs under a hypervisor. It is absent on ARM.
        public var hypervisor: Measured<Bool> { answer["hypervisor"] }
        /// The ABIs that the system supports.
        public var abis: Measured<[String]> { answer.list("abis") }
        /// The machine's architecture.
        public var machine: Measured<String> { answer["machine"] }
    }

    /// The kind of device.
    @nonexhaustive public enum FormFactor: String, CaseIterable, FieldValue, Sendable {
        /// A phone or a tablet.
        case phoneOrTablet = "phone_or_tablet"
        /// A Chromebook.
        case chromebook
        /// A personal computer.
        case pc
        /// A car's system.
        case car
        /// A television.
        case tv
        /// A watch.
        case watch
    }

    /// The model and its system.
    public struct Device: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The API level.
        public var sdkInt: Measured<Int> { answer["sdk_int"] }
        /// The version of Android that people see, such as `15`.
        public var release: Measured<String> { answer["release"] }
        /// The date of the security patch, as `YYYY-MM-DD`.
        public var securityPatch: Measured<String> { answer["security_patch"] }
        /// The phone's maker.
        public var manufacturer: Measured<String> { answer["manufacturer"] }
        /// The brand under which the phone is sold.
        public var brand: Measured<String> { answer["brand"] }
        /// The phone's model.
        public var model: Measured<String> { answer["model"] }
        /// The maker's code name for the phone.
        public var device: Measured<String> { answer["device"] }
        /// The ID of the system's build.
        public var buildID: Measured<String> { answer["build_id"] }
        /// The fingerprint of the system's build, which names that build and not this phone.
        public var fingerprint: Measured<String> { answer["fingerprint"] }
        /// The processor's ABI, such as `arm64-v8a`.
        public var abi: Measured<String> { answer["abi"] }
        /// The size of a page of memory, in bytes.
        public var pageSize: Measured<Int> { answer["page_size"] }
    }

    /// VPN, proxy and interfaces.
    public struct Network: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether a VPN is in use.
        public var vpnActive: Measured<Bool> { answer["vpn_active"] }
        /// Whether an HTTP proxy is set.
        public var httpProxyConfigured: Measured<Bool> { answer["http_proxy_configured"] }
        /// The kinds of connection in use.
        public var transports: Measured<[String]> { answer.list("transports") }
        /// The names of the network interfaces.
        public var interfaces: Measured<[String]> { answer.list("interfaces") }
    }
}
