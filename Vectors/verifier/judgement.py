"""Grading a report against its plan: judgement.md."""

import re
from collections.abc import Iterator

from encoding import Object, read_object
from shapes import CONTRACT, faults, member_faults
from store import Plan

REGIONS = {"android": ("core", "ext", "app"), "ios": ("app",)}
PARTS = ("expected", "compared", "skipped", "unreadable")
ANDROID_COUNTS = {
    "runtime_maps": "maps_lines",
    "exec_mappings": "maps_lines",
    "instrumentation_threads": "thread_count",
}


def judge(payload: bytes, plan: Plan) -> tuple[str, set[str]]:
    """The judgement, with the causes that give it."""
    if len(payload) > 65_536:
        return "refused", {"payload_too_large"}
    report = read_object(payload)
    if report is None:
        return "refused", {"payload_malformed"}
    if type(report.get("version")) is int and report["version"] != 1:
        return "refused", {"unsupported_version"}
    if causes := set(_envelope_faults(report)):
        return "refused", causes
    platform = report["platform"]
    if report["collector_version"] < CONTRACT[platform]["lowest_collector"]:
        return "refused", {"collector_too_old"}
    unasked = set(CONTRACT["personal_probes"]) - {*plan.required_probes, *plan.optional_probes}
    probes = {name: probe for name, probe in report["probe_results"].items() if name not in unasked}
    if any(name not in probes for name in plan.required_probes):
        return "refused", {"probe_missing"}
    if causes := set(_probe_faults(platform, probes)):
        return "refused", causes

    known = {name: probe for name, probe in probes.items() if name in CONTRACT[platform]["probes"]}
    if causes := set(_invalid(platform, known)):
        return "invalid", causes
    if causes := {cause for name in plan.required_probes for cause in _incomplete(platform, name, known[name])}:
        return "incomplete", causes
    if "code_integrity" in plan.required_probes and (causes := set(_partial(platform, known["code_integrity"]))):
        return "partial", causes
    return "complete", set()


def _envelope_faults(report: Object) -> Iterator[str]:
    yield from member_faults(report, CONTRACT["envelope"], {})
    enabled = report.get("enabled_measurements", [])
    if found := list(faults(enabled, {"type": "list", "of": {"type": "text"}})):
        yield from found
    elif sum(name in CONTRACT["personal_probes"] for name in enabled) > 7:
        yield "too_many_items"


def _probe_faults(platform: str, probes: Object) -> Iterator[str]:
    every = CONTRACT["every_probe"]
    for name, contract in CONTRACT[platform]["probes"].items():
        if isinstance(probes.get(name), dict):
            yield from member_faults(probes[name], {"status": every["status"]}, every | contract["fields"])
        elif name in probes:
            yield "wrong_type"


def _invalid(platform: str, probes: Object) -> Iterator[str]:
    ok = {name: probe for name, probe in probes.items() if probe["status"] == "ok"}
    yield from (_android_coverage if platform == "android" else _ios_coverage)(ok.get("code_integrity", {}))

    mappings = ok.get("exec_mappings", {})
    if mappings.get("wx_mappings") == 0 and (
        any(mappings.get(name) for name in ("wx_bytes", "wx_smallest_bytes", "wx_largest_bytes"))
        or re.fullmatch("[0-9]+:[0-9]+(,[0-9]+:[0-9]+)*", mappings.get("wx_size_classes", ""))
    ):
        yield "mappings_contradicted"

    can_tell = platform == "ios" or probes.get("device", {}).get("sdk_int", 0) >= 35
    if can_tell and ok.get("screen_capture", {}).get("recording_status") == "unsupported":
        yield "recording_contradicted"

    if len({ok.get(name, {}).get("fix_time") for name in ("location", "mock_location")} - {None}) > 1:
        yield "two_location_fixes"


def _android_coverage(code: Object) -> Iterator[str]:
    for region in REGIONS["android"]:
        if f"{region}_expected_bytes" not in code:
            continue
        try:
            expected, compared, skipped, unreadable = (code[f"{region}_{part}_bytes"] for part in PARTS)
        except KeyError:
            yield "coverage_sum_wrong"
            continue
        if expected != compared + skipped + unreadable:
            yield "coverage_sum_wrong"
        complete = expected > 0 and expected == compared
        if code.get(f"{region}_complete", complete) != complete:
            yield "coverage_contradicted"


def _ios_coverage(code: Object) -> Iterator[str]:
    try:
        complete, main_compared = code["app_complete"], code["main_executable_compared"]
        expected, compared, skipped, unreadable = (code[f"app_images_{part}"] for part in PARTS)
        size = {part: code[f"app_{part}_bytes"] for part in PARTS}
    except KeyError:
        return
    if (
        expected != compared + skipped + unreadable
        or size["expected"] != size["compared"] + size["skipped"] + size["unreadable"]
    ):
        yield "coverage_sum_wrong"
    left_out, named = skipped + unreadable, code.get("app_images_not_compared")
    if not (
        complete == (expected > 0 and expected == compared)
        and (compared > 0 if main_compared else not complete)
        and (skipped > 0 or size["skipped"] == 0)
        and (unreadable > 0 or size["unreadable"] == 0)
        and (size["compared"] > 0) == (compared > 0) == code.get("checked", compared > 0)
        and (named is None or min(left_out, 1) <= len(named) <= left_out)
    ):
        yield "coverage_contradicted"


def _incomplete(platform: str, name: str, probe: Object) -> Iterator[str]:
    if probe["status"] != "ok":
        yield "probe_not_ok"
        return
    if unread := probe.get("unread", {}):
        yield "part_unread"
    checked = probe.get("checked") if name == "code_integrity" else None
    if checked is False:
        yield "code_not_checked"
        return
    contract = CONTRACT[platform]["probes"][name]
    needed = [field for field in contract["needed"] if field not in unread]
    if any(field not in probe for field in needed + (contract["needed_once_checked"] if checked else [])):
        yield "field_missing"
    if "truncated" in contract["needed"] and probe.get("truncated"):
        yield "list_truncated"
    if name in ANDROID_COUNTS and probe.get(ANDROID_COUNTS[name]) == 0:
        yield "nothing_read"
    if checked and any(probe.get(f"{region}_compared_bytes") == 0 for region in REGIONS[platform]):
        yield "nothing_compared"


def _partial(platform: str, code: Object) -> Iterator[str]:
    """The report is not incomplete, so `checked` is true and every needed field is there."""
    if platform == "ios":
        if not code["app_complete"]:
            yield "code_partly_compared"
        return
    if any(code[f"{region}_compared_bytes"] < code[f"{region}_expected_bytes"] for region in REGIONS[platform]):
        yield "code_partly_compared"
    if code.get("protect_restore_failures", 0) > 0:
        yield "protection_not_restored"
