extension ReportContract {
    static let androidProbes: KeyValuePairs<ProbeName, ProbeRule> = [
        .runtimeMaps: ProbeRule(
            .essential,
            needed: ["suspicious_tokens": .anyList, "maps_lines": .counter],
            optional: ["suspicious_line_count": .counter], itemsRead: "maps_lines"),
        .fridaPorts: ProbeRule(.essential, needed: ["open_ports": .anyList]),
        .instrumentationThreads: ProbeRule(
            .essential,
            needed: [
                "frida_threads": .anyList, "glib_threads": .anyList, "token_threads": .anyList,
                "thread_count": .counter,
            ], itemsRead: "thread_count"),
        .execMappings: ProbeRule(
            .essential,
            needed: [
                "wx_mappings": .counter, "deleted_exec_mappings": .counter, "deleted_exec_own_code": .counter,
                "maps_lines": .counter,
            ],
            optional: [
                "wx_bytes": .counter, "wx_size_classes": .text, "wx_smallest_bytes": .counter,
                "wx_largest_bytes": .counter, "deleted_exec_jit": .counter, "anon_exec_labeled": .counter,
                "anon_exec_unlabeled": .counter, "anon_exec_unlabeled_bytes": .counter, "samples": .anyList,
            ], itemsRead: "maps_lines"),
        .tracer: ProbeRule(.essential, needed: ["tracer_pid": .counter], untyped: ["seccomp", "no_new_privs"]),
        .debugState: ProbeRule(
            .essential,
            needed: ["debugger_connected": .flag, "waiting_for_debugger": .flag], optional: ["jdwp_thread": .flag]),
        .codeIntegrity: ProbeRule(
            .essential,
            needed: [
                "checked": .flag, "core_compared_bytes": .counter, "diff_bytes": .counter,
                "ext_compared_bytes": .counter, "ext_diff_bytes": .counter,
                "app_compared_bytes": .counter, "app_diff_bytes": .counter,
            ],
            onceChecked: [
                "core_expected_bytes": .counter, "ext_expected_bytes": .counter, "app_expected_bytes": .counter,
            ],
            optional: [
                "core_skipped_bytes": .counter, "core_unreadable_bytes": .counter, "core_complete": .flag,
                "ext_skipped_bytes": .counter, "ext_unreadable_bytes": .counter, "ext_complete": .flag,
                "app_skipped_bytes": .counter, "app_unreadable_bytes": .counter, "app_complete": .flag,
                "protect_restore_failures": .counter, "xom_regions_unlocked": .counter,
                "xom_regions_unreadable": .counter, "elapsed_ms": .counter, "app_outside_count": .counter,
                "app_outside_files": .list(of: .boundedText(1...128), atMost: 32, .distinct),
            ],
            untyped: ["core_diff_bytes", "ext_libs_diff", "app_libs_diff", "diffed_libs"]),
        .appIdentity: ProbeRule(
            .essential,
            needed: [
                "package_name": .text, "apk_sha256": .digest, "cert_sha256": .list(of: .digest, atMost: .max),
                "debuggable": .flag, "allow_backup": .flag,
            ],
            optional: ["current_signers": .signers, "signing_lineage": .signers, "split_apks": .splits],
            untyped: ["version_name", "version_code", "installer_package", "source_dir"]),
        .rootFiles: ProbeRule(
            .essential, needed: ["found_paths": .anyList, "test_keys": .flag], untyped: ["build_tags"]),
        .rootShell: ProbeRule(.essential, needed: ["su_found": .flag], untyped: ["su_path"]),
        .systemProperties: ProbeRule(.variable, needed: ["properties": .anyObject]),
        .selinux: ProbeRule(
            .variable,
            needed: [
                "mode": .oneOf(["enforcing", "permissive", "disabled", "unknown"]), "getenforce": .text,
                "enforce_value": .text,
            ]),
        .mounts: ProbeRule(.variable, needed: ["protected_rw_mounts": .anyList]),
        .developerSettings: ProbeRule(.variable, needed: ["developer_options_enabled": .flag, "adb_enabled": .flag]),
        .emulator: ProbeRule(
            .variable,
            needed: ["suspected": .flag],
            optional: [
                "form_factor": .cases(of: AndroidProbes.FormFactor.self), "cpu_vendor": .text, "cpu_model": .text,
                "cpu_implementers": .list(of: .boundedText(1...8), atMost: 8), "hypervisor": .flag,
                "abis": .list(of: .boundedText(1...32), atMost: 8), "machine": .text,
            ],
            untyped: ["reasons", "model", "manufacturer", "product", "hardware"]),
        .appHost: ProbeRule(
            .volunteered(.wholeIfSent),
            needed: [
                "loaded_from": .cases(of: AndroidProbes.PackageLocation.self),
                "data_folder": .cases(of: AndroidProbes.DataFolder.self), "uid_matches": .flag,
                "uid_other_apps": .packages, "preload_other_apps": .packages, "other_app_code": .packages,
            ],
            optional: ["truncated": .flag]),
        .device: ProbeRule(
            .volunteered(.essential),
            needed: ["sdk_int": .counter],
            optional: [
                "release": .text, "security_patch": .text, "manufacturer": .text, "brand": .text, "model": .text,
                "device": .text, "build_id": .text, "fingerprint": .text, "abi": .text, "page_size": .counter,
            ]),
        .network: ProbeRule(
            .volunteered(.extra),
            needed: ["vpn_active": .flag],
            optional: ["http_proxy_configured": .flag, "transports": .anyList, "interfaces": .anyList]),
        .runtime: .runtime,
        .localAddresses: .localAddresses,
        .accessibility: ProbeRule(
            .personal,
            needed: ["services": .apps, "settings_only": .components, "truncated": .flag],
            optional: [
                "keyboard": .app, "tool_services": .components, "gesture_services": .components, "touches": .counter,
                "touches_injected": .counter, "clicks_without_touch": .counter, "counted_seconds": .counter,
            ]),
        .notificationAccess: ProbeRule(.personal, needed: ["listeners": .apps, "truncated": .flag]),
        .otherAccess: ProbeRule(
            .personal,
            needed: ["device_admins": .apps, "remote_access_apps": .apps, "truncated": .flag],
            optional: ["call_app": .app, "sms_app": .app]),
        .screenCapture: .screenCapture,
        .location: ProbeRule(
            .personal,
            needed: ProbeRule.locationNeeds,
            optional: ["accuracy_m": .accuracyInMetres, "fix_time": .counter, "provider": .text]),
        .mockLocation: ProbeRule(.personal, needed: ProbeRule.mockLocationNeeds, optional: ["fix_time": .counter]),
    ]
}

extension Shape {
    fileprivate static let signers: Shape = .list(of: .digest, atMost: 8)
    fileprivate static let splits: Shape = .list(
        of: .record(required: ["name": .boundedText(1...128), "sha256": .digest]), atMost: 64, .ascending(by: "name"))
    fileprivate static let packageName: Shape = .boundedText(1...128, .packageName)
    fileprivate static let packages: Shape = .list(of: .packageName, atMost: 32, .distinct)
    fileprivate static let components: Shape = .list(of: .boundedText(1...200), atMost: 64)
    fileprivate static let app: Shape = .record(
        required: ["package": .packageName],
        optional: ["service": .boundedText(0...200), "system": .flag, "installer": .boundedText(0...128)])
    fileprivate static let apps: Shape = .list(of: .app, atMost: 64)
}
