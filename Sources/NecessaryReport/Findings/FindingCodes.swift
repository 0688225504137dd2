// docs/findings.md says what each means.
extension ScanFinding.Code {
    // MARK: The app's files

    public static let unknownApp: Self = Self(rawValue: "unknown_app")
    public static let foreignSigner: Self = Self(rawValue: "foreign_signer")
    public static let signerRotated: Self = Self(rawValue: "signer_rotated")
    public static let unknownBuild: Self = Self(rawValue: "unknown_build")
    public static let newerBuild: Self = Self(rawValue: "newer_build")
    public static let storeVariant: Self = Self(rawValue: "store_variant")
    public static let executableSizeChanged: Self = Self(rawValue: "executable_size_changed")
    public static let splitChanged: Self = Self(rawValue: "split_changed")
    public static let unknownSplit: Self = Self(rawValue: "unknown_split")
    public static let otherInstaller: Self = Self(rawValue: "other_installer")
    public static let unencryptedStoreApp: Self = Self(rawValue: "unencrypted_store_app")
    public static let appDebuggable: Self = Self(rawValue: "app_debuggable")
    public static let runtimeChanged: Self = Self(rawValue: "runtime_changed")

    // MARK: The running app

    public static let codeChanged: Self = Self(rawValue: "code_changed")
    public static let extraCode: Self = Self(rawValue: "extra_code")
    public static let moreNativeCode: Self = Self(rawValue: "more_native_code")
    public static let hookLibrary: Self = Self(rawValue: "hook_library")
    public static let insertedLibrary: Self = Self(rawValue: "inserted_library")
    public static let fridaPort: Self = Self(rawValue: "frida_port")
    public static let hookThread: Self = Self(rawValue: "hook_thread")
    public static let glibThread: Self = Self(rawValue: "glib_thread")
    public static let deletedCode: Self = Self(rawValue: "deleted_code")
    public static let excessExecutableMemory: Self = Self(rawValue: "excess_executable_memory")
    public static let oddExecutableMemory: Self = Self(rawValue: "odd_executable_memory")
    public static let unvettedExecutableMemory: Self = Self(rawValue: "unvetted_executable_memory")
    public static let debugger: Self = Self(rawValue: "debugger")
    public static let debuggerThread: Self = Self(rawValue: "debugger_thread")
    public static let appCloner: Self = Self(rawValue: "app_cloner")
    public static let sharedUserID: Self = Self(rawValue: "shared_user_id")
    public static let unusualAppLocation: Self = Self(rawValue: "unusual_app_location")

    // MARK: The system

    public static let rootFiles: Self = Self(rawValue: "root_files")
    public static let busybox: Self = Self(rawValue: "busybox")
    public static let suCommand: Self = Self(rawValue: "su_command")
    public static let writableSystem: Self = Self(rawValue: "writable_system")
    public static let selinuxOff: Self = Self(rawValue: "selinux_off")
    public static let insecureBuild: Self = Self(rawValue: "insecure_build")
    public static let bootloaderUnlocked: Self = Self(rawValue: "bootloader_unlocked")
    public static let emulator: Self = Self(rawValue: "emulator")
    public static let virtualComputer: Self = Self(rawValue: "virtual_computer")
    public static let jailbreakFiles: Self = Self(rawValue: "jailbreak_files")
    public static let macFiles: Self = Self(rawValue: "mac_files")
    public static let sandboxBroken: Self = Self(rawValue: "sandbox_broken")
    public static let developerOptions: Self = Self(rawValue: "developer_options")
    public static let vpn: Self = Self(rawValue: "vpn")
    public static let httpProxy: Self = Self(rawValue: "http_proxy")
    public static let oldSecurityPatch: Self = Self(rawValue: "old_security_patch")
    public static let collectorFalseAlarm: Self = Self(rawValue: "collector_false_alarm")

    // MARK: The phone against its last allowed report

    public static let signerChanged: Self = Self(rawValue: "signer_changed")
    public static let changedWithoutUpdate: Self = Self(rawValue: "changed_without_update")
    public static let olderBuild: Self = Self(rawValue: "older_build")
    public static let olderSystem: Self = Self(rawValue: "older_system")
    public static let modelChanged: Self = Self(rawValue: "model_changed")

    // MARK: Personal probes

    public static let accessibilityService: Self = Self(rawValue: "accessibility_service")
    public static let injectedInput: Self = Self(rawValue: "injected_input")
    public static let sideloadedService: Self = Self(rawValue: "sideloaded_service")
    public static let hiddenService: Self = Self(rawValue: "hidden_service")
    public static let drivenBySideloadedService: Self = Self(rawValue: "driven_by_sideloaded_service")
    public static let drivenBySideloadedTool: Self = Self(rawValue: "driven_by_sideloaded_tool")
    public static let sideloadedListener: Self = Self(rawValue: "sideloaded_listener")
    public static let remoteControlApp: Self = Self(rawValue: "remote_control_app")
    public static let sideloadedAdmin: Self = Self(rawValue: "sideloaded_admin")
    public static let sideloadedPhoneApp: Self = Self(rawValue: "sideloaded_phone_app")
    public static let screenCaptured: Self = Self(rawValue: "screen_captured")
    public static let externalDisplay: Self = Self(rawValue: "external_display")
    public static let fakedLocation: Self = Self(rawValue: "faked_location")
    public static let locationAccessory: Self = Self(rawValue: "location_accessory")
    public static let staleLocation: Self = Self(rawValue: "stale_location")
    public static let emulatorAddress: Self = Self(rawValue: "emulator_address")
}
