extension ReportContract {
    static let iosProbes: [ProbeName: ProbeRule] = [
        .appIdentity: ProbeRule(
            needed: ["bundle_id": .text, "executable_sha256": .text], optional: ["executable_encrypted": .flag],
            untyped: ["version_name", "version_code", "executable_bytes"]),
        .codeSigning: ProbeRule(
            needed: ["signing_identifier": .text, "team_identifier": .text, "get_task_allow": .flag],
            untyped: [
                "signed", "signature_absent", "signature_parse_error", "code_directory_flags", "entitlement_count",
            ]),
        .debugger: ProbeRule(needed: ["traced": .flag]),
        .jailbreakFiles: ProbeRule(needed: ["found_paths": .anyList], untyped: ["checked_count"]),
        .sandbox: ProbeRule(needed: ["write_outside_sandbox_succeeded": .flag], untyped: ["probe_path"]),
        .dyldImages: ProbeRule(
            needed: ["suspicious_tokens": .anyList], untyped: ["suspicious_image_count", "image_count"]),
        .environment: ProbeRule(needed: ["dyld_insert_libraries": .text]),
        .simulator: ProbeRule(needed: ["is_simulator": .flag], untyped: ["model"]),
        .codeIntegrity: ProbeRule(
            needed: ["checked": .flag, "app_compared_bytes": .counter, "app_diff_bytes": .counter],
            onceChecked: [
                "app_images_expected": .counter, "app_images_compared": .counter, "app_images_skipped": .counter,
                "app_images_unreadable": .counter, "app_expected_bytes": .counter, "app_skipped_bytes": .counter,
                "app_unreadable_bytes": .counter, "app_complete": .flag, "main_executable_compared": .flag,
            ],
            optional: ["app_images_not_compared": .reasons, "system_images_unreadable": .counter],
            untyped: [
                "app_libs_diff", "diffed_libs", "app_segment_compared_bytes", "app_segment_diff_bytes", "diff_bytes",
                "core_compared_bytes", "core_diff_bytes", "ext_compared_bytes", "ext_diff_bytes", "ext_libs_diff",
                "system_bucket_reason",
            ]),
        .device: ProbeRule(
            needed: ["os_version": .text],
            optional: ["os_build": .text, "model_identifier": .text, "page_size": .counter]),
        .network: ProbeRule(
            needed: ["vpn_active": .flag], optional: ["http_proxy_configured": .flag, "scoped_interfaces": .anyList]),
        .runtime: .runtime,
        .localAddresses: .localAddresses,
        // An iOS app cannot see other apps, so these three have a status and no more.
        .accessibility: ProbeRule(),
        .notificationAccess: ProbeRule(),
        .otherAccess: ProbeRule(),
        .screenCapture: .screenCapture,
        .location: ProbeRule(
            needed: ProbeRule.locationNeeds, optional: ["accuracy_m": .accuracyInMetres, "fix_time": .counter]),
        .mockLocation: ProbeRule(
            needed: ProbeRule.mockLocationNeeds, optional: ["fix_time": .counter, "accessory": .flag]),
    ]
}
