// docs/findings.md says what each means.
extension ScanFinding.Code {
    // MARK: The app's files

    public static let unknownApp: Self = Self(rawValue: "unknown_app")
    public static let foreignSigner: Self = Self(rawValue: "foreign_signer")
    /// The executable was signed as another app than its bundle says, as TrollStore does.
    public static let foreignSigningIdentifier: Self = Self(rawValue: "foreign_signing_identifier")
    public static let signerRotated: Self = Self(rawValue: "signer_rotated")
    public static let unknownBuild: Self = Self(rawValue: "unknown_build")
    public static let newerBuild: Self = Self(rawValue: "newer_build")
    public static let storeVariant: Self = Self(rawValue: "store_variant")
    /// A store's base APK differs from the one that was recorded on the same kind of phone.
    public static let unexpectedVariant: Self = Self(rawValue: "unexpected_variant")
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
    /// A library's path has a word that both a tool and common frameworks use.
    public static let ambiguousLibrary: Self = Self(rawValue: "ambiguous_library")
    public static let insertedLibrary: Self = Self(rawValue: "inserted_library")
    public static let fridaPort: Self = Self(rawValue: "frida_port")
    public static let hookThread: Self = Self(rawValue: "hook_thread")
    public static let glibThread: Self = Self(rawValue: "glib_thread")
    public static let deletedCode: Self = Self(rawValue: "deleted_code")
    public static let excessExecutableMemory: Self = Self(rawValue: "excess_executable_memory")
    public static let oddExecutableMemory: Self = Self(rawValue: "odd_executable_memory")
    /// Executable memory that no record accounts for, on a kind of phone that has none.
    public static let unexplainedExecutableMemory: Self = Self(rawValue: "unexplained_executable_memory")
    public static let unvettedExecutableMemory: Self = Self(rawValue: "unvetted_executable_memory")
    public static let debugger: Self = Self(rawValue: "debugger")
    public static let debuggerThread: Self = Self(rawValue: "debugger_thread")
    /// The debugger's thread runs, and no record says whether the build is profileable.
    public static let unexplainedDebuggerThread: Self = Self(rawValue: "unexplained_debugger_thread")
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
    /// The phone is locked to a system that its owner's key signed.
    public static let ownerSignedSystem: Self = Self(rawValue: "owner_signed_system")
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

    // MARK: The phone against itself

    public static let signerChanged: Self = Self(rawValue: "signer_changed")
    public static let changedWithoutUpdate: Self = Self(rawValue: "changed_without_update")
    public static let olderBuild: Self = Self(rawValue: "older_build")
    public static let olderSystem: Self = Self(rawValue: "older_system")
    public static let modelChanged: Self = Self(rawValue: "model_changed")
    /// The measuring code is older than before, and the app is no newer.
    public static let olderCollector: Self = Self(rawValue: "older_collector")
    /// A probe that the phone used to answer has stopped answering.
    public static let silentProbe: Self = Self(rawValue: "silent_probe")
    /// A finding is gone that the phone showed a short while ago, or that keeps coming back.
    public static let intermittentFinding: Self = Self(rawValue: "intermittent_finding")
    /// The same, for a finding that says that a service may be typing.
    public static let recentlyDriven: Self = Self(rawValue: "recently_driven")

    // MARK: Personal probes

    public static let accessibilityService: Self = Self(rawValue: "accessibility_service")
    public static let injectedInput: Self = Self(rawValue: "injected_input")
    public static let sideloadedService: Self = Self(rawValue: "sideloaded_service")
    public static let hiddenService: Self = Self(rawValue: "hidden_service")
    public static let drivenBySideloadedService: Self = Self(rawValue: "driven_by_sideloaded_service")
    public static let drivenBySideloadedTool: Self = Self(rawValue: "driven_by_sideloaded_tool")
    /// Input was injected, and a service that is no declared tool may have done it.
    public static let drivenByService: Self = Self(rawValue: "driven_by_service")
    /// Input was injected, and a declared tool that is not part of the system may have done it.
    public static let drivenByTool: Self = Self(rawValue: "driven_by_tool")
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
