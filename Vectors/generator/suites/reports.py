"""Scan challenges and reports: docs/spec/scans.md."""

from dataclasses import replace

import oddities
from cast import ALICE, ALICE_AGAIN, ALICE_ON_ANDROID, ALICE_REFRESHED, ANDROID, BOB, IPHONE, PAYOUT, STRANGER
from measurements import coverage, images
from messages import Case, Spoil, having, in_order
from oddities import under
from script import START, refusal
from suite import Suite
from wire import ABSENT, Json, base64url, derive, derive_id, padded_to

OTHER_NONCE = having(challenge_nonce=base64url(derive("another nonce")))
OTHER_PLATFORM = having(platform="android")
BROKEN = Spoil({"probe_results.debugger.traced": 0})

CHECKS: list[Case] = [
    ("a payload that is no JSON", "REPORT-1", Spoil(text=lambda text: text[:-1])),
    ("version 2", "REPORT-2", having(version=2)),
    ("another installation", "REPORT-3", having(installation_id=str(ANDROID.id))),
    ("an unknown challenge", "REPORT-4", having(challenge_id=str(derive_id("another challenge")))),
    ("another platform", "REPORT-7", OTHER_PLATFORM),
    ("another nonce", "REPORT-10", OTHER_NONCE),
    ("an old time", "REPORT-11", having(collected_at=START - 3600)),
    ("collector 4", "REPORT-12", having(collector_version=4)),
    ("a probe left out", "REPORT-13", Spoil({"probe_results.sandbox": ABSENT})),
    ("a stranger's signature", "REPORT-14", Spoil(signer=STRANGER)),
    ("0 for false", "REPORT-15", BROKEN),
]

REFUSED: list[Case] = [
    *in_order(CHECKS),
    ("no payload", "REPORT-1", Spoil(payload=lambda _: None)),
    ("no signature, before the version", "REPORT-1", Spoil({"version": 2}, signature=lambda _: None)),
    *under("REPORT-1", oddities.MAIN_UNREADABLE),
    *oddities.malformed(
        "REPORT-1",
        {
            "challenge_id": 7,
            "platform": "iOS",
            "challenge_nonce": "AA",
            "collected_at": float(START),
            "collector_version": "5",
            "probe_results": [],
        },
    ),
    ("65,537 bytes", "REPORT-1", Spoil(text=padded_to(65_537))),
    *under("REPORT-11", oddities.times_beyond(90, "collected_at")),
    *under("REPORT-14", oddities.MAIN_BAD_SIGNATURES),
    ("null for a required probe", "REPORT-15", Spoil({"probe_results.sandbox": None})),
    ("collector 1001", "REPORT-15", having(collector_version=1001)),
]

ACCEPTED: list[Case] = [
    *under("REPORT-1", oddities.MAIN_READABLE),
    ("65,536 bytes", "REPORT-1", Spoil(text=padded_to(65_536))),
    *under("REPORT-11", oddities.times_within(90, "collected_at")),
    *under("REPORT-14", oddities.GOOD_SIGNATURES),
]

# These serve the PIN's entry too, which describes a request in the same way.
BAD_DESCRIPTIONS: dict[str, tuple[str, Json]] = {
    "no method": ("method", ABSENT),
    "an empty method": ("method", ""),
    "a method in lower case": ("method", "post"),
    "a method with a hyphen": ("method", "M-SEARCH"),
    "a method with a Greek letter": ("method", "P\u039fST"),
    "an empty path": ("path", ""),
    "a relative path": ("path", "payouts"),
    "a path with a query": ("path", "/payouts?a"),
    "a path with a combining mark on its question mark": ("path", "/payouts?\u0301"),
    "a query of null": ("query", None),
    "a digest in upper case": ("body_sha256", PAYOUT.description["body_sha256"].upper()),
}


def write(suite: Suite) -> None:
    challenges(suite)
    for name, rule, spoil in ACCEPTED:
        s = suite.scenario(name, near=rule)
        s.report(s.scan_challenge(), None, spoil)
    for name, rule, spoil in REFUSED:
        s = suite.scenario(name)
        s.report(s.scan_challenge(), rule, spoil)
    owners(suite)
    uses(suite)
    contents(suite)


def challenges(suite: Suite) -> None:
    for name, (member, value) in BAD_DESCRIPTIONS.items():
        s = suite.scenario(f"an operation with {name}")
        s.scan_challenge(ALICE, "SCAN-1", {"operation": PAYOUT.description | {member: value}})

    s = suite.scenario("an operation under an installation session")
    session = s.installation_session()
    s.scan_challenge(session, None, {"operation": None})
    s.scan_challenge(session, "SCAN-2", {"operation": PAYOUT.description})
    s.scan_challenge(session, "SCAN-1", {"operation": "payout"})
    s.scan_challenge(session, "SCAN-1", {"operation": {}})


def owners(suite: Suite) -> None:
    s = suite.scenario("IDs in upper case", near="REPORT-4")
    challenge = s.scan_challenge()
    s.report(challenge, None, having(installation_id=str(IPHONE.id).upper(), challenge_id=str(challenge.id).upper()))

    s = suite.scenario("another installation's challenge, which it does not use up", [ALICE, ALICE_ON_ANDROID])
    challenge = s.scan_challenge()
    s.report(replace(challenge, session=ALICE_ON_ANDROID), "REPORT-5")
    s.report(challenge)

    for name, other in {"another session": ALICE_AGAIN, "another account": BOB}.items():
        s = suite.scenario(f"the challenge of {name}, before the platform", [ALICE, other])
        s.report(replace(s.scan_challenge(), session=other), "REPORT-6", OTHER_PLATFORM)

    s = suite.scenario("the challenge of an installation session")
    challenge = s.scan_challenge(s.installation_session())
    s.report(replace(challenge, session=ALICE), "REPORT-6")
    s.report(replace(challenge, session=s.installation_session()), "REPORT-6")
    s.report(challenge)

    s = suite.scenario("a token is refreshed during the scan", [ALICE, ALICE_REFRESHED], near="REPORT-6")
    s.report(replace(s.scan_challenge(), session=ALICE_REFRESHED))

    s = suite.scenario("erasure removes a challenge")
    challenge = s.scan_challenge()
    s.act("erase", IPHONE)
    s.register(IPHONE)
    s.prove_key(s.key_challenge())
    s.report(challenge, "REPORT-4")


def uses(suite: Suite) -> None:
    s = suite.scenario("a used challenge, after the platform and before its expiry")
    challenge = s.scan_challenge()
    s.report(challenge)
    s.report(challenge, "REPORT-8")
    s.report(challenge, "REPORT-7", OTHER_PLATFORM)
    s.wait(60)
    s.report(challenge, "REPORT-8")

    s = suite.scenario("a challenge lasts 59 seconds, and is remembered for 600")
    first, second = s.scan_challenge(), s.scan_challenge()
    s.wait(59)
    s.report(first)
    s.wait(1)
    s.report(second, "REPORT-9")
    s.wait(539)
    s.report(second, "REPORT-9", OTHER_NONCE)

    s = suite.scenario("a wrong signature does not use the challenge")
    challenge = s.scan_challenge()
    s.report(challenge, "REPORT-14", Spoil(signer=STRANGER))
    s.report(challenge)

    s = suite.scenario("a signed report that breaks the contract uses the challenge")
    challenge = s.scan_challenge()
    s.report(challenge, "REPORT-15", BROKEN)
    s.report(challenge, "REPORT-8")

    s = suite.scenario("erased just before the challenge is used")
    s.report(s.scan_challenge(), "REPORT-8")
    with s.meanwhile("use_challenge"):
        s.act("erase", IPHONE)

    s = suite.scenario("two reports race for one challenge")
    challenge = s.scan_challenge()
    s.report(challenge, "REPORT-8", BROKEN)
    with s.meanwhile("use_challenge"):
        s.report(challenge)


def contents(suite: Suite) -> None:
    s = suite.scenario("the answer lists the missing probes")
    missing = Spoil({"probe_results.simulator": ABSENT, "probe_results.debugger": ABSENT})
    s.report(s.scan_challenge(), refusal("REPORT-13", missing_probes=["debugger", "simulator"]), missing)

    for name, session, settings, lowest in (
        ("Android's lowest collector", ALICE_ON_ANDROID, {}, 8),
        ("a host's higher collector", ALICE, {"ios": 9, "android": 20}, 9),
        ("a host cannot lower the collector", ALICE, {"ios": 1}, 5),
    ):
        s = suite.scenario(name, [session], lowest_collectors=settings)
        challenge = s.scan_challenge(session)
        s.report(challenge, "REPORT-12", having(collector_version=lowest - 1))
        s.report(challenge, None, having(collector_version=lowest))

    partial = images(2, 1) | coverage("app", 7000, 1000)
    for code, decision, changes in (
        ("code_partly_compared", "allow", {f"code_integrity.{name}": value for name, value in partial.items()}),
        ("probe_not_ok", "scan_again", {"sandbox": {"status": "error", "error": "timed out"}}),
        ("coverage_sum_wrong", "review", {"code_integrity.app_compared_bytes": 7999}),
    ):
        s = suite.scenario(f"{code} leads to {decision}", near=code)
        spoil = Spoil({f"probe_results.{path}": value for path, value in changes.items()})
        s.report(s.scan_challenge(), None, spoil, decision)

    s = suite.scenario("a personal probe is optional, and read only if asked for", personal_probes=["screen_capture"])
    s.report(s.scan_challenge(), None, Spoil({"probe_results.location": 7}))
    s.report(s.scan_challenge(), "REPORT-15", Spoil({"probe_results.screen_capture": 7}))
