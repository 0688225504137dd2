import NecessaryTesting

extension FindingCase {
    static let system: [Self] = [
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

}
