"""A scan for one action, and holds: docs/spec/scans.md."""

from dataclasses import replace

from cast import (
    ALICE,
    ALICE_AGAIN,
    ALICE_ON_ANDROID,
    ALICE_REFRESHED,
    ANDROID,
    ANDROID_STEP_UP,
    BOB,
    IPHONE,
    IPHONE_STEP_UP,
    OTHER_PAYOUTS,
    PAYOUT,
    STRANGER,
    AccountSession,
    Operation,
)
from measurements import EVERY_PROBE, REQUIRED
from messages import Spoil
from scenario import Scenario
from script import START
from suite import Suite
from wire import Object, derive_id

HEADER = "X-Integrity-Report"
HOLDS = {"review": "ACTION-8", "block": "ACTION-9"}


def write(suite: Suite) -> None:
    naming(suite)
    binding(suite)
    spending(suite)
    decisions(suite)
    typing(suite)
    holds(suite)


def naming(suite: Suite) -> None:
    s = suite.scenario("no report")
    s.route(s.proved(), "ACTION-1", "scan")

    for name, value in {"an unknown ID": str(derive_id("report")), "no ID": "latest", "nothing": ""}.items():
        s = suite.scenario(f"a header with {name}")
        s.route(s.with_report(value), "ACTION-2", "scan")

    s = suite.scenario("the header twice, and then in upper case")
    report = s.scan()
    s.route(s.with_report(report).repeating(HEADER), "MESSAGE-4", "scan")
    s.route(s.with_report(report.upper()), None, "scan")
    s.route(s.with_report(report), "ACTION-5", "scan")

    s = suite.scenario("erasure removes a report")
    report = s.scan()
    s.act("erase", IPHONE)
    s.register(IPHONE)
    s.prove_key(s.key_challenge())
    s.route(s.with_report(report), "ACTION-2", "scan")


def binding(suite: Suite) -> None:
    for name, other in {
        "another session": ALICE_AGAIN,
        "another account": BOB,
        "another phone": ALICE_ON_ANDROID,
        "an account and session that join to the same text": replace(BOB, account="alices", id="ession-1"),
    }.items():
        s = suite.scenario(f"a report used by {name}, before the operation", [ALICE, other])
        report = s.scan()
        s.route(s.with_report(report, session=other), "ACTION-3", "scan")
        s.route(s.with_report(report, OTHER_PAYOUTS["body"], other), "ACTION-3", "scan")
        s.route(s.with_report(report), None, "scan")

    s = suite.scenario("a report survives a refresh of the token", [ALICE, ALICE_REFRESHED], near="ACTION-3")
    s.route(s.with_report(s.scan(), session=ALICE_REFRESHED), None, "scan")

    s = suite.scenario("a report from before signing in")
    s.route(s.with_report(s.report(s.scan_challenge(s.installation_session()))), "ACTION-3", "scan")

    s = suite.scenario("a report for no operation")
    s.route(s.with_report(s.report(s.scan_challenge())), "ACTION-4", "scan")

    for name, operation in OTHER_PAYOUTS.items():
        s = suite.scenario(f"a report for another {name}")
        s.route(s.with_report(s.scan(), operation), "ACTION-4", "scan")

    s = suite.scenario("a report for another normal form")
    composed = Operation("GET", "/caf\u00e9")
    report = s.scan(composed)
    s.route(s.with_report(report, Operation("GET", "/cafe\u0301")), "ACTION-4", "scan")
    s.route(s.with_report(report, composed), None, "scan")


def spending(suite: Suite) -> None:
    s = suite.scenario("a spent report, after the operation and before its age")
    report = s.scan()
    s.route(s.with_report(report), None, "scan")
    s.route(s.with_report(report), "ACTION-5", "scan")
    s.route(s.with_report(report, OTHER_PAYOUTS["body"]), "ACTION-4", "scan")
    s.wait(120)
    s.route(s.with_report(report), "ACTION-5", "scan")

    for seconds, rule in (119, None), (120, "ACTION-6"):
        s = suite.scenario(f"a report {seconds} seconds after it was stored", near="ACTION-6")
        challenge = s.scan_challenge(body={"operation": PAYOUT.description})
        s.wait(30)
        report = s.report(challenge, spoil=Spoil({"collected_at": START}))
        s.wait(seconds)
        s.route(s.with_report(report), rule, "scan")

    s = suite.scenario("two requests race for one report")
    report = s.scan()
    s.route(s.with_report(report), "ACTION-5", "scan")
    with s.meanwhile("spend_report"):
        s.route(s.with_report(report), None, "scan")

    s = suite.scenario("erased just before the report is spent")
    s.route(s.with_report(s.scan()), "ACTION-5", "scan")
    with s.meanwhile("spend_report"):
        s.act("erase", IPHONE)

    s = suite.scenario("a report is spent only when it is called for and all else is met")
    report = s.scan()
    s.route(s.with_report(report))
    s.route(s.proved(spoil=Spoil(signer=STRANGER)).adding(HEADER, report), "REQUEST-13", "scan")
    s.route(s.with_report(report), "STEPUP-1", "scan", {"step_up": "any"})
    s.route(s.stepped_up().adding(HEADER, report), None, "scan", {"step_up": "any"})


def decisions(suite: Suite) -> None:
    for decision, rule in ({"scan_again": "ACTION-7"} | HOLDS).items():
        s = suite.scenario(f"a decision to {decision}, which no step-up mends, after the report's age")
        report = s.scan(decision=decision)
        s.route(s.stepped_up().adding(HEADER, report), rule, "scan")
        s.wait(120)
        s.route(s.with_report(report), "ACTION-6", "scan")

    s = suite.scenario("a second factor by step-up")
    report = s.scan(decision="second_factor")
    s.route(s.with_report(report), "ACTION-10", "scan")
    s.route(s.stepped_up(spoil=Spoil(signer=STRANGER)).adding(HEADER, report), "STEPUP-5", "scan")
    s.route(s.stepped_up().adding(HEADER, report), None, "scan")

    s = suite.scenario("a second factor by the PIN", near="ACTION-10")
    s.set_pin()
    report = s.scan(decision="second_factor")
    s.route(s.with_pin(s.enter_pin()).adding(HEADER, report), None, "scan")

    s = suite.scenario("a second factor of the host's choice")
    report = s.scan(decision="second_factor")
    for factor, outcome in ("app_pin", "ACTION-10"), ({"step_up": "passcode"}, "ACTION-10"), ({"step_up": "any"}, None):
        s.route(s.stepped_up().adding(HEADER, report), outcome, {"scan_second_factor": factor})

    s = suite.scenario("a report that needs a second factor is a bad proof among alternatives")
    request = s.stepped_up().adding(HEADER, s.scan(decision="second_factor"))
    s.route(request, "ACTION-10", {"any_of": [{"step_up": "any"}, {"scan_second_factor": "app_pin"}]})

    s = suite.scenario("an allowed report does not read the second factor", near="ACTION-10")
    s.route(s.with_report(s.scan()).adding("X-App-PIN-Proof", "!"), None, "scan")


def typing_scan(s: Scenario, session: AccountSession) -> str:
    """A scan that shows taps by a service that is no declared tool."""
    service = {"package": "org.helper", "system": False, "installer": "com.android.vending"}
    probes = EVERY_PROBE["android"]
    results = REQUIRED["android"] | {
        "device": probes["device"],
        "app_identity": probes["app_identity"] | {"cert_sha256": ["d4" * 32]},
        "accessibility": probes["accessibility"]
        | {"services": [service], "gesture_services": ["org.helper/.Taps"], "touches_injected": 3},
    }
    challenge = s.scan_challenge(session, body={"operation": PAYOUT.description})
    report = s.report(challenge, spoil=Spoil({"probe_results": results}), decided="second_factor")
    s.amend(may_be_typing=True)
    return report


def typing(suite: Suite) -> None:
    settings: Object = {"holds": True, "personal_probes": ["accessibility"]}
    alice = replace(ALICE_ON_ANDROID, phone=replace(ANDROID, step_up=IPHONE_STEP_UP))
    s = suite.scenario("a service may be typing, so the PIN does not do", [alice], None, **settings)
    s.set_pin(session=alice)
    report = typing_scan(s, alice)
    s.route(s.with_report(report, session=alice), "ACTION-12", "scan")
    s.route(s.with_pin(s.enter_pin(session=alice), session=alice).adding(HEADER, report), "ACTION-12", "scan")
    s.route(s.stepped_up(session=alice).adding(HEADER, report), "ACTION-10", {"scan_second_factor": "app_pin"})
    s.route(s.stepped_up(session=alice).adding(HEADER, report), None, "scan")

    s = suite.scenario("a service may be typing, so a passcode does not do", [ALICE_ON_ANDROID], None, **settings)
    report = typing_scan(s, ALICE_ON_ANDROID)
    s.route(s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID).adding(HEADER, report), "STEPUP-17", "scan")


def holds(suite: Suite) -> None:
    for decision, rule in HOLDS.items():
        s = suite.scenario(f"a hold to {decision} stops an earlier report, even once it has ended", holds=True)
        report = s.scan()
        s.act("place_hold", IPHONE, decision=decision, expires_at=START + 30)
        s.wait(29)
        s.route(s.with_report(report), rule, "scan")
        s.wait(1)
        s.route(s.with_report(report), "ACTION-11", "scan")
        s.route(s.with_report(s.scan()), None, "scan")

        s = suite.scenario(f"a clean report during a hold to {decision}", holds=True)
        s.act("place_hold", IPHONE, decision=decision, expires_at=START + 3600)
        report = s.report(s.scan_challenge(body={"operation": PAYOUT.description}), decided=decision)
        s.act("clear_hold", IPHONE)
        s.route(s.with_report(report), rule, "scan")

    s = suite.scenario("clearing a hold does not revive an earlier report", holds=True)
    report = s.scan()
    s.act("place_hold", IPHONE, decision="review", expires_at=START + 3600)
    s.act("clear_hold", IPHONE)
    s.route(s.with_report(report), "ACTION-11", "scan")
    s.route(s.with_report(s.scan()), None, "scan")

    s = suite.scenario("a new hold replaces the last", holds=True)
    report = s.scan()
    s.act("place_hold", IPHONE, decision="block", expires_at=START + 3600)
    s.act("place_hold", IPHONE, decision="review", expires_at=START + 3600)
    s.route(s.with_report(report), "ACTION-8", "scan")

    s = suite.scenario("a hold binds every account on its phone", [ALICE, BOB], holds=True)
    report = s.scan(session=BOB)
    s.act("place_hold", IPHONE, decision="block", expires_at=START + 3600)
    s.route(s.with_report(report, session=BOB), "ACTION-9", "scan")

    s = suite.scenario("a hold on another phone", [ALICE, ANDROID], near="ACTION-11", holds=True)
    report = s.scan()
    s.act("place_hold", ANDROID, decision="block", expires_at=START + 3600)
    s.route(s.with_report(report), None, "scan")
