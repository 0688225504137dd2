"""The standard policy's comparisons: docs/spec/findings.md."""

from dataclasses import dataclass
from uuid import UUID

from measurements import APP, EVERY_PROBE, REQUIRED, coverage, images
from script import START
from spec import FINDINGS
from suite import Suite
from wire import Json, Object, base64url, derive

BLOCK = 65_536
DAY = 86_400
PLAY = "com.android.vending"
OTHER = derive("another file").hex()


def changed(report: Object, **probes: Object | None) -> Object:
    """Each probe gets these fields, or with `None` is left out."""
    results = dict(report["probe_results"])
    for name, fields in probes.items():
        results[name] = fields and results[name] | fields
    return report | {"probe_results": {name: answer for name, answer in results.items() if answer}}


def honest(platform: str, **probes: Object) -> Object:
    names = [*REQUIRED[platform], "device", *(["app_host", "accessibility"] if platform == "android" else [])]
    report = {
        "version": 1,
        "installation_id": str(UUID(int=1)),
        "challenge_id": str(UUID(int=2)),
        "challenge_nonce": base64url(derive("nonce")),
        "platform": platform,
        "collected_at": START,
        "collector_version": 9,
        "probe_results": {name: EVERY_PROBE[platform][name] for name in names},
    }
    return changed(report, **probes)


def later(report: Object, seconds: int) -> Object:
    return report | {"collected_at": START + seconds}


def mapped(*sizes: int) -> Object:
    classes = ",".join(f"{size}:{sizes.count(size)}" for size in sorted(set(sizes), reverse=True))
    return {"wx_mappings": len(sizes), "wx_bytes": sum(sizes), "wx_size_classes": classes}


def code(compared: int = 2, unreadable: int = 0, size: int = 8000) -> Object:
    """Of an iOS app whose executable is encrypted."""
    reasons = {"Wallet": "encrypted"} | {f"image {400 + n}": "no name" for n in range(unreadable)}
    return (
        images(compared, 1, unreadable)
        | coverage("app", size - 5000, 5000)
        | {"main_executable_compared": False, "app_images_not_compared": reasons}
    )


ANDROID = honest(
    "android",
    app_identity={"version_code": 32, "installer_package": PLAY},
    device={"abi": "arm64-v8a", "model": "Heron", "security_patch": "2026-09-05"},
    exec_mappings=mapped(),
)
IPHONE = honest("ios", app_identity={"version_name": "3.2", "version_code": "32"}, code_integrity=code())
NEWER: Object = {"sdk_int": 35}
VARIANT = changed(ANDROID, app_identity={"apk_sha256": OTHER})


def records(phone: Object | None = None, build: Object | None = None, **top: Json) -> Object:
    """One release of each app, on one phone. `phone` and `build` change Android's."""
    android_run = {"hardware": "arm64-v8a", "api_level": 34, "models": ["Heron"], "debugger_thread": False}
    android_run |= {"most_code_bytes": 8000, "most_writable_executable_bytes": 0} | (phone or {})
    apk = {"version_code": "32", "sha256": derive("apk").hex(), "phones": [android_run]} | (build or {})
    executable = {"version_name": "3.2", "version_code": "32", "sha256": derive("executable").hex()}
    ios_build = executable | {"phones": [{"hardware": "", "most_images": 3, "most_code_bytes": 8000}]}
    android = {"platform": "android", "id": APP, "signers": [derive("certificate").hex()], "installers": [PLAY]}
    ios = {"platform": "ios", "id": APP, "teams": ["EXAMPLE001"], "app_store": True}
    return {"format": 1, "apps": [android | {"builds": [apk]}, ios | {"builds": [ios_build]}], **top}


@dataclass
class Cases:
    suite: Suite
    records: Object

    def add(self, name: str, step: str, reasons: str, *reports: Object, near: str | None = None) -> None:
        members = {
            "kind": "assessment",
            "records": self.records,
            "plan": {"required_probes": list(REQUIRED[reports[0]["platform"]]), "optional_probes": ["accessibility"]},
            "reports": reports,
            "expect": {"accepted": True, "next": step, "reasons": sorted(reasons.split())},
        }
        self.suite.add(name, members, near)


def android_files(c: Cases) -> None:
    c.add("a recorded Android build", "allow", "", ANDROID, near="unknown_build")
    c.add("another APK on another kind of phone", "allow", "store_variant", changed(VARIANT, device=NEWER))
    c.add("another APK on a reference phone's model", "review", "unknown_build", VARIANT)
    other_model = changed(VARIANT, device={"model": "Crane"})
    c.add("another APK on its kind", "second_factor", "unexpected_variant", other_model)
    lost = changed(VARIANT, app_identity={"installer_package": None})
    c.add(
        "a variant stays one", "allow", "other_installer store_variant", changed(VARIANT, device={"sdk_int": 33}), lost
    )
    c.add("an APK that outlives an update", "allow", "store_variant", changed(VARIANT, device={"sdk_int": 33}), VARIANT)
    transferred = changed(VARIANT, app_identity={"installer_package": "com.sec.android.easyMover"})
    c.add("an APK from the old phone", "allow", "store_variant", transferred)
    sideloaded = changed(VARIANT, device=NEWER, app_identity={"installer_package": None})
    c.add("another APK from no store", "review", "other_installer unknown_build", sideloaded)
    c.add("a later version", "second_factor", "newer_build", changed(VARIANT, app_identity={"version_code": 33}))


def ios_files(c: Cases) -> None:
    variant = changed(IPHONE, app_identity={"executable_sha256": OTHER})
    c.add("a recorded iOS build", "allow", "", IPHONE, near="store_variant")
    c.add("an executable that Apple encrypted anew", "allow", "store_variant", variant)
    clear = images(3) | coverage("app", 8000) | {"main_executable_compared": True, "app_images_not_compared": {}}
    c.add("one in the clear", "review", "unencrypted_store_app unknown_build", changed(variant, code_integrity=clear))
    troll = changed(IPHONE, code_signing={"signing_identifier": "org.other.game"})
    c.add("signed as another app", "review", "foreign_signing_identifier", troll)
    c.add("an added image", "review", "extra_code store_variant", changed(variant, code_integrity=code(3)))
    c.add("an image that unloads", "scan_again", "store_variant", changed(variant, code_integrity=code(2, 1)))
    c.add("a tenth more code in a variant", "allow", "store_variant", changed(variant, code_integrity=code(size=8800)))
    c.add("a byte more in a recorded file", "review", "extra_code", changed(IPHONE, code_integrity=code(size=8001)))


def sizes(c: Cases) -> None:
    jit = records({"most_writable_executable_bytes": 2 * BLOCK, "block_bytes": BLOCK}, {"runtime_version": "10.0.0"})
    net = Cases(c.suite, jit)
    for cases, name, most in (c, "native code", 8800), (net, "native code under .NET", 8800 + (6 << 20)):
        within, beyond = (changed(ANDROID, code_integrity=coverage("app", size)) for size in (most, most + 1))
        cases.add(f"{name} at its limit", "allow", "", within, near="more_native_code")
        cases.add(f"{name} past its limit", "second_factor", "more_native_code", beyond)

    other_abi = changed(ANDROID, device={"abi": "x86_64"}, code_integrity=coverage("app", 12_001))
    c.add("over half more on another processor", "second_factor", "more_native_code", other_abi)

    twice, more = (changed(ANDROID, exec_mappings=mapped(*[BLOCK] * blocks)) for blocks in (4, 5))
    net.add("twice the blocks", "allow", "unvetted_executable_memory", twice)
    net.add("more than twice", "review", "excess_executable_memory", more)
    net.add("the same on another kind", "second_factor", "unexplained_executable_memory", changed(more, device=NEWER))
    page = changed(ANDROID, device=NEWER, exec_mappings=mapped(4096))
    net.add("a page on another kind", "review", "odd_executable_memory", page)
    c.add("a page in an app that maps none", "review", "odd_executable_memory unexplained_executable_memory", page)


def debugger_thread(c: Cases) -> None:
    thread = changed(ANDROID, debug_state={"jdwp_thread": True})
    c.add("a thread that the reference run lacked", "review", "debugger_thread", thread)
    c.add("a thread with no such run", "second_factor", "unexplained_debugger_thread", changed(thread, device=NEWER))
    profileable = Cases(c.suite, records({"debugger_thread": True}))
    profileable.add("a profileable build", "allow", "", thread, near="debugger_thread")
    profileable.add("the same on Android 9", "review", "debugger_thread", changed(thread, device={"sdk_int": 28}))


def words(c: Cases) -> None:
    def booted(state: str) -> Object:
        return changed(ANDROID, system_properties={"properties": {"ro.boot.verifiedbootstate": state}})

    c.add("a value in capitals", "allow", "", booted("GREEN"), near="bootloader_unlocked")
    c.add("an owner's key", "allow", "owner_signed_system", booted("yellow"))
    c.add("an unlocked phone", "allow", "bootloader_unlocked", booted("orange"))
    flex, gadget = (changed(IPHONE, dyld_images={"suspicious_tokens": [word]}) for word in ("flex", "gadget"))
    c.add("a framework's word", "allow", "ambiguous_library", flex)
    c.add("a tool's word", "review", "hook_library", gadget)
    Cases(c.suite, records(expected_words=["GadgetKit"])).add(
        "an expected word", "allow", "", gadget, near="hook_library"
    )


def driven(
    installer: str, is_tool: bool = False, makes_gestures: bool = True, count: str = "touches_injected"
) -> Object:
    names = ["org.helper/.Taps"]
    service = {"package": "org.helper", "system": False, "installer": installer}
    lists = {"services": [service], "tool_services": names * is_tool, "gesture_services": names * makes_gestures}
    return changed(ANDROID, accessibility=lists | {count: 3})


def services(c: Cases) -> None:
    seen = "accessibility_service injected_input"
    c.add("taps by a store's tool", "allow", f"{seen} driven_by_tool", driven(PLAY, True))
    c.add("taps by a store's service", "second_factor", f"{seen} driven_by_service", driven(PLAY))
    c.add("taps beside a service with no gestures", "allow", seen, driven(PLAY, makes_gestures=False))
    c.add(
        "clicks by it", "second_factor", f"{seen} driven_by_service", driven(PLAY, False, False, "clicks_without_touch")
    )
    c.add("a sideloaded service", "review", f"{seen} sideloaded_service driven_by_sideloaded_service", driven(""))
    c.add(
        "a sideloaded tool", "second_factor", f"{seen} sideloaded_service driven_by_sideloaded_tool", driven("", True)
    )
    own_store = Cases(c.suite, records(stores=["org.market"]))
    own_store.add("a tool from the host's store", "allow", f"{seen} driven_by_tool", driven("org.market", True))


def history(c: Cases) -> None:
    patch: Object = {"security_patch": "2026-08-05"}
    c.add("an earlier patch", "second_factor", "older_system", ANDROID, changed(ANDROID, device=patch))
    c.add(
        "the same with a new system", "allow", "", ANDROID, changed(ANDROID, device=patch | NEWER), near="older_system"
    )
    c.add("a collector that goes back", "second_factor", "older_collector", ANDROID, ANDROID | {"collector_version": 8})
    first = changed(VARIANT, device=NEWER)
    second = changed(first, app_identity={"apk_sha256": derive("a third file").hex()})
    c.add("a file that changes by itself", "review", "changed_without_update store_variant", first, second)
    c.add("the same with a new system again", "allow", "store_variant", first, changed(second, device={"sdk_int": 36}))

    silent = changed(ANDROID, app_host=None)
    c.add("a probe that stops", "second_factor", "silent_probe", ANDROID, later(silent, 30 * DAY))
    c.add("a probe that stopped long ago", "allow", "", ANDROID, later(silent, 31 * DAY), near="silent_probe")
    declined = changed(ANDROID, accessibility={"status": "not_enabled"})
    c.add("a probe that is switched off", "allow", "", ANDROID, declined, near="silent_probe")


def sightings(c: Cases) -> None:
    lax = changed(ANDROID, selinux={"mode": "permissive"})
    c.add("a finding that has just gone", "second_factor", "intermittent_finding", lax, later(ANDROID, 3599))
    c.add("an hour on", "allow", "", lax, later(ANDROID, 3600), near="intermittent_finding")
    twice = lax, later(ANDROID, DAY), later(lax, 2 * DAY)
    c.add("a finding that came back", "second_factor", "intermittent_finding", *twice, later(ANDROID, 9 * DAY - 1))
    c.add("a week on", "allow", "", *twice, later(ANDROID, 9 * DAY), near="intermittent_finding")
    c.add("counts that a scan has reset", "second_factor", "recently_driven", driven(PLAY), later(ANDROID, 5))


def write(suite: Suite) -> None:
    suite.declare("assessment", FINDINGS)
    for part in android_files, ios_files, sizes, debugger_thread, words, services, history, sightings:
        part(Cases(suite, records()))
