"""The judgement of a report: docs/spec/judgement.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import wire
from cast import IPHONE
from measurements import EVERY_PROBE, LOWEST_COLLECTOR, coverage, images
from script import START
from spec import CONTRACT
from suite import Suite
from wire import ABSENT, Edit, Json, Object, Raw, base64url, changed, derive, derive_id, padded_to, replacing

PERSONAL = CONTRACT["personal_probes"]
DIGEST = derive("file").hex()


@dataclass(frozen=True)
class Report:
    """An honest report of just the probes in its plan, with changes to it."""

    platform: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    changes: tuple[Object, ...] = ()
    edit: Edit | None = None

    def envelope(self, **members: Json) -> "Report":
        return replace(self, changes=(*self.changes, members))

    def probe(self, name: str, result: Json) -> "Report":
        return self.envelope(**{f"probe_results.{name}": result})

    def fields(self, **fields: Json) -> "Report":
        """Changes the first probe of the plan."""
        probe = (self.required + self.optional)[0]
        return self.envelope(**{f"probe_results.{probe}.{name}": value for name, value in fields.items()})

    def unrequired(self) -> "Report":
        return replace(self, required=(), optional=self.required + self.optional)

    @property
    def json(self) -> Object:
        report: Object = {
            "version": 1,
            "installation_id": str(IPHONE.id),
            "challenge_id": str(derive_id("challenge")),
            "challenge_nonce": base64url(derive("challenge")),
            "platform": self.platform,
            "collected_at": START,
            "collector_version": LOWEST_COLLECTOR[self.platform],
            "probe_results": {name: EVERY_PROBE[self.platform][name] for name in self.required + self.optional},
        }
        for changes in self.changes:
            report = changed(report, changes)
        text = wire.write(report).encode()
        plan = {
            "required_probes": self.required,
            "optional_probes": [name for name in self.optional if name in PERSONAL],
        }
        return {"plan": plan, "report": (self.edit(text) if self.edit else text).decode()}


def android(*required: str) -> Report:
    return Report("android", required)


def ios(*required: str) -> Report:
    return Report("ios", required)


def rule(suite: Suite, code: str, judgement: str, broken: dict[str, Report], kept: dict[str, Report]) -> None:
    """Reports that break the rule, and complete ones that come near it."""
    for name, report in broken.items():
        suite.add(name, {"expect": {"judgement": judgement, "rule": code}, **report.json})
    for name, report in kept.items():
        suite.add(name, {"expect": {"judgement": "complete"}, **report.json}, near=code)


BASE = ios("debugger")
TRACER = android("tracer")
APP = android("app_identity")
HOST = android("app_host")
MAPPINGS = android("exec_mappings")
LISTENERS = android("notification_access")
LOCATION = ios("location")
ANDROID_CODE = android("code_integrity")
IOS_CODE = ios("code_integrity")


def write(suite: Suite) -> None:
    envelope(suite)
    types(suite)
    bounds(suite)
    collections(suite)
    coverage_sums(suite)
    contradictions(suite)
    gaps(suite)
    partial(suite)


def envelope(suite: Suite) -> None:
    rule(
        suite,
        "payload_too_large",
        "refused",
        {"65,537 bytes, in fewer characters": replace(BASE.envelope(note="\u00e9"), edit=padded_to(65_537))},
        {"65,536 bytes": replace(BASE, edit=padded_to(65_536))},
    )
    rule(
        suite,
        "payload_malformed",
        "refused",
        {
            "an empty payload": replace(BASE, edit=lambda _: b""),
            "an array": replace(BASE, edit=lambda text: b"[" + text + b"]"),
            "a field twice": replace(BASE, edit=replacing(b'"traced":', b'"traced":true,"traced":')),
            "33 levels of nesting": BASE.fields(note=wire.nested(30)),
            "Infinity": LOCATION.fields(latitude=Raw("Infinity")),
        },
        {"32 levels of nesting": BASE.fields(note=wire.nested(29))},
    )
    rule(
        suite,
        "unsupported_version",
        "refused",
        {"version 0": BASE.envelope(version=0), "version 2, alone": replace(BASE, edit=lambda _: b'{"version":2}')},
        {},
    )
    rule(
        suite,
        "member_missing",
        "refused",
        {f"no {name}": BASE.envelope(**{name: ABSENT}) for name in CONTRACT["envelope"]}
        | {
            "no status": BASE.fields(status=ABSENT),
            "no status in a probe that is not required": BASE.probe("network", {}),
            "a listener without its package": LISTENERS.fields(listeners=[{"system": True}]),
        },
        {},
    )
    rule(
        suite,
        "collector_too_old",
        "refused",
        {
            "iOS collector 4": BASE.envelope(collector_version=4),
            "Android collector 7": TRACER.envelope(collector_version=7),
        },
        {"collector 1000": BASE.envelope(collector_version=1000)},
    )
    rule(
        suite,
        "probe_missing",
        "refused",
        {
            "a required probe left out": BASE.probe("debugger", ABSENT),
            "a required probe in another case": replace(BASE, edit=replacing(b"debugger", b"Debugger")),
        },
        {
            "an optional probe left out": LOCATION.unrequired().probe("location", ABSENT),
            "every probe of Android": android(*EVERY_PROBE["android"]),
            "every probe of iOS": ios(*EVERY_PROBE["ios"]),
        },
    )


def types(suite: Suite) -> None:
    rule(
        suite,
        "wrong_type",
        "refused",
        {
            "version 1.0": BASE.envelope(version=Raw("1.0")),
            "version true": BASE.envelope(version=True),
            "results as a list": BASE.envelope(probe_results=[]),
            "measurements as text": BASE.envelope(enabled_measurements="location"),
            "a number among the measurements": BASE.envelope(enabled_measurements=[1]),
            "a probe of null": BASE.probe("debugger", None),
            "text for a probe that is not required": BASE.probe("network", "ok"),
            "text for a personal probe that was asked for": LOCATION.unrequired().probe("location", "ok"),
            "0 for a boolean": BASE.fields(traced=0),
            "null for a boolean": BASE.fields(traced=None),
            "a bad field in a probe that failed": BASE.fields(status="error", traced="no"),
            "an error that is no text": BASE.fields(error=7),
            "false for an integer": TRACER.fields(tracer_pid=False),
            "0.0 for an integer": TRACER.fields(tracer_pid=Raw("0.0")),
            "1e2 for an integer": TRACER.fields(tracer_pid=Raw("1e2")),
            "an integer beyond 64 bits": TRACER.fields(tracer_pid=2**63),
            "text for a number": LOCATION.fields(latitude="51.5"),
            "true for a number": LOCATION.fields(latitude=True),
            "an object for a list": android("frida_ports").fields(open_ports={}),
            "a list for an object": android("system_properties").fields(properties=[]),
            "a list for a map": BASE.fields(unread=[]),
            "text for a record": LISTENERS.fields(listeners=["org.example.watch"]),
            "refused is worse than invalid": MAPPINGS.fields(wx_bytes=1, samples=1),
        },
        {
            "an integer for a number": LOCATION.fields(latitude=51),
            "a number with an exponent": LOCATION.fields(latitude=Raw("5.15E1")),
            "-0 for an integer": TRACER.fields(tracer_pid=Raw("-0")),
            "anything where the shape is any": TRACER.fields(seccomp=None, no_new_privs=[{}], reason=1.5),
            "unknown members, probes and fields": BASE.envelope(note=1).probe("future", 7).fields(note=None),
            "a probe of the other platform": BASE.probe("tracer", 7),
            "text for a personal probe that was not asked for": BASE.probe("location", "ok"),
        },
    )
    rule(
        suite,
        "unknown_value",
        "refused",
        {
            "an unknown platform": BASE.envelope(platform="watchos"),
            "a status in upper case": BASE.fields(status="OK"),
            "a status with a Cyrillic letter": BASE.fields(status="\u043ek"),
            "an unknown SELinux mode": android("selinux").fields(mode="Enforcing"),
        },
        {"an escaped status": BASE.fields(status=Raw(r'"\u006fk"'))},
    )


def _package(name: str) -> Report:
    return HOST.fields(other_app_code=[name])


def bounds(suite: Suite) -> None:
    rule(
        suite,
        "out_of_range",
        "refused",
        {
            "collected before 1970": BASE.envelope(collected_at=-1),
            "collector 1001": BASE.envelope(collector_version=1001),
            "a count of -1": TRACER.fields(tracer_pid=-1),
            "a count of 2^53 + 1, which a float rounds down": TRACER.fields(tracer_pid=2**53 + 1),
            "a latitude above 90": LOCATION.fields(latitude=90.000001),
            "a longitude below -180": LOCATION.fields(longitude=-180.000001),
        },
        {
            "collected at the highest integer": BASE.envelope(collected_at=wire.INT64_MAX),
            "a count of 2^53": TRACER.fields(tracer_pid=2**53),
            "a position at its bounds": LOCATION.fields(latitude=90.0, longitude=-180, accuracy_m=Raw("-0.0")),
        },
    )
    rule(
        suite,
        "wrong_length",
        "refused",
        {
            "a nonce of 42 characters": BASE.envelope(challenge_nonce="A" * 42),
            "a digest of 63 digits": APP.fields(apk_sha256=DIGEST[1:]),
            "an empty name in unread": BASE.fields(unread={"": "denied"}),
            "a reason of 161 characters in unread": BASE.fields(unread={"traced": "r" * 161}),
            "33 scalars in 17 graphemes": android("emulator").fields(abis=["e\u0301" * 16 + "e"]),
        },
        {
            "32 scalars in 64 UTF-16 units": android("emulator").fields(abis=["\U0001f600" * 32]),
            "32 halves of surrogate pairs": android("emulator").fields(abis=[Raw('"' + r"\ud800" * 32 + '"')]),
        },
    )
    rule(
        suite,
        "wrong_format",
        "refused",
        {
            "an ID without its hyphens": BASE.envelope(installation_id="0" * 36),
            "a nonce with a plus": BASE.envelope(challenge_nonce="+" + "A" * 42),
            "a digest in upper case": APP.fields(apk_sha256=DIGEST.upper()),
            "a digest that ends in a line feed": APP.fields(apk_sha256=DIGEST[1:] + "\n"),
            "a digest with an Arabic digit": APP.fields(apk_sha256=DIGEST[1:] + "\u0663"),
            "a package that begins with a digit": _package("1org.example"),
            "a package with two dots together": _package("org..example"),
            "a package that ends in a dot": _package("org.example."),
            "a package with a hyphen": _package("org.ex-ample"),
            "a package beyond ASCII": _package("org.caf\u00e9"),
        },
        {
            "an ID in upper case": BASE.envelope(installation_id=str(IPHONE.id).upper()),
            "a package of one word": _package("android"),
            "a package whose later words begin with _ or a digit": _package("Org._a.7b"),
        },
    )


def _splits(names: Sequence[str]) -> Report:
    return APP.fields(split_apks=[{"name": name, "sha256": DIGEST} for name in names])


def _files(*names: Json) -> Report:
    return ANDROID_CODE.fields(app_outside_files=list(names))


def collections(suite: Suite) -> None:
    rule(
        suite,
        "too_many_items",
        "refused",
        {
            "nine signers": APP.fields(current_signers=[DIGEST] * 9),
            "65 parts unread": BASE.fields(unread={f"part{number}": "denied" for number in range(65)}),
            "eight personal measurements": BASE.envelope(enabled_measurements=[*PERSONAL, "location"]),
        },
        {
            "eight signers": APP.fields(current_signers=[DIGEST] * 8),
            "64 parts unread": BASE.unrequired().fields(unread={f"part{number}": "denied" for number in range(64)}),
            "seven personal measurements and an unknown one": BASE.envelope(enabled_measurements=[*PERSONAL, "future"]),
        },
    )
    rule(
        suite,
        "repeated_item",
        "refused",
        {"a file twice": _files("a", "b", "a"), "a file twice, once escaped": _files("a", Raw(r'"\u0061"'))},
        {"files that differ in case or normal form": _files("a", "A", "\u00e9", "e\u0301")},
    )
    rule(
        suite,
        "out_of_order",
        "refused",
        {
            "splits descending": _splits("ba"),
            "a split twice": _splits("aa"),
            "splits in a dictionary's order": _splits("aB"),
            "splits in the order of UTF-16": _splits("\U0001f600\uff5e"),
        },
        {"splits in the order of UTF-8": _splits(["B", "a", "a1", "e\u0301", "f", "\u00e9", "\uff5e", "\U0001f600"])},
    )
    rule(
        suite,
        "unexpected_member",
        "refused",
        {"a listener with a label": LISTENERS.fields(listeners=[{"package": "a", "label": "Watch"}])},
        {
            "a listener with every member": LISTENERS.fields(
                listeners=[{"package": "a", "installer": "", "service": "a.B", "system": False}]
            )
        },
    )


ONE_SKIPPED = IOS_CODE.fields(**images(2, 1), **coverage("app", 7000, 1000))
NO_IMAGES = IOS_CODE.fields(**images(0), **coverage("app", 0), main_executable_compared=False, checked=False)


def coverage_sums(suite: Suite) -> None:
    rule(
        suite,
        "coverage_sum_wrong",
        "invalid",
        {
            f"Android's {region} bytes do not add up": ANDROID_CODE.fields(**{f"{region}_skipped_bytes": 1})
            for region in ("core", "ext", "app")
        }
        | {
            "a part of Android's sum is left out": ANDROID_CODE.fields(core_unreadable_bytes=ABSENT),
            "a sum that is right only as floats": ANDROID_CODE.fields(
                **coverage("app", 2**53) | {"app_skipped_bytes": 1}
            ),
            "a sum that is right only in 32 bits": ANDROID_CODE.fields(app_skipped_bytes=2**32),
            "a wrong sum in a probe that is not required": ANDROID_CODE.unrequired().fields(app_skipped_bytes=1),
            "iOS images do not add up": IOS_CODE.fields(app_images_unreadable=1),
            "iOS bytes do not add up": IOS_CODE.fields(app_expected_bytes=8001),
            "invalid is worse than incomplete": ANDROID_CODE.fields(app_skipped_bytes=1, diff_bytes=ABSENT),
        },
        {
            "a wrong sum in a probe that failed": ANDROID_CODE.unrequired().fields(status="error", app_skipped_bytes=1),
            "an iOS sum with a part left out": IOS_CODE.unrequired().fields(
                app_skipped_bytes=ABSENT, app_expected_bytes=1
            ),
        },
    )
    for term in "compared", "skipped", "unreadable":
        report = ANDROID_CODE.fields(core_complete=False, **{f"core_{term}_bytes": ABSENT})
        expect = {"judgement": "invalid", "rule": "coverage_sum_wrong", "without": "coverage_contradicted"}
        suite.add(f"Android's claim is not checked without its {term} bytes", {"expect": expect, **report.json})
    rule(
        suite,
        "coverage_contradicted",
        "invalid",
        {
            "Android is whole, and says not": ANDROID_CODE.fields(core_complete=False),
            "Android skips bytes, and says complete": ANDROID_CODE.fields(
                **coverage("ext", 9, 1) | {"ext_complete": True}
            ),
            "Android expects nothing, and says complete": ANDROID_CODE.fields(
                **coverage("app", 0) | {"app_complete": True}
            ),
            "iOS is whole, and says not": IOS_CODE.fields(app_complete=False),
            "iOS skips an image, and says complete": ONE_SKIPPED.fields(app_complete=True),
            "iOS is complete without its executable": IOS_CODE.fields(main_executable_compared=False),
            "iOS compares its executable but no image": NO_IMAGES.fields(main_executable_compared=True),
            "iOS skips bytes but no image": IOS_CODE.fields(app_compared_bytes=7000, app_skipped_bytes=1000),
            "iOS cannot read bytes of no image": IOS_CODE.fields(app_compared_bytes=7000, app_unreadable_bytes=1000),
            "iOS compares images but no bytes": IOS_CODE.fields(app_expected_bytes=0, app_compared_bytes=0),
            "iOS compares bytes but no image": NO_IMAGES.fields(app_expected_bytes=1, app_compared_bytes=1),
            "iOS compares images, and says unchecked": IOS_CODE.fields(checked=False),
            "iOS compares no image, and says checked": NO_IMAGES.fields(checked=True),
            "iOS names more images than it left": ONE_SKIPPED.fields(app_images_not_compared={"A": "x", "B": "x"}),
            "iOS names none of the images that it left": ONE_SKIPPED.fields(app_images_not_compared={}),
        },
        {
            "Android does not say whether it is complete": ANDROID_CODE.fields(core_complete=ABSENT),
            "iOS leaves no image, and names none": IOS_CODE.fields(app_images_not_compared={}),
        },
    )


def contradictions(suite: Suite) -> None:
    rule(
        suite,
        "mappings_contradicted",
        "invalid",
        {
            f"no mappings, but {name}": MAPPINGS.fields(**{name: 1})
            for name in ("wx_bytes", "wx_smallest_bytes", "wx_largest_bytes")
        }
        | {
            "no mappings, but a size class": MAPPINGS.fields(wx_size_classes="4096:1"),
            "no mappings, but two size classes": MAPPINGS.fields(wx_size_classes="4096:1,8192:2"),
        },
        {
            "no mappings and no sizes": MAPPINGS.fields(wx_bytes=0, wx_largest_bytes=0, wx_size_classes=""),
            "size classes that end in a comma": MAPPINGS.fields(wx_size_classes="4096:1,"),
            "size classes that end in a line feed": MAPPINGS.fields(wx_size_classes="4096:1\n"),
            "size classes in Arabic digits": MAPPINGS.fields(wx_size_classes="\u0664:\u0661"),
            "a mapping with its size": MAPPINGS.fields(wx_mappings=1, wx_bytes=4096, wx_size_classes="4096:1"),
        },
    )
    unsupported = android("screen_capture").fields(recording_status="unsupported")
    rule(
        suite,
        "recording_contradicted",
        "invalid",
        {
            "recording unsupported on iOS": replace(unsupported, platform="ios"),
            "recording unsupported on SDK 35": unsupported.probe("device", {"status": "ok", "sdk_int": 35}),
            "recording unsupported, and a failed probe says SDK 35": unsupported.probe(
                "device", {"status": "error", "sdk_int": 35}
            ),
        },
        {
            "recording unsupported on SDK 34": unsupported.probe("device", {"status": "ok", "sdk_int": 34}),
            "recording unsupported on an unknown SDK": unsupported,
            "recording unavailable on iOS": ios("screen_capture").fields(recording_status="unavailable"),
        },
    )
    fixes = ios("location", "mock_location").unrequired().fields(fix_time=START)
    rule(
        suite,
        "two_location_fixes",
        "invalid",
        {"two fixes on iOS": fixes, "two fixes on Android": replace(fixes, platform="android")},
        {
            "one fix has no time": fixes.fields(fix_time=ABSENT),
            "one fix failed": fixes.fields(status="error"),
            "one fix was not asked for": replace(fixes, optional=("location",)).probe(
                "mock_location", EVERY_PROBE["ios"]["mock_location"]
            ),
        },
    )


def _lacking_a_field() -> dict[str, Report]:
    reports = {}
    for platform, probes in EVERY_PROBE.items():
        for probe in probes:
            field = CONTRACT[platform]["probes"][probe]["needed"][-1]
            reports[f"{platform} {probe} without {field}"] = Report(platform, (probe,)).fields(**{field: ABSENT})
    return reports


def gaps(suite: Suite) -> None:
    rule(
        suite,
        "probe_not_ok",
        "incomplete",
        {
            f"a required probe is {status}": BASE.probe("debugger", {"status": status})
            for status in ("error", "unsupported", "not_enabled")
        },
        {"a probe that is not required fails": BASE.probe("network", {"status": "error", "error": "timed out"})},
    )
    rule(
        suite,
        "part_unread",
        "incomplete",
        {
            "a needed field is unread": BASE.fields(traced=ABSENT, unread={"traced": "denied"}),
            "an unknown part is unread": BASE.fields(unread={"future": "denied"}),
            "incomplete is worse than partial": ONE_SKIPPED.fields(unread={"future": "denied"}),
        },
        {"an empty unread": BASE.fields(unread={})},
    )
    rule(
        suite,
        "code_not_checked",
        "incomplete",
        {
            "Android code is unchecked": ANDROID_CODE.probe("code_integrity", {"status": "ok", "checked": False}),
            "iOS code is unchecked": NO_IMAGES,
        },
        {"unchecked code that is not required": NO_IMAGES.unrequired()},
    )
    rule(
        suite,
        "field_missing",
        "incomplete",
        _lacking_a_field()
        | {
            "code that does not say whether it was checked": ANDROID_CODE.fields(checked=ABSENT),
            "checked Android code without what it expected": ANDROID_CODE.fields(ext_expected_bytes=ABSENT),
            "checked iOS code without app_complete": IOS_CODE.fields(app_complete=ABSENT),
        },
        {"a probe that is not required lacks a field": BASE.unrequired().fields(traced=ABSENT)},
    )
    rule(
        suite,
        "list_truncated",
        "incomplete",
        {"listeners are truncated": LISTENERS.fields(truncated=True)},
        {"truncated is not a needed field": HOST.fields(truncated=True)},
    )
    rule(
        suite,
        "nothing_read",
        "incomplete",
        {
            "runtime_maps read no line": android("runtime_maps").fields(maps_lines=0),
            "exec_mappings read no line": MAPPINGS.fields(maps_lines=0),
            "no thread was seen": android("instrumentation_threads").fields(thread_count=0),
        },
        {"one line was read": MAPPINGS.fields(maps_lines=1)},
    )
    rule(
        suite,
        "nothing_compared",
        "incomplete",
        {
            f"no byte of {region} was compared": ANDROID_CODE.fields(**coverage(region, 0, 100))
            for region in ("core", "ext", "app")
        },
        {"iOS has no core or ext": IOS_CODE.fields(core_compared_bytes=0, ext_compared_bytes=0)},
    )


def partial(suite: Suite) -> None:
    rule(
        suite,
        "code_partly_compared",
        "partial",
        {
            "Android skips a byte": ANDROID_CODE.fields(**coverage("core", 4999, 1)),
            "Android cannot read a byte": ANDROID_CODE.fields(**coverage("app", 7999, 0, 1)),
            "iOS skips an image": ONE_SKIPPED.fields(app_images_not_compared={"Widget": "encrypted"}),
        },
        {"partly compared code that is not required": ONE_SKIPPED.unrequired()},
    )
    rule(
        suite,
        "protection_not_restored",
        "partial",
        {"a protection was not restored": ANDROID_CODE.fields(protect_restore_failures=1)},
        {"every protection was restored": ANDROID_CODE.fields(protect_restore_failures=0)},
    )
