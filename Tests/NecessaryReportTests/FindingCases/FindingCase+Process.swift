import NecessaryTesting

extension FindingCase {
    static let process: [Self] = [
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

    private static let debuggerThread = android.with(.debugState, ["jdwp_thread": true])
    private static let hiddenFlag = debuggerThread.setting(["ro.debuggable": "", "ro.secure": ""])
    private static let gadget = Draft.jit(blocks: 2).with(.execMappings, ["wx_size_classes": "4096:16,65536:1"])
}
