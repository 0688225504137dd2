// docs/findings.md gives each finding's weight, basis and innocent causes.
extension ScanFinding.Code {
    // MARK: The app's files

    /// The release records have no app with this package name or bundle ID.
    public static let unknownApp: Self = Self(rawValue: "unknown_app")
    /// The app is unsigned, or signed by a certificate or team that its record does not name.
    public static let foreignSigner: Self = Self(rawValue: "foreign_signer")
    /// The executable was signed as another app than its bundle says, as TrollStore does.
    public static let foreignSigningIdentifier: Self = Self(rawValue: "foreign_signing_identifier")
    /// The app is signed by an unrecorded certificate that a recorded one vouches for, as after a key rotation.
    public static let signerRotated: Self = Self(rawValue: "signer_rotated")
    /// The base APK or executable matches no recorded build, and neither a later version nor a store explains that.
    public static let unknownBuild: Self = Self(rawValue: "unknown_build")
    /// The app has your signer, and a later version than every recorded build.
    public static let newerBuild: Self = Self(rawValue: "newer_build")
    /// The app has your signer and a recorded version, in an unrecorded file that a store may have made for this phone.
    public static let storeVariant: Self = Self(rawValue: "store_variant")
    /// A store's base APK differs from the one that was recorded on the same kind of phone.
    public static let unexpectedVariant: Self = Self(rawValue: "unexpected_variant")
    /// The iOS executable's size differs from the recorded one.
    public static let executableSizeChanged: Self = Self(rawValue: "executable_size_changed")
    /// A split APK's hash is none of those that were recorded under its name.
    public static let splitChanged: Self = Self(rawValue: "split_changed")
    /// The app has a split APK that its release never showed, and that is no configuration split.
    public static let unknownSplit: Self = Self(rawValue: "unknown_split")
    /// The Android app's installer is none of those recorded, and no transfer tool.
    public static let otherInstaller: Self = Self(rawValue: "other_installer")
    /// An app that you ship through the App Store has an unencrypted executable that is no recorded build.
    public static let unencryptedStoreApp: Self = Self(rawValue: "unencrypted_store_app")
    /// The app's build lets a debugger attach.
    public static let appDebuggable: Self = Self(rawValue: "app_debuggable")
    /// The version of the .NET runtime differs from the recorded one.
    public static let runtimeChanged: Self = Self(rawValue: "runtime_changed")

    // MARK: The running app

    /// Code in memory, of the app or of a system library, differs from its file.
    public static let codeChanged: Self = Self(rawValue: "code_changed")
    /// An iOS app has loaded more images or more code than the reference runs of its release.
    public static let extraCode: Self = Self(rawValue: "extra_code")
    /// An Android app has loaded more native code of its own than the reference runs of its release explain.
    public static let moreNativeCode: Self = Self(rawValue: "more_native_code")
    /// A loaded library is named like a tool for hooking or rooting.
    public static let hookLibrary: Self = Self(rawValue: "hook_library")
    /// A library's path has a word that both a tool and common frameworks use.
    public static let ambiguousLibrary: Self = Self(rawValue: "ambiguous_library")
    /// The variable `DYLD_INSERT_LIBRARIES` is set, which loads libraries into an iOS app.
    public static let insertedLibrary: Self = Self(rawValue: "inserted_library")
    /// One of Frida's usual ports is open on the phone.
    public static let fridaPort: Self = Self(rawValue: "frida_port")
    /// The app has threads that are named like those of Frida or a similar tool.
    public static let hookThread: Self = Self(rawValue: "hook_thread")
    /// The app has threads of GLib, which Frida uses, as do a few honest apps.
    public static let glibThread: Self = Self(rawValue: "glib_thread")
    /// The app has mapped code from a file that was deleted.
    public static let deletedCode: Self = Self(rawValue: "deleted_code")
    /// On a recorded kind of phone, the app has more than twice the recorded writable or unlabelled executable memory.
    public static let excessExecutableMemory: Self = Self(rawValue: "excess_executable_memory")
    /// Writable or unlabelled executable memory has a size that is no multiple of the runtime's block.
    public static let oddExecutableMemory: Self = Self(rawValue: "odd_executable_memory")
    /// The app has executable memory that no record can account for: too much on an unrecorded kind of phone, or odd
    /// sizes where no reference run measured any.
    public static let unexplainedExecutableMemory: Self = Self(rawValue: "unexplained_executable_memory")
    /// The app has more writable or unlabelled executable memory than was recorded, but no more than twice as much.
    public static let unvettedExecutableMemory: Self = Self(rawValue: "unvetted_executable_memory")
    /// A debugger is attached or awaited, or another process traces the app.
    public static let debugger: Self = Self(rawValue: "debugger")
    /// The Java debugger's thread runs, although neither the app nor the system is debuggable and the build is known
    /// not to be profileable.
    public static let debuggerThread: Self = Self(rawValue: "debugger_thread")
    /// The debugger's thread runs, and no record says whether the build is profileable.
    public static let unexplainedDebuggerThread: Self = Self(rawValue: "unexplained_debugger_thread")
    /// The app runs inside another app, or another app has code in its process.
    public static let appCloner: Self = Self(rawValue: "app_cloner")
    /// The app's process shares its user ID with an app that is not recorded.
    public static let sharedUserID: Self = Self(rawValue: "shared_user_id")
    /// The app's package or its data lies outside Android's usual folders.
    public static let unusualAppLocation: Self = Self(rawValue: "unusual_app_location")

    // MARK: The system

    /// The phone has files of `su`, Magisk or a similar tool.
    public static let rootFiles: Self = Self(rawValue: "root_files")
    /// The phone has BusyBox, which some makers ship.
    public static let busybox: Self = Self(rawValue: "busybox")
    /// The app's shell finds an `su` command.
    public static let suCommand: Self = Self(rawValue: "su_command")
    /// The phone has mounted a system partition for writing.
    public static let writableSystem: Self = Self(rawValue: "writable_system")
    /// SELinux does not enforce its policy.
    public static let selinuxOff: Self = Self(rawValue: "selinux_off")
    /// The system's properties or test keys show that it is no secure release build.
    public static let insecureBuild: Self = Self(rawValue: "insecure_build")
    /// The system's properties show an unlocked bootloader, or a boot that is not verified.
    public static let bootloaderUnlocked: Self = Self(rawValue: "bootloader_unlocked")
    /// The phone is locked to a system that its owner's key signed.
    public static let ownerSignedSystem: Self = Self(rawValue: "owner_signed_system")
    /// The app runs in the iOS Simulator, or in an Android emulator that does not call itself another kind of device.
    public static let emulator: Self = Self(rawValue: "emulator")
    /// There are signs of an emulator on a device that calls itself a computer, a car, a television or a watch.
    public static let virtualComputer: Self = Self(rawValue: "virtual_computer")
    /// The phone has files that a jailbreak leaves.
    public static let jailbreakFiles: Self = Self(rawValue: "jailbreak_files")
    /// The files found that would point to a jailbreak are those of a Mac, which can run iOS apps too.
    public static let macFiles: Self = Self(rawValue: "mac_files")
    /// The iOS app could write outside its sandbox.
    public static let sandboxBroken: Self = Self(rawValue: "sandbox_broken")
    /// Android's developer options or USB debugging are switched on.
    public static let developerOptions: Self = Self(rawValue: "developer_options")
    /// The phone uses a VPN.
    public static let vpn: Self = Self(rawValue: "vpn")
    /// The phone has an HTTP proxy configured.
    public static let httpProxy: Self = Self(rawValue: "http_proxy")
    /// Android's security patch dates from more than two years before the scan.
    public static let oldSecurityPatch: Self = Self(rawValue: "old_security_patch")
    /// A reading would be a strong finding, but older measuring code gives it on honest phones.
    public static let collectorFalseAlarm: Self = Self(rawValue: "collector_false_alarm")

    // MARK: The phone against itself

    /// The signer differs from that of the last allowed report, and neither a rotation nor the records explain that.
    public static let signerChanged: Self = Self(rawValue: "signer_changed")
    /// The app's files differ from those of the last allowed report, although its version is the same.
    public static let changedWithoutUpdate: Self = Self(rawValue: "changed_without_update")
    /// The app's version is earlier than in the last allowed report.
    public static let olderBuild: Self = Self(rawValue: "older_build")
    /// The system's version or patch level is earlier than in the last allowed report.
    public static let olderSystem: Self = Self(rawValue: "older_system")
    /// The phone's model differs from that of the last allowed report.
    public static let modelChanged: Self = Self(rawValue: "model_changed")
    /// The measuring code is older than before, and the app is no newer.
    public static let olderCollector: Self = Self(rawValue: "older_collector")
    /// A probe that the phone answered in the last 30 days is left out or fails, and the app is no newer.
    public static let silentProbe: Self = Self(rawValue: "silent_probe")
    /// A finding is gone that the phone showed a short while ago, or that keeps coming back.
    public static let intermittentFinding: Self = Self(rawValue: "intermittent_finding")
    /// A finding of the last hour, which said that a service may be typing, is gone.
    public static let recentlyDriven: Self = Self(rawValue: "recently_driven")

    // MARK: Personal probes

    /// An accessibility service is switched on.
    public static let accessibilityService: Self = Self(rawValue: "accessibility_service")
    /// An accessibility service made touches or clicks on the app's screen.
    public static let injectedInput: Self = Self(rawValue: "injected_input")
    /// An accessibility service or the keyboard is neither part of the system nor from a store.
    public static let sideloadedService: Self = Self(rawValue: "sideloaded_service")
    /// An accessibility service is switched on in the settings, but the system does not list it.
    public static let hiddenService: Self = Self(rawValue: "hidden_service")
    /// Input was injected, and a sideloaded service that is no declared tool can make gestures.
    public static let drivenBySideloadedService: Self = Self(rawValue: "driven_by_sideloaded_service")
    /// Input was injected, and a sideloaded service that declares itself an assistive tool may have done it.
    public static let drivenBySideloadedTool: Self = Self(rawValue: "driven_by_sideloaded_tool")
    /// Input was injected, and a service that is no declared tool may have done it.
    public static let drivenByService: Self = Self(rawValue: "driven_by_service")
    /// Input was injected, and a declared tool that is not part of the system may have done it.
    public static let drivenByTool: Self = Self(rawValue: "driven_by_tool")
    /// A sideloaded app can read notifications.
    public static let sideloadedListener: Self = Self(rawValue: "sideloaded_listener")
    /// The phone has an app that lets someone control it from afar.
    public static let remoteControlApp: Self = Self(rawValue: "remote_control_app")
    /// A sideloaded app is a device administrator.
    public static let sideloadedAdmin: Self = Self(rawValue: "sideloaded_admin")
    /// The app for calls or for text messages is sideloaded.
    public static let sideloadedPhoneApp: Self = Self(rawValue: "sideloaded_phone_app")
    /// The phone is recording or mirroring its screen.
    public static let screenCaptured: Self = Self(rawValue: "screen_captured")
    /// The phone has an external display.
    public static let externalDisplay: Self = Self(rawValue: "external_display")
    /// The system marks the last location fix as faked.
    public static let fakedLocation: Self = Self(rawValue: "faked_location")
    /// The last location fix came from an external receiver.
    public static let locationAccessory: Self = Self(rawValue: "location_accessory")
    /// The last location fix is more than a day old.
    public static let staleLocation: Self = Self(rawValue: "stale_location")
    /// The phone has the address 10.0.2.15 or 10.0.2.16, as a guest of Android's emulator does.
    public static let emulatorAddress: Self = Self(rawValue: "emulator_address")
}
