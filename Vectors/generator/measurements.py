"""What two made-up, honest phones measure."""

from wire import Object, derive

APP = "org.example.wallet"


def ok(**fields: object) -> Object:
    return {"status": "ok", **fields}


def coverage(region: str, compared: int, skipped: int = 0, unreadable: int = 0) -> Object:
    expected = compared + skipped + unreadable
    return {
        f"{region}_expected_bytes": expected,
        f"{region}_compared_bytes": compared,
        f"{region}_skipped_bytes": skipped,
        f"{region}_unreadable_bytes": unreadable,
        f"{region}_complete": 0 < compared == expected,
    }


def images(compared: int, skipped: int = 0, unreadable: int = 0) -> Object:
    return {
        "app_images_expected": compared + skipped + unreadable,
        "app_images_compared": compared,
        "app_images_skipped": skipped,
        "app_images_unreadable": unreadable,
    }


# The probes that a scan requires, by docs/spec/scans.md.
REQUIRED: dict[str, Object] = {
    "android": {
        "runtime_maps": ok(suspicious_tokens=[], maps_lines=1900),
        "frida_ports": ok(open_ports=[]),
        "instrumentation_threads": ok(frida_threads=[], glib_threads=[], token_threads=[], thread_count=41),
        "exec_mappings": ok(wx_mappings=0, deleted_exec_mappings=0, deleted_exec_own_code=0, maps_lines=1900),
        "tracer": ok(tracer_pid=0),
        "debug_state": ok(debugger_connected=False, waiting_for_debugger=False),
        "code_integrity": ok(checked=True, diff_bytes=0, ext_diff_bytes=0, app_diff_bytes=0)
        | coverage("core", 5000)
        | coverage("ext", 3000)
        | coverage("app", 8000),
        "app_identity": ok(
            package_name=APP,
            apk_sha256=derive("apk").hex(),
            cert_sha256=[derive("certificate").hex()],
            debuggable=False,
            allow_backup=False,
        ),
        "root_files": ok(found_paths=[], test_keys=False),
        "root_shell": ok(su_found=False),
        "system_properties": ok(properties={"ro.secure": "1"}),
        "selinux": ok(mode="enforcing", getenforce="Enforcing", enforce_value="1"),
        "mounts": ok(protected_rw_mounts=[]),
        "developer_settings": ok(developer_options_enabled=False, adb_enabled=False),
        "emulator": ok(suspected=False),
    },
    "ios": {
        "dyld_images": ok(suspicious_tokens=[]),
        "environment": ok(dyld_insert_libraries=""),
        "debugger": ok(traced=False),
        "code_integrity": ok(checked=True, app_diff_bytes=0, main_executable_compared=True)
        | images(3)
        | coverage("app", 8000),
        "app_identity": ok(bundle_id=APP, executable_sha256=derive("executable").hex()),
        "code_signing": ok(signing_identifier=APP, team_identifier="EXAMPLE001", get_task_allow=False),
        "jailbreak_files": ok(found_paths=[]),
        "sandbox": ok(write_outside_sandbox_succeeded=False),
        "simulator": ok(is_simulator=False),
    },
}

_ON_BOTH = {
    "network": ok(vpn_active=False),
    "runtime": ok(runtime_version="10.0.0", brotli_decoder_present=False),
    "local_addresses": ok(addresses=[{"interface": "wlan0", "address": "198.51.100.7"}]),
    "screen_capture": ok(recording=False, external_displays=0),
    "location": ok(permission="precise", latitude=51.5, longitude=-0.125, age_seconds=20, fix_time=1_798_761_580),
    "mock_location": ok(permission="precise", mock=False, age_seconds=20, fix_time=1_798_761_580),
}

EVERY_PROBE: dict[str, Object] = {
    "android": {
        **REQUIRED["android"],
        **_ON_BOTH,
        "device": ok(sdk_int=34),
        "app_host": ok(
            loaded_from="installed",
            data_folder="own",
            uid_matches=True,
            uid_other_apps=[],
            preload_other_apps=[],
            other_app_code=[],
        ),
        "accessibility": ok(services=[], settings_only=[], truncated=False),
        "notification_access": ok(listeners=[{"package": "org.example.watch"}], truncated=False),
        "other_access": ok(device_admins=[], remote_access_apps=[], truncated=False),
    },
    "ios": {**REQUIRED["ios"], **_ON_BOTH, "device": ok(os_version="18.1")},
}

LOWEST_COLLECTOR = {"android": 8, "ios": 5}
