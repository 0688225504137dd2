import NecessaryTesting
import Testing

/// One finding: a reading that raises it, beside an honest one that does not.
struct FindingCase: CustomTestStringConvertible {
    let testDescription: String
    let code: ScanFinding.Code
    let next: ScanDecision
    let suspect: Draft
    let honest: Draft?
    /// The reference runs. With none, the records name only the signers.
    let runs: [Draft]
    let earlier: Draft?

    init(
        _ name: String, _ code: ScanFinding.Code, _ next: ScanDecision, _ suspect: Draft, honest: Draft? = nil,
        runs: [Draft] = [.android, .ios], after earlier: Draft? = nil
    ) {
        testDescription = name
        self.code = code
        self.next = next
        self.suspect = suspect
        self.honest = honest
        self.runs = runs
        self.earlier = earlier
    }
}

private let (android, ios, store) = (Draft.android, Draft.ios, Draft.storeBuild)
private let play = "com.android.vending"

private func splits(_ name: JSONValue, _ byte: String) -> Draft {
    android.with(.appIdentity, ["split_apks": [["name": name, "sha256": digest(byte)]]])
}

private func apk(_ byte: String, version: JSONValue) -> Draft {
    android.with(.appIdentity, ["apk_sha256": digest(byte), "version_code": version])
}

private func property(_ name: String, _ value: JSONValue) -> Draft {
    android.with(.systemProperties, ["properties": .object(JSONObject([("ro.debuggable", "0"), (name, value)]))])
}

private func driven(from installer: String?, isTool: Bool) -> Draft {
    let component: JSONValue = ["org.helper/org.helper.Service"]
    return android.with(
        .accessibility,
        [
            "services": [app("org.helper", from: installer)], "gesture_services": component,
            "tool_services": isTool ? component : [], "touches_injected": 4,
        ])
}

private let otherExecutable = store.with(.appIdentity, ["executable_sha256": digest("77")])
private let debuggerThread = android.with(.debugState, ["jdwp_thread": true])
private let hiddenFlag = debuggerThread.setting(["ro.debuggable": "", "ro.secure": ""])
private let gadget = Draft.jit(blocks: 2).with(.execMappings, ["wx_size_classes": "4096:16,65536:1"])
private let transferTool = "com.sec.android.easyMover"

private func clicked(by services: JSONValue, tools: JSONValue = []) -> Draft {
    android.with(.accessibility, ["services": services, "tool_services": tools, "clicks_without_touch": 2])
}

extension FindingCase {
    static let all = files + process + system + history + personal

    private static let files: [Self] = [
        Self("a renamed app", .unknownApp, .review, android.with(.appIdentity, ["package_name": "org.example.wal1et"])),
        Self("a re-signed APK", .foreignSigner, .review, android.signed(by: "66")),
        Self(
            "a re-signed APK, by signers alone", .foreignSigner, .review, apk("77", version: 9999).signed(by: "66"),
            honest: apk("77", version: 9999), runs: []),
        Self("a lineage that ends elsewhere", .foreignSigner, .review, android.signed(by: "66", lineage: ["d4"])),
        Self("another team", .foreignSigner, .review, ios.with(.codeSigning, ["team_identifier": "STRANGER01"])),
        Self(
            "no signature", .foreignSigner, .review, ios.with(.codeSigning, ["team_identifier": "", "signed": false])),
        Self(
            "TrollStore, with our team", .foreignSigningIdentifier, .review,
            store.with(.codeSigning, ["signing_identifier": "org.other.game"]),
            honest: store, runs: []),
        Self("Play's APK for another system", .storeVariant, .allow, apk("77", version: 3200).on(level: 30)),
        Self(
            "an APK that outlived a system update", .storeVariant, .allow, apk("77", version: 3200),
            after: apk("77", version: 3200).on(level: 30)),
        Self(
            "an APK from the old phone", .storeVariant, .allow,
            apk("77", version: 3200).installed(by: .string(transferTool))),
        Self(
            "another APK on another model", .unexpectedVariant, .secondFactor,
            apk("77", version: 3200).with(.device, ["model": "Heron 6"])),
        Self(
            "another APK from no store", .unknownBuild, .review,
            apk("77", version: 3200).on(level: 30).installed(by: nil)),
        Self("a store's APK of no recorded version", .unknownBuild, .review, apk("77", version: 3100).on(level: 30)),
        Self(
            "a split added to another APK", .unknownSplit, .secondFactor,
            splits("split_extra.apk", "77").with(.appIdentity, ["apk_sha256": digest("77")]).on(level: 30),
            honest: splits("split_config.en.apk", "77").with(.appIdentity, ["apk_sha256": digest("77")]).on(level: 30)),
        Self(
            "a variant with an image unloading", .storeVariant, .scanAgain, otherExecutable.unloading, honest: store,
            runs: [store]),
        Self(
            "an added image beside one that unloads", .extraCode, .review,
            store.with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]).unloading, honest: store,
            runs: [store]),
        Self(
            "an added image on another model", .extraCode, .review,
            otherExecutable.with(.device, ["model_identifier": "iPad14,1"]).with(
                .codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]),
            honest: store, runs: [store]),
        Self(
            "decrypted, on an SDK that does not say", .unencryptedStoreApp, .secondFactor,
            ios.with(.appIdentity, ["executable_encrypted": nil]),
            honest: store.with(.appIdentity, ["executable_encrypted": nil]), runs: []),
        Self(
            "no installer, left out", .otherInstaller, .allow, android.installed(by: nil),
            honest: android.installed(by: .string(transferTool))),
        Self(
            "other splits too, on a reference model", .unexpectedVariant, .secondFactor,
            splits("split_config.en.apk", "78").with(.appIdentity, ["apk_sha256": digest("77")])),
        Self(
            "a variant whose installer is lost", .storeVariant, .allow, apk("77", version: 3200).installed(by: nil),
            after: apk("77", version: 3200).installed(by: .string(transferTool))),
        Self(
            "a claim of encryption that the comparison belies", .unknownBuild, .review,
            ios.with(.appIdentity, ["executable_encrypted": true, "executable_sha256": digest("77")]), honest: store,
            runs: [store]),
        Self("key rotation", .signerRotated, .allow, android.signed(by: "66", lineage: ["d4", "66"]), after: android),
        Self("a changed APK", .unknownBuild, .review, apk("77", version: 3200)),
        Self(
            "a changed executable", .unknownBuild, .review, ios.with(.appIdentity, ["executable_sha256": digest("77")])),
        Self("a reviewer's build", .newerBuild, .secondFactor, apk("77", version: 3201)),
        Self(
            "TestFlight, ahead of the store", .newerBuild, .secondFactor,
            store.with(.appIdentity, ["executable_sha256": digest("77"), "version_name": "3.10", "version_code": "1"]),
            honest: store, runs: [store]),
        Self(
            "slimmed for another model", .storeVariant, .allow,
            otherExecutable.with(
                .device, ["model_identifier": "iPad14,1"]), honest: store, runs: [store]),
        Self(
            "encrypted anew, on a recorded model", .storeVariant, .allow,
            otherExecutable, honest: store, runs: [store]),
        Self(
            "a variant with one more image", .extraCode, .review,
            otherExecutable
                .with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]), honest: store,
            runs: [store]),
        Self(
            "a larger executable", .executableSizeChanged, .review,
            ios.with(.appIdentity, ["executable_sha256": "", "executable_bytes": 6_600_000])),
        Self(
            "a changed split", .splitChanged, .review, splits("split_config.en.apk", "77"),
            honest: splits("split_config.en.apk", "b2")),
        Self(
            "an added split", .unknownSplit, .secondFactor, splits("split_extra.apk", "77"),
            honest: splits("split_config.ja.apk", "77")),
        Self("sideloaded", .otherInstaller, .allow, android.with(.appIdentity, ["installer_package": .null])),
        Self("a decrypted store app", .unencryptedStoreApp, .secondFactor, ios, honest: store, runs: []),
        Self("a debug build", .appDebuggable, .review, android.with(.appIdentity, ["debuggable": true])),
        Self("a development build", .appDebuggable, .review, ios.with(.codeSigning, ["get_task_allow": true])),
        Self("another runtime", .runtimeChanged, .secondFactor, android.with(.runtime, ["runtime_version": "9.0.0"])),
    ]

    private static let process: [Self] = [
        Self(
            "an inline hook in a system library", .codeChanged, .review,
            android.with(.codeIntegrity, ["ext_diff_bytes": 16])),
        Self("an inline hook in libc", .codeChanged, .review, android.with(.codeIntegrity, ["diff_bytes": 1])),
        Self("an inline hook in the app", .codeChanged, .review, android.with(.codeIntegrity, ["app_diff_bytes": 1])),
        Self(
            "an inline hook on iOS", .codeChanged, .review, ios.with(.codeIntegrity, ["app_diff_bytes": 90_000]),
            honest: ios.with(.codeIntegrity, ["app_segment_diff_bytes": 90_000])),
        Self(
            "a hook under an old collector", .codeChanged, .review,
            ios.with("collector_version", 5).with(.codeIntegrity, ["app_diff_bytes": 4095])),
        Self(
            "an injected iOS image", .extraCode, .review,
            ios.with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 5]),
            honest: ios.with(.codeIntegrity, ["app_images_expected": 3, "app_images_compared": 3])),
        Self("more iOS code", .extraCode, .review, ios.loading(bytes: 8_000_001)),
        Self(
            "more Android code", .moreNativeCode, .secondFactor, Draft.flutter.loading(bytes: 9_900_001),
            honest: Draft.flutter.loading(bytes: 9_900_000), runs: [.flutter]),
        Self(
            "more than Android compiles for .NET", .moreNativeCode, .secondFactor,
            android.loading(bytes: 9_900_001 + 6 << 20),
            honest: android.loading(bytes: 9_900_000 + 6 << 20)),
        Self(
            "a library in another base APK", .moreNativeCode, .secondFactor,
            apk("77", version: 3200).on(level: 30).loading(bytes: 30_000_000),
            honest: apk("77", version: 3200).on(level: 30)),
        Self(
            "a claim to be .NET", .moreNativeCode, .secondFactor, android.loading(bytes: 11_000_000), runs: [.flutter]),
        Self(
            "a framework's name", .ambiguousLibrary, .allow,
            ios.with(.dyldImages, ["suspicious_tokens": ["flex", "shadow"]])),
        Self(
            "a tool beside a framework", .hookLibrary, .review,
            ios.with(.dyldImages, ["suspicious_tokens": ["flex", "ellekit"]]),
            honest: ios.with(.dyldImages, ["suspicious_tokens": ["flex"]])),
        Self(
            "more code for another processor", .moreNativeCode, .secondFactor,
            Draft.flutter.with(.device, ["abi": "x86_64"]).loading(bytes: 13_500_001),
            honest: Draft.flutter.with(.device, ["abi": "x86_64"]).loading(bytes: 13_500_000), runs: [.flutter]),
        Self("Frida by map", .hookLibrary, .review, android.with(.runtimeMaps, ["suspicious_tokens": ["frida"]])),
        Self(
            "Magisk by map", .hookLibrary, .review,
            android.answering(.appHost, nil).asking([]).with(.runtimeMaps, ["suspicious_tokens": ["magisk"]])),
        Self(
            "the app's own name, after the fix", .hookLibrary, .review,
            ios.with(.dyldImages, ["suspicious_tokens": ["wallet"]])),
        Self(
            "an inserted library", .insertedLibrary, .review,
            ios.with(.environment, ["dyld_insert_libraries": "/var/x.dylib"])),
        Self("Frida by port", .fridaPort, .review, android.with(.fridaPorts, ["open_ports": [27042]])),
        Self(
            "Frida by a port of an odd type", .fridaPort, .review,
            android.with(.fridaPorts, ["open_ports": [["port": 27042]]])),
        Self(
            "Frida by thread", .hookThread, .review,
            android.with(.instrumentationThreads, ["frida_threads": ["gum-js-loop"]]),
            honest: android.with(.instrumentationThreads, ["glib_threads": ["gmain"]])),
        Self(
            "a tool's thread", .hookThread, .review,
            android.with(.instrumentationThreads, ["token_threads": ["lsposed"]])),
        Self("GLib", .glibThread, .allow, android.with(.instrumentationThreads, ["glib_threads": ["gmain"]])),
        Self(
            "code from a deleted file", .deletedCode, .secondFactor,
            android.with(.execMappings, ["deleted_exec_mappings": 1]),
            honest: android.with(.execMappings, ["deleted_exec_own_code": 2, "deleted_exec_jit": 9])),
        Self(
            "more than the JIT maps", .excessExecutableMemory, .review, .jit(blocks: 17), honest: .jit(blocks: 16),
            runs: [.jit(blocks: 8), .jit(blocks: 2)]),
        Self(
            "a longer session", .unvettedExecutableMemory, .allow, .jit(blocks: 16), honest: .jit(blocks: 8),
            runs: [.jit(blocks: 8)]),
        Self(
            "far more on a newer system", .unexplainedExecutableMemory, .secondFactor,
            Draft.jit(blocks: 17).on(level: 36),
            honest: Draft.jit(blocks: 16).on(level: 36), runs: [.jit(blocks: 8)]),
        Self(
            "pages on a newer system", .oddExecutableMemory, .review, gadget.on(level: 36),
            honest: Draft.jit(blocks: 2).on(level: 36),
            runs: [.jit(blocks: 8)]),
        Self("pages in an app that maps none", .oddExecutableMemory, .review, gadget.on(level: 36)),
        Self(
            "blocks in an app that maps none", .unexplainedExecutableMemory, .secondFactor,
            Draft.jit(blocks: 1).on(level: 36)),
        Self(
            "pages, by signers alone", .unexplainedExecutableMemory, .secondFactor, gadget, honest: .jit(blocks: 400),
            runs: []),
        Self(
            "unlabelled memory", .excessExecutableMemory, .review,
            android.with(.execMappings, ["anon_exec_unlabeled_bytes": 4096])),
        Self(
            "a page among the JIT's blocks", .oddExecutableMemory, .review,
            Draft.jit(blocks: 2).with(.execMappings, ["wx_size_classes": "4096:16,65536:1"]), honest: .jit(blocks: 2),
            runs: [.jit(blocks: 8)]),
        Self(
            "a JIT on a newer system", .unvettedExecutableMemory, .allow,
            Draft.jit(blocks: 9).with(.device, ["sdk_int": 36]),
            honest: Draft.jit(blocks: 8).with(.device, ["sdk_int": 36]), runs: [.jit(blocks: 8)]),
        Self("a Java debugger", .debugger, .review, android.with(.debugState, ["debugger_connected": true])),
        Self("an awaited debugger", .debugger, .review, android.with(.debugState, ["waiting_for_debugger": true])),
        Self(
            "a tracer", .debugger, .review, android.with(.tracer, ["tracer_pid": 4242]),
            honest: android.with(.tracer, ["seccomp": -1])),
        Self("a debugger on iOS", .debugger, .review, ios.with(.debugger, ["traced": true])),
        Self(
            "JDWP forced on", .debuggerThread, .review, android.with(.debugState, ["jdwp_thread": true]),
            honest: property("ro.debuggable", "1").with(.debugState, ["jdwp_thread": true])),
        Self(
            "JDWP where the flag is hidden", .debuggerThread, .review, hiddenFlag,
            honest: hiddenFlag.setting(["ro.build.type": "userdebug"])),
        Self("JDWP on a system with no run", .unexplainedDebuggerThread, .secondFactor, hiddenFlag.on(level: 36)),
        Self("JDWP, by signers alone", .unexplainedDebuggerThread, .secondFactor, debuggerThread, runs: []),
        Self(
            "JDWP before builds were profileable", .debuggerThread, .review, debuggerThread.on(level: 28),
            honest: debuggerThread.on(level: 33), runs: [hiddenFlag]),
        Self(
            "JDWP that only an engineer's system explains", .unexplainedDebuggerThread, .secondFactor, debuggerThread,
            runs: [debuggerThread.setting(["ro.debuggable": "1"])]),
        Self(
            "an app cloner", .appCloner, .review, android.with(.appHost, ["data_folder": "another_app"]),
            honest: android.with(.appHost, ["loaded_from": "system"])),
        Self("a cloner by user ID", .appCloner, .review, android.with(.appHost, ["uid_matches": false])),
        Self("a cloner by its code", .appCloner, .review, android.with(.appHost, ["other_app_code": ["org.twin"]])),
        Self(
            "a cloner by preloading", .appCloner, .review, android.with(.appHost, ["preload_other_apps": ["org.twin"]])),
        Self(
            "a stranger in the user ID", .sharedUserID, .secondFactor,
            android.with(.appHost, ["uid_other_apps": ["org.twin"]]),
            honest: android.with(.appHost, ["uid_other_apps": ["org.example.wallet"]])),
        Self("an odd place", .unusualAppLocation, .allow, android.with(.appHost, ["loaded_from": "elsewhere"])),
    ]

    private static let system: [Self] = [
        Self(
            "Magisk", .rootFiles, .review,
            android.with(.rootFiles, ["found_paths": ["/system/xbin/busybox", "/data/adb/magisk"]]),
            honest: android.with(.rootFiles, ["found_paths": ["/system/xbin/busybox"]])),
        Self("a lone BusyBox", .busybox, .allow, android.with(.rootFiles, ["found_paths": ["/system/xbin/busybox"]])),
        Self(
            "su", .suCommand, .review,
            android.answering(.appHost, nil).asking([]).with(.rootShell, ["su_found": true, "su_path": "/sbin/su"])),
        Self(
            "a writable system", .writableSystem, .secondFactor,
            android.with(.mounts, ["protected_rw_mounts": ["/system:rw"]])),
        Self(
            "permissive SELinux", .selinuxOff, .secondFactor, android.with(.selinux, ["mode": "permissive"]),
            honest: android.with(.selinux, ["mode": "unknown", "getenforce": ""])),
        Self("test keys", .insecureBuild, .allow, android.with(.rootFiles, ["test_keys": true])),
        Self(
            "an insecure system", .insecureBuild, .allow, property("ro.secure", "0"), honest: property("ro.secure", "")),
        Self("an unlocked bootloader", .bootloaderUnlocked, .allow, property("ro.boot.verifiedbootstate", "orange")),
        Self(
            "unlocked, in capitals", .bootloaderUnlocked, .allow,
            android.setting(["ro.boot.verifiedbootstate": "ORANGE"]),
            honest: android.setting([
                "ro.boot.verifiedbootstate": "GREEN", "ro.boot.vbmeta.device_state": "Locked",
                "ro.boot.veritymode": "eio",
            ])),
        Self(
            "several tags", .insecureBuild, .allow, android.setting(["ro.build.tags": "ota,dev-keys"]),
            honest: android.setting(["ro.build.tags": "ota,release-keys", "ro.build.type": "USER"])),
        Self("an owner's key", .ownerSignedSystem, .allow, android.setting(["ro.boot.verifiedbootstate": "yellow"])),
        Self(
            "an owner's key, unlocked", .bootloaderUnlocked, .allow,
            android.setting(["ro.boot.verifiedbootstate": "yellow", "ro.boot.flash.locked": "0"]),
            honest: android.setting(["ro.boot.verifiedbootstate": "yellow"])),
        Self(
            "an emulator", .emulator, .review, android.with(.emulator, ["suspected": true, "reasons": ["hypervisor"]]),
            honest: android.with(.emulator, ["form_factor": "chromebook", "hypervisor": true])),
        Self("the Simulator", .emulator, .review, ios.with(.simulator, ["is_simulator": true])),
        Self(
            "Android on a PC", .virtualComputer, .secondFactor,
            android.with(.emulator, ["suspected": true, "form_factor": "pc"])),
        Self("a jailbreak", .jailbreakFiles, .review, ios.with(.jailbreakFiles, ["found_paths": ["/var/jb"]])),
        Self(
            "a shell on an iPhone", .jailbreakFiles, .review, ios.with(.jailbreakFiles, ["found_paths": ["/bin/bash"]])),
        Self(
            "a jailbreak that claims to be a Mac", .jailbreakFiles, .review,
            ios.with(.device, ["model_identifier": "Mac14,2"]).with(
                .jailbreakFiles, ["found_paths": ["/bin/sh", "/var/jb"]])),
        Self(
            "a Mac", .macFiles, .secondFactor,
            ios.with(.device, ["model_identifier": "Mac14,2"]).with(.jailbreakFiles, ["found_paths": ["/bin/sh"]])),
        Self("no sandbox", .sandboxBroken, .review, ios.with(.sandbox, ["write_outside_sandbox_succeeded": true])),
        Self(
            "developer options", .developerOptions, .allow,
            android.with(.developerSettings, ["developer_options_enabled": true, "adb_enabled": true])),
        Self("a VPN", .vpn, .allow, ios.with(.network, ["vpn_active": true])),
        Self("a proxy", .httpProxy, .allow, android.with(.network, ["http_proxy_configured": true])),
        Self(
            "an old patch", .oldSecurityPatch, .allow, android.with(.device, ["security_patch": "2024-09-01"]),
            honest: android.with(.device, ["security_patch": "2024-10-01"])),
        Self(
            "the app's own name", .collectorFalseAlarm, .allow,
            ios.with(.appIdentity, ["executable_encrypted": nil]).with(.dyldImages, ["suspicious_tokens": ["wallet"]])),
        Self(
            "a shell's complaint", .collectorFalseAlarm, .allow,
            android.answering(.appHost, nil).asking([]).with(
                .rootShell, ["su_found": true, "su_path": "sh: which: not found"])),
        Self(
            "an encrypted image, compared", .collectorFalseAlarm, .scanAgain,
            ios.with("collector_version", 7).with(.codeIntegrity, ["app_diff_bytes": 4096])),
    ]

    private static let history: [Self] = [
        Self("another signer than before", .signerChanged, .review, android.signed(by: "66"), after: android),
        Self(
            "another hash, same version", .changedWithoutUpdate, .review, apk("77", version: 3200),
            honest: apk("77", version: 3201), runs: [], after: android),
        Self(
            "another split, same version", .changedWithoutUpdate, .review, splits("split_config.en.apk", "77"),
            honest: splits("split_config.ja.apk", "77"), runs: [], after: android),
        Self(
            "from TestFlight to the store", .storeVariant, .allow,
            otherExecutable, honest: store, runs: [], after: store),
        Self(
            "an older build", .olderBuild, .secondFactor, apk("77", version: 999), honest: apk("77", version: 10000),
            runs: [], after: android),
        Self(
            "an older Android", .olderSystem, .secondFactor, android.with(.device, ["sdk_int": 34]),
            honest: android.with(.device, ["sdk_int": 36]), after: android),
        Self(
            "an older patch", .olderSystem, .secondFactor, android.with(.device, ["security_patch": "2026-08-05"]),
            honest: android.with(.device, ["security_patch": "2026-08-05"]).on(level: 36), after: android),
        Self(
            "Play's swap after a system update", .storeVariant, .allow, apk("77", version: 3200).on(level: 36),
            runs: [], after: android),
        Self(
            "an older collector", .olderCollector, .secondFactor, android.with("collector_version", 14),
            honest: apk("77", version: 3201).with("collector_version", 12), runs: [], after: android),
        Self(
            "a probe that is left out", .silentProbe, .secondFactor, android.answering(.appHost, nil).asking([]),
            honest: android.asking([]), after: android),
        Self(
            "a personal probe that is left out", .silentProbe, .secondFactor, android.answering(.accessibility, nil),
            honest: android.answering(.accessibility, ["status": "not_enabled"]), after: android),
        Self(
            "a probe that fails", .silentProbe, .secondFactor, android.answering(.accessibility, ["status": "error"]),
            honest: android.answering(.location, ["status": "error"]), after: android),
        Self(
            "SELinux, back on", .intermittentFinding, .secondFactor, android,
            honest: android.with("collected_at", 1_790_003_675),
            after: android.with(.selinux, ["mode": "permissive"])),
        Self(
            "counts that a scan has reset", .recentlyDriven, .secondFactor, android, honest: android.asking([]),
            after: driven(from: play, isTool: false)),
        Self(
            "an older iOS", .olderSystem, .secondFactor, ios.with(.device, ["os_version": "18.4.1"]),
            honest: ios.with(.device, ["os_version": "18.10"]), after: ios),
        Self(
            "another model", .modelChanged, .review, android.with(.device, ["model": "Heron 6"]),
            honest: android.with(.device, ["model": nil]), after: android),
    ]

    private static let personal: [Self] = [
        Self("a screen reader", .accessibilityService, .allow, driven(from: play, isTool: true)),
        Self("its taps", .injectedInput, .allow, android.with(.accessibility, ["clicks_without_touch": 3])),
        Self(
            "a sideloaded service", .sideloadedService, .allow,
            android.with(.accessibility, ["services": [app("org.helper", from: "")]]),
            honest: android.with(.accessibility, ["services": [app("org.helper", from: nil)]])),
        Self(
            "a hiding service", .hiddenService, .secondFactor,
            android.with(.accessibility, ["settings_only": ["org.helper/.S"]])),
        Self(
            "a banking trojan", .drivenBySideloadedService, .review, driven(from: "", isTool: false),
            honest: driven(from: play, isTool: true)),
        Self(
            "a store's service that is no tool", .drivenByService, .secondFactor, driven(from: play, isTool: false),
            honest: driven(from: play, isTool: false).with(.accessibility, ["touches_injected": 0])),
        Self(
            "a service from the old phone", .drivenByService, .secondFactor, driven(from: transferTool, isTool: false)),
        Self("a service of hidden origin", .drivenByService, .secondFactor, driven(from: nil, isTool: false)),
        Self(
            "clicks with no gesture", .drivenByService, .secondFactor, clicked(by: [app("org.vault", from: play)]),
            honest: clicked(
                by: [app("org.vault", from: play), app("org.reader", from: play)], tools: ["org.reader/.Service"])),
        Self(
            "sideloaded clicks beside a tool", .drivenByService, .secondFactor,
            clicked(by: [app("org.vault", from: ""), app("org.reader", from: play)], tools: ["org.reader/.Service"])),
        Self(
            "a store's tool", .drivenByTool, .allow, driven(from: play, isTool: true),
            honest: driven(from: play, isTool: false).with(
                .accessibility, ["services": [["package": "org.helper", "system": true]]])),
        Self(
            "clicks beside an idle system service", .drivenByService, .secondFactor,
            clicked(by: [app("org.vault", from: play), ["package": "org.maker", "system": true]])),
        Self("a sideloaded screen reader", .drivenBySideloadedTool, .secondFactor, driven(from: "", isTool: true)),
        Self(
            "a listener", .sideloadedListener, .allow,
            android.with(.notificationAccess, ["listeners": [app("org.helper", from: "")]])),
        Self(
            "remote control", .remoteControlApp, .allow,
            android.with(.otherAccess, ["remote_access_apps": [app("org.helper", from: play)]])),
        Self(
            "an administrator", .sideloadedAdmin, .allow,
            android.with(.otherAccess, ["device_admins": [app("org.helper", from: "")]])),
        Self(
            "an SMS app", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["sms_app": app("org.helper", from: "")]),
            honest: android.with(.otherAccess, ["sms_app": app("org.helper", from: play)])),
        Self(
            "an SMS app from an installer that is no store", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["sms_app": app("org.helper", from: "com.android.packageinstaller")]),
            honest: android.with(.otherAccess, ["sms_app": app("org.helper", from: transferTool)])),
        Self(
            "a call app", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["call_app": app("org.helper", from: "")])),
        Self("a recording", .screenCaptured, .allow, ios.with(.screenCapture, ["recording": true])),
        Self("a display", .externalDisplay, .allow, android.with(.screenCapture, ["external_displays": 1])),
        Self("a faked location", .fakedLocation, .secondFactor, android.with(.mockLocation, ["mock": true])),
        Self("a receiver", .locationAccessory, .allow, ios.with(.mockLocation, ["accessory": true])),
        Self("an old fix", .staleLocation, .allow, ios.with(.location, ["age_seconds": 86_401])),
        Self(
            "the emulator's network", .emulatorAddress, .allow,
            android.with(.localAddresses, ["addresses": [["interface": "eth0", "address": "10.0.2.15"]]])),
    ]
}
