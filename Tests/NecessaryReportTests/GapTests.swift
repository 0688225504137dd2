import NecessaryCore
import NecessaryReport
import Testing

struct GapTests {
    @Test(arguments: ["error", "unsupported", "not_enabled"])
    func aRequiredProbeMustBeOK(status: String) {
        let draft = Draft.android.answering(.network, ["status": .string(status)])
        #expect(draft.findings == ["probe_not_ok network.status"])
        #expect(draft.judged.judgement == .incomplete)
        #expect(draft.asking([.device], optional: [.network]).findings == [])
    }

    static let needs: [(PhonePlatform, ProbeName, String)] = [
        (.android, .appIdentity, "package_name apk_sha256 cert_sha256 debuggable allow_backup"),
        (.android, .debugState, "debugger_connected waiting_for_debugger"), (.android, .tracer, "tracer_pid"),
        (.android, .rootFiles, "found_paths test_keys"), (.android, .rootShell, "su_found"),
        (.android, .systemProperties, "properties"), (.android, .selinux, "mode getenforce enforce_value"),
        (.android, .mounts, "protected_rw_mounts"), (.android, .runtimeMaps, "suspicious_tokens maps_lines"),
        (.android, .fridaPorts, "open_ports"), (.android, .emulator, "suspected"), (.android, .device, "sdk_int"),
        (.android, .instrumentationThreads, "frida_threads glib_threads token_threads thread_count"),
        (.android, .execMappings, "wx_mappings deleted_exec_mappings deleted_exec_own_code maps_lines"),
        (
            .android, .codeIntegrity,
            "checked diff_bytes ext_diff_bytes app_diff_bytes core_compared_bytes ext_compared_bytes "
                + "app_compared_bytes core_expected_bytes ext_expected_bytes app_expected_bytes"
        ),
        (.android, .developerSettings, "developer_options_enabled adb_enabled"), (.android, .network, "vpn_active"),
        (.android, .appHost, "loaded_from data_folder uid_matches uid_other_apps preload_other_apps other_app_code"),
        (.android, .runtime, "runtime_version brotli_decoder_present"), (.android, .localAddresses, "addresses"),
        (.android, .accessibility, "services settings_only truncated"),
        (.android, .notificationAccess, "listeners truncated"),
        (.android, .otherAccess, "device_admins remote_access_apps truncated"),
        (.android, .screenCapture, "recording external_displays"),
        (.android, .location, "permission latitude longitude age_seconds"),
        (.android, .mockLocation, "permission mock age_seconds"),
        (.ios, .appIdentity, "bundle_id executable_sha256"), (.ios, .debugger, "traced"),
        (.ios, .codeSigning, "signing_identifier team_identifier get_task_allow"),
        (.ios, .jailbreakFiles, "found_paths"), (.ios, .sandbox, "write_outside_sandbox_succeeded"),
        (.ios, .dyldImages, "suspicious_tokens"), (.ios, .environment, "dyld_insert_libraries"),
        (.ios, .simulator, "is_simulator"), (.ios, .device, "os_version"), (.ios, .network, "vpn_active"),
        (
            .ios, .codeIntegrity,
            "checked app_diff_bytes app_compared_bytes app_expected_bytes app_skipped_bytes app_unreadable_bytes "
                + "app_images_expected app_images_compared app_images_skipped app_images_unreadable app_complete "
                + "main_executable_compared"
        ),
        (.ios, .location, "permission latitude longitude age_seconds"),
        (.ios, .mockLocation, "permission mock age_seconds"),
    ]

    @Test(arguments: needs)
    func needsTheseFieldsAndNoOthers(platform: PhonePlatform, probe: ProbeName, fields: String) throws {
        let draft = Draft(platform).asking([probe])
        let sent = try #require(draft.json["probe_results"]?[probe.rawValue]?.object).members.map(\.name)
        let missed = sent.filter { draft.with(probe, [$0: nil]).findings.contains("field_missing \(probe).\($0)") }
        #expect(missed.sorted() == fields.split(separator: " ").map(String.init).sorted())
    }

    @Test func anUnreadPartIsOneCause() {
        let settings = Draft.android.with(
            .developerSettings, ["adb_enabled": nil, "unread": ["adb_enabled": "denied"]])
        #expect(
            settings.judged.findings.map(\.description) == ["developer_settings.adb_enabled: was not read (denied)"])
        #expect(settings.findings == ["part_unread developer_settings.adb_enabled"])
        #expect(Draft.android.with(.fridaPorts, ["unread": reasons(1)]).findings == ["part_unread frida_ports.unread"])
        #expect(Draft.android.with(.fridaPorts, ["unread": [:]]).findings == [])
    }

    @Test(arguments: [ProbeName.accessibility, .notificationAccess, .otherAccess])
    func aListOfAppsMustBeWhole(probe: ProbeName) {
        let draft = Draft.android.with(probe, ["truncated": true])
        #expect(draft.asking([probe]).findings == ["list_truncated \(probe).truncated"])
        #expect(draft.findings == [])
    }

    @Test(arguments: [ProbeName.appHost, .localAddresses])
    func otherListsMayBeCut(probe: ProbeName) {
        #expect(Draft.android.with(probe, ["truncated": true]).asking([probe]).findings == [])
    }

    @Test(arguments: [
        (ProbeName.runtimeMaps, "maps_lines"), (.execMappings, "maps_lines"), (.instrumentationThreads, "thread_count"),
    ])
    func readingNothingIsAGap(probe: ProbeName, field: String) {
        #expect(Draft.android.with(probe, [field: 0]).findings == ["nothing_read \(probe).\(field)"])
        #expect(Draft.android.with(probe, [field: 1]).findings == [])
    }

    @Test(arguments: PhonePlatform.allCases)
    func aComparisonThatNeverRanIsOneCause(platform: PhonePlatform) {
        let draft = Draft(platform).answering(
            .codeIntegrity, ["status": "ok", "checked": false, "reason": "maps_empty"])
        #expect(draft.findings == ["code_not_checked code_integrity.checked"])
        #expect(draft.judged.judgement == .incomplete)
    }

    @Test(arguments: ["core", "ext", "app"])
    func anAndroidRegionMustBeCompared(region: String) {
        func draft(compared: Int64) -> Draft {
            Draft.android.with(
                .codeIntegrity,
                [
                    "\(region)_expected_bytes": 10, "\(region)_compared_bytes": .integer(compared),
                    "\(region)_unreadable_bytes": .integer(10 - compared), "\(region)_complete": nil,
                ])
        }
        let field = "code_integrity.\(region)_compared_bytes"
        #expect(draft(compared: 0).findings == ["nothing_compared \(field)"])
        #expect(draft(compared: 1).findings == ["code_partly_compared \(field)"])
        #expect(draft(compared: 9).judged.judgement == .partial)
        #expect(draft(compared: 9).asking([.tracer]).findings == [])
        #expect(draft(compared: 10).findings == [])
    }

    @Test func protectionMustBeRestored() {
        let draft = Draft.android.with(.codeIntegrity, ["protect_restore_failures": 1])
        #expect(draft.findings == ["protection_not_restored code_integrity.protect_restore_failures"])
        #expect(draft.judged.judgement == .partial)
    }

    @Test func anEncryptedExecutableIsPartlyCompared() {
        let draft = Draft.ios.with(
            .codeIntegrity,
            [
                "app_images_compared": 3, "app_images_skipped": 1, "app_compared_bytes": 2_000_000,
                "app_skipped_bytes": 6_000_000, "app_complete": false, "main_executable_compared": false,
            ])
        #expect(draft.findings == ["code_partly_compared code_integrity.app_complete"])
        #expect(draft.judged.judgement == .partial)
    }

    @Test func someIOSCodeMustBeCompared() {
        let draft = Draft.ios.with(.codeIntegrity, ["app_compared_bytes": 0, "app_expected_bytes": 0])
        #expect(draft.findings.last == "nothing_compared code_integrity.app_compared_bytes")
    }

    @Test func aRequiredProbeThatIsUnknownGoesByItsStatus() {
        let probe = ProbeName(rawValue: "barometer")
        let draft = Draft.ios.asking([probe])
        #expect(draft.findings == ["probe_missing barometer"])
        #expect(draft.answering(probe, ["status": "ok"]).findings == [])
        #expect(draft.answering(probe, ["status": "unsupported"]).findings == ["probe_not_ok barometer.status"])
        #expect(draft.answering(probe, .null).findings == ["probe_not_ok barometer.status"])
        #expect(draft.answering(probe, ["status": "ok", "unread": ["x"]]).findings == ["part_unread barometer.unread"])
    }
}
