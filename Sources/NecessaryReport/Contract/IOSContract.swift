extension ReportContract {
    static let iosProbes: KeyValuePairs<ProbeName, ProbeRule> = [
        .dyldImages: ProbeRule(
            .essential,
            needed: ["suspicious_tokens": .anyList], untyped: ["suspicious_image_count", "image_count"]),
        // This probe is not essential, because the contract's own sample plan leaves it out.
        .environment: ProbeRule(.alwaysAsked, needed: ["dyld_insert_libraries": .text]),
        .debugger: ProbeRule(.essential, needed: ["traced": .flag]),
        .codeIntegrity: ProbeRule(
            .essential,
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
        .appIdentity: ProbeRule(
            .essential,
            needed: ["bundle_id": .text, "executable_sha256": .text], optional: ["executable_encrypted": .flag],
            untyped: ["version_name", "version_code", "executable_bytes"]),
        .codeSigning: ProbeRule(
            .essential,
            needed: ["signing_identifier": .text, "team_identifier": .text, "get_task_allow": .flag],
            untyped: [
                "signed", "signature_absent", "signature_parse_error", "code_directory_flags", "entitlement_count",
            ]),
        .jailbreakFiles: ProbeRule(.essential, needed: ["found_paths": .anyList], untyped: ["checked_count"]),
        .sandbox: ProbeRule(.essential, needed: ["write_outside_sandbox_succeeded": .flag], untyped: ["probe_path"]),
        .simulator: ProbeRule(.variable, needed: ["is_simulator": .flag], untyped: ["model"]),
        .device: ProbeRule(
            .volunteered(.essential),
            needed: ["os_version": .text],
            optional: ["os_build": .text, "model_identifier": .text, "page_size": .counter]),
        .network: ProbeRule(
            .volunteered(.extra),
            needed: ["vpn_active": .flag], optional: ["http_proxy_configured": .flag, "scoped_interfaces": .anyList]),
        .runtime: .runtime,
        .localAddresses: .localAddresses,
        // An iOS app cannot see other apps, so these three have a status and no more.
        .accessibility: ProbeRule(.personal),
        .notificationAccess: ProbeRule(.personal),
        .otherAccess: ProbeRule(.personal),
        .screenCapture: .screenCapture,
        .location: ProbeRule(
            .personal,
            needed: ProbeRule.locationNeeds, optional: ["accuracy_m": .accuracyInMetres, "fix_time": .counter]),
        .mockLocation: ProbeRule(
            .personal,
            needed: ProbeRule.mockLocationNeeds, optional: ["fix_time": .counter, "accessory": .flag]),
    ]
}
