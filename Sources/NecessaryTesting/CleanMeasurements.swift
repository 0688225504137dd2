/// What an honest phone answers. Every value is made up, and any plan that the platform can meet finds it `complete`.
public enum CleanMeasurements {
    /// An answer to every probe, personal ones included. On iOS, the three about other apps are `unsupported`.
    public static func probeResults(on platform: PhonePlatform) -> JSONObject {
        switch platform {
        case .android: android
        case .ios: ios
        }
    }

    /// The version of a collector that is new enough to send all of ``probeResults(on:)``.
    public static func collectorVersion(on platform: PhonePlatform) -> Int {
        switch platform {
        case .android: 15
        case .ios: 10
        }
    }

    /// An honest phone's answers as a judged report, such as `ReleaseRecords.record(_:)` takes. `change` can alter the
    /// answers before they are judged.
    public static func judgedReport(
        on platform: PhonePlatform, collectorVersion: Int? = nil, change: (inout JSONObject) -> Void = { _ in }
    ) -> JudgedReport {
        var results = probeResults(on: platform)
        change(&results)
        let report = unsignedReport(
            on: platform, collector: collectorVersion ?? self.collectorVersion(on: platform), results: results)
        return JudgedReport(report, plan: ProbePlan(inferredFrom: report))
    }

    /// A well-formed report around `results`, which answers no real challenge.
    package static func unsignedReport(on platform: PhonePlatform, collector: Int, results: JSONObject) -> JSONObject {
        [
            "version": 1, "platform": .string(platform.rawValue), "collector_version": .integer(Int64(collector)),
            "installation_id": "5d1c7a90-3b2e-4f68-9a41-c07e8d2b6f13",
            "challenge_id": "e84f0b27-91ac-4d35-b6e2-7a3c5f1d9048",
            "challenge_nonce": .string(Base64URL.encode(200..<232)), "collected_at": 1_790_000_075,
            "probe_results": .object(results),
        ]
    }

    private static let android: JSONObject = [
        "app_identity": ok([
            "package_name": appID, "version_name": "3.2.0", "version_code": 3200, "apk_sha256": digest("a1"),
            "split_apks": [
                ["name": "split_config.en.apk", "sha256": digest("b2")],
                ["name": "split_config.xxhdpi.apk", "sha256": digest("c3")],
            ],
            "cert_sha256": [signer], "current_signers": [signer], "signing_lineage": [],
            "debuggable": false, "allow_backup": false, "installer_package": playStore,
            "source_dir": "/data/app/org.example.wallet-2/base.apk",
        ]),
        "app_host": ok([
            "loaded_from": "installed", "data_folder": "own", "uid_matches": true, "uid_other_apps": [],
            "preload_other_apps": [], "other_app_code": [], "truncated": false,
        ]),
        "debug_state": ok(["debugger_connected": false, "waiting_for_debugger": false, "jdwp_thread": false]),
        "tracer": ok(["tracer_pid": 0, "seccomp": 2, "no_new_privs": 1]),
        "runtime_maps": ok(["suspicious_tokens": [], "suspicious_line_count": 0, "maps_lines": 2750]),
        "frida_ports": ok(["open_ports": []]),
        "instrumentation_threads": ok([
            "frida_threads": [], "glib_threads": [], "token_threads": [], "thread_count": 57,
        ]),
        "exec_mappings": ok([
            "wx_mappings": 0, "wx_bytes": 0, "wx_size_classes": "", "wx_smallest_bytes": 0, "wx_largest_bytes": 0,
            "deleted_exec_mappings": 0, "deleted_exec_own_code": 0, "deleted_exec_jit": 2, "anon_exec_labeled": 3,
            "anon_exec_unlabeled": 0, "anon_exec_unlabeled_bytes": 0, "maps_lines": 2750, "samples": [],
        ]),
        "code_integrity": ok([
            "checked": true, "diff_bytes": 0, "core_diff_bytes": 0, "ext_diff_bytes": 0, "app_diff_bytes": 0,
            "core_expected_bytes": 7_000_000, "core_compared_bytes": 7_000_000, "core_skipped_bytes": 0,
            "core_unreadable_bytes": 0, "core_complete": true,
            "ext_expected_bytes": 3_000_000, "ext_compared_bytes": 3_000_000, "ext_skipped_bytes": 0,
            "ext_unreadable_bytes": 0, "ext_complete": true,
            "app_expected_bytes": 9_000_000, "app_compared_bytes": 9_000_000, "app_skipped_bytes": 0,
            "app_unreadable_bytes": 0, "app_complete": true,
            "ext_libs_diff": 0, "app_libs_diff": 0, "diffed_libs": "", "app_outside_count": 1,
            "app_outside_files": ["base.odex"], "protect_restore_failures": 0, "xom_regions_unlocked": 0,
            "xom_regions_unreadable": 0, "elapsed_ms": 95,
        ]),
        "root_files": ok(["found_paths": [], "test_keys": false, "build_tags": "release-keys"]),
        "root_shell": ok(["su_found": false, "su_path": ""]),
        "system_properties": ok([
            "properties": [
                "ro.boot.flash.locked": "1", "ro.boot.vbmeta.device_state": "locked",
                "ro.boot.verifiedbootstate": "green", "ro.boot.veritymode": "enforcing",
                "ro.build.tags": "release-keys", "ro.build.type": "user", "ro.debuggable": "0", "ro.secure": "1",
            ]
        ]),
        "selinux": ok(["mode": "enforcing", "getenforce": "Enforcing", "enforce_value": ""]),
        "mounts": ok(["protected_rw_mounts": []]),
        "developer_settings": ok(["developer_options_enabled": false, "adb_enabled": false]),
        "emulator": ok([
            "suspected": false, "reasons": [], "model": "Heron 5", "manufacturer": "Example", "product": "heron_eu",
            "hardware": "heron", "form_factor": "phone_or_tablet", "cpu_implementers": ["0x41"],
            "abis": ["arm64-v8a"], "machine": "aarch64",
        ]),
        "device": ok([
            "sdk_int": 35, "release": "15", "security_patch": "2026-09-05", "manufacturer": "Example",
            "brand": "example", "model": "Heron 5", "device": "heron", "build_id": "HR5.260905.001",
            "fingerprint": "example/heron_eu/heron:15/HR5.260905.001/700:user/release-keys", "abi": "arm64-v8a",
            "page_size": 4096,
        ]),
        "network": ok([
            "vpn_active": false, "http_proxy_configured": false, "transports": ["cellular"], "interfaces": ["rmnet0"],
        ]),
        "runtime": runtime,
        "local_addresses": localAddresses(on: "rmnet0"),
        "accessibility": ok([
            "services": [], "settings_only": [], "tool_services": [], "gesture_services": [], "truncated": false,
            "keyboard": [
                "package": "org.example.keyboard", "service": "org.example.keyboard.Input", "system": true,
                "installer": "",
            ],
            "touches": 23, "touches_injected": 0, "clicks_without_touch": 0, "counted_seconds": 48,
        ]),
        "notification_access": ok([
            "listeners": [
                [
                    "package": "org.example.watch", "service": "org.example.watch.Mirror", "system": false,
                    "installer": playStore,
                ]
            ],
            "truncated": false,
        ]),
        "other_access": ok([
            "device_admins": [], "remote_access_apps": [], "truncated": false,
            "call_app": ["package": "org.example.dialer", "system": true, "installer": ""],
            "sms_app": ["package": "org.example.messages", "system": true, "installer": ""],
        ]),
        "screen_capture": screenCapture,
        "location": ok(fix + position + [("provider", "network")]),
        "mock_location": ok(fix + [("mock", false)]),
    ]

    private static let ios: JSONObject = [
        "app_identity": ok([
            "bundle_id": appID, "version_name": "3.2.0", "version_code": "3200", "executable_sha256": digest("e5"),
            "executable_bytes": 6_500_000, "executable_encrypted": false,
        ]),
        "code_signing": ok([
            "signing_identifier": appID, "team_identifier": team, "get_task_allow": false, "signed": true,
            "code_directory_flags": 0, "entitlement_count": 6,
        ]),
        "debugger": ok(["traced": false]),
        "jailbreak_files": ok(["found_paths": [], "checked_count": 20]),
        "sandbox": ok(["write_outside_sandbox_succeeded": false, "probe_path": "/private/outside.txt"]),
        "dyld_images": ok(["suspicious_tokens": [], "suspicious_image_count": 0, "image_count": 704]),
        "environment": ok(["dyld_insert_libraries": ""]),
        "simulator": ok(["is_simulator": false, "model": "iPhone17,3"]),
        "code_integrity": ok([
            "checked": true, "app_diff_bytes": 0, "app_libs_diff": 0, "diffed_libs": "",
            "app_images_expected": 4, "app_images_compared": 4, "app_images_skipped": 0, "app_images_unreadable": 0,
            "app_expected_bytes": 8_000_000, "app_compared_bytes": 8_000_000, "app_skipped_bytes": 0,
            "app_unreadable_bytes": 0, "app_complete": true, "main_executable_compared": true,
            "app_segment_compared_bytes": 11_000_000, "app_segment_diff_bytes": 0,
            "system_images_unreadable": 700, "system_bucket_reason": "dyld_shared_cache_has_no_backing_files",
            "diff_bytes": 0, "core_compared_bytes": 0, "core_diff_bytes": 0, "ext_compared_bytes": 0,
            "ext_diff_bytes": 0, "ext_libs_diff": 0,
        ]),
        "device": ok(["os_version": "18.5", "os_build": "22F76", "model_identifier": "iPhone17,3", "page_size": 16384]),
        "network": ok(["vpn_active": false, "http_proxy_configured": false, "scoped_interfaces": ["en0"]]),
        "runtime": runtime,
        "local_addresses": localAddresses(on: "en0"),
        "accessibility": otherAppsAreHidden,
        "notification_access": otherAppsAreHidden,
        "other_access": otherAppsAreHidden,
        "screen_capture": screenCapture,
        "location": ok(fix + position),
        "mock_location": ok(fix + [("mock", false), ("accessory", false)]),
    ]

    static let appID: JSONValue = "org.example.wallet"
    static let signer: JSONValue = digest("d4")
    static let team: JSONValue = "EXAMPLE001"
    private static let playStore: JSONValue = "com.android.vending"
    private static let runtime: JSONValue = ok(["runtime_version": "10.0.1", "brotli_decoder_present": false])
    private static let screenCapture: JSONValue = ok(["recording": false, "external_displays": 0])
    private static let otherAppsAreHidden: JSONValue = ["status": "unsupported", "reason": "other apps are hidden"]
    private static let fix: [JSONObject.Member] = [
        ("permission", "precise"), ("age_seconds", 75), ("fix_time", 1_790_000_000),
    ]
    private static let position: [JSONObject.Member] = [
        ("latitude", 47.3769), ("longitude", 8.5417), ("accuracy_m", 18.5),
    ]

    private static func localAddresses(on interface: JSONValue) -> JSONValue {
        ok(["addresses": [["interface": interface, "address": "192.0.2.44"]], "truncated": false])
    }

    private static func digest(_ byte: String) -> JSONValue {
        .string(String(repeating: byte, count: 32))
    }

    private static func ok(_ fields: JSONObject) -> JSONValue {
        ok(fields.members)
    }

    private static func ok(_ fields: [JSONObject.Member]) -> JSONValue {
        .object(JSONObject([("status", "ok")] + fields.map { ($0.name, $0.value) }))
    }
}
