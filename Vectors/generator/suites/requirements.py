"""How a route's requirements combine, and the second stage: docs/spec/requests.md."""

from dataclasses import replace

from cast import ALICE, BOB, IPHONE, NEW_STEP_UP, OTHER_PIN, STRANGER, USURPER
from messages import Spoil, having
from script import START
from suite import Suite

STEP_UP = {"step_up": "any"}
TOO_STRONG = {"step_up": "any", "only": ["reenrolled"]}
EITHER = {"any_of": [STEP_UP, "app_pin"]}
PIN_HEADER = "X-App-PIN-Proof"


def write(suite: Suite) -> None:
    lists(suite)
    alternatives(suite)
    second_stage(suite)


def lists(suite: Suite) -> None:
    s = suite.scenario("the first unmet requirement refuses")
    s.route(s.proved(), "ACTION-1", "scan", STEP_UP, "app_pin")
    s.route(s.proved(), "PINPROOF-1", "app_pin", STEP_UP, "scan")
    s.route(s.stepped_up(), "PINPROOF-1", STEP_UP, "app_pin")

    s = suite.scenario("an unmet requirement comes before a later bad proof")
    s.route(s.proved().adding(PIN_HEADER, "!"), "STEPUP-1", STEP_UP, "app_pin")

    for decision, rule in ("review", "ACTION-8"), ("block", "ACTION-9"):
        s = suite.scenario(f"a hold to {decision} is named wherever the scan is listed", holds=True)
        report = s.scan()
        s.act("place_hold", IPHONE, decision=decision, expires_at=START + 30)
        s.route(s.with_report(report), rule, "scan", "app_pin")
        s.route(s.with_report(report), rule, "app_pin", "scan")
        s.route(s.with_report(report).adding(PIN_HEADER, "!"), rule, {"any_of": ["app_pin", "scan"]})

        s = suite.scenario(f"a hold to {decision} is not escaped by leaving the report out", holds=True)
        s.act("place_hold", IPHONE, decision=decision, expires_at=START + 30)
        s.route(s.stepped_up(), rule, {"any_of": ["scan", STEP_UP]})
        s.route(s.stepped_up(), None, STEP_UP)
        s.wait(30)
        s.route(s.stepped_up(), None, {"any_of": ["scan", STEP_UP]})

    limits = {"failed_step_ups_per_account": {"count": 2, "window_seconds": 60}}
    s = suite.scenario("a failed step-up is counted once, wherever it is listed", limits=limits)
    s.route(s.stepped_up(spoil=Spoil(signer=STRANGER)), "PINPROOF-1", "app_pin", STEP_UP, EITHER)
    s.route(s.stepped_up(), None, STEP_UP)
    s.route(s.stepped_up(spoil=Spoil(signer=STRANGER)), "STEPUP-5", STEP_UP, "app_pin")
    s.route(s.stepped_up(), "LIMIT-6", STEP_UP)

    s = suite.scenario("headers that nothing calls for are not read", near="MESSAGE-4")
    request = s.proved()
    for name in "X-Integrity-Report", PIN_HEADER, "X-Step-Up-Proof", "X-Step-Up-Signature":
        request = request.adding(name, "!").repeating(name)
    s.route(request)

    s = suite.scenario("one proof meets a requirement twice", near="ACTION-5")
    request = s.stepped_up().adding("X-Integrity-Report", s.scan())
    s.route(request, None, "scan", STEP_UP, "scan", {"step_up": "biometric"})

    s = suite.scenario("one step-up is weighed for each requirement")
    s.route(s.stepped_up(), "STEPUP-19", STEP_UP, TOO_STRONG)

    s = suite.scenario("a request that lacks a requirement has spent its nonce")
    nonce = s.fresh_nonce()
    s.route(s.proved(nonce=nonce), "STEPUP-1", STEP_UP)
    s.route(s.stepped_up(nonce=nonce), "REQUEST-14", STEP_UP)


def alternatives(suite: Suite) -> None:
    s = suite.scenario("either alternative, but not neither")
    s.set_pin()
    s.route(s.stepped_up(), None, EITHER)
    s.route(s.with_pin(s.enter_pin()), None, EITHER)
    s.route(s.proved(), "APPROVAL-1", EITHER)

    s = suite.scenario("a bad proof after an alternative that is met")
    s.route(s.stepped_up().adding(PIN_HEADER, "!"), "PINPROOF-2", EITHER)
    s.route(s.stepped_up().adding("X-Integrity-Report", "!"), "ACTION-2", {"any_of": [STEP_UP, "scan"]})

    s = suite.scenario("a bad proof before an alternative that is met")
    s.set_pin()
    proof = s.enter_pin()
    request = s.stepped_up(spoil=Spoil(signer=STRANGER), nonce=proof.nonce)
    s.route(request.adding(PIN_HEADER, proof.token), "STEPUP-5", EITHER)
    s.route(s.with_pin(s.enter_pin()).adding("X-Step-Up-Proof", "!"), "STEPUP-2", EITHER)

    s = suite.scenario("a key that is too weak is unmet, not a bad proof")
    s.set_pin()
    proof = s.enter_pin()
    requirement = {"any_of": [TOO_STRONG, "app_pin"]}
    s.route(s.stepped_up(), "APPROVAL-1", requirement)
    s.route(s.stepped_up(nonce=proof.nonce).adding(PIN_HEADER, proof.token), None, requirement)

    s = suite.scenario("alternatives within alternatives")
    s.route(s.proved(), "APPROVAL-1", {"any_of": ["scan", EITHER]})
    s.route(s.stepped_up(), None, {"any_of": ["scan", EITHER]})

    s = suite.scenario("a report among alternatives is spent, even if another was met")
    report = s.scan()
    s.route(s.stepped_up().adding("X-Integrity-Report", report), None, {"any_of": [STEP_UP, "scan"]})
    s.route(s.with_report(report), "ACTION-5", "scan")


def second_stage(suite: Suite) -> None:
    for seconds, rule in (119, None), (120, "APPROVAL-2"):
        s = suite.scenario(f"a second stage {seconds} seconds after the proof was checked", near="APPROVAL-2")
        s.route(s.proved(spoil=having(timestamp=START - 100)), rule)
        with s.meanwhile("second_stage"):
            s.wait(seconds)

    for seconds, rule in (0, "INSTALLATION-3"), (120, "APPROVAL-2"):
        s = suite.scenario(f"switched off before a second stage after {seconds} seconds")
        s.route(s.proved(), rule, STEP_UP)
        with s.meanwhile("second_stage"):
            s.switch_off(IPHONE)
            s.wait(seconds)

    s = suite.scenario("frozen before the second stage")
    s.route(s.proved(), "SESSION-13")
    with s.meanwhile("second_stage"):
        s.act("freeze", account=ALICE.account)

    s = suite.scenario("a frozen account's request is refused once its proof holds, and is spent", [ALICE, BOB])
    s.act("freeze", account=ALICE.account)
    request = s.proved()
    s.route(request.setting("X-Access-Signature", None), "REQUEST-12")
    s.route(request, "SESSION-13")
    s.route(s.proved(session=BOB))
    s.act("unfreeze", account=ALICE.account)
    s.route(request, "REQUEST-14")
    s.route(s.proved())

    s = suite.scenario("erased before the second stage")
    s.route(s.proved(), "INSTALLATION-1")
    with s.meanwhile("second_stage"):
        s.act("erase", IPHONE)

    s = suite.scenario("erased, and registered and proved anew, before the second stage")
    s.route(s.proved(), "SESSION-12")
    with s.meanwhile("second_stage"):
        s.act("erase", IPHONE)
        s.register(IPHONE)
        s.prove_key(s.key_challenge())

    s = suite.scenario("the token stands for another session before the second stage")
    s.route(s.proved(), "SESSION-7")
    with s.meanwhile("second_stage"):
        s.act("add_session", session=replace(ALICE, id="another-sign-in").json)

    s = suite.scenario("still linked at the second stage", near="SESSION-12")
    s.route(s.proved())
    with s.meanwhile("second_stage"):
        s.register(IPHONE, stepup_key_matches=True)

    s = suite.scenario("another key takes the ID before the second stage")
    s.route(s.proved(), "INSTALLATION-2")
    with s.meanwhile("second_stage"):
        s.act("erase", IPHONE)
        s.register(USURPER)

    s = suite.scenario("the step-up key is replaced before the second stage")
    s.route(s.stepped_up(), "STEPUP-5", STEP_UP)
    with s.meanwhile("second_stage"):
        s.reenrol(NEW_STEP_UP)

    s = suite.scenario("the PIN is replaced before the second stage")
    s.set_pin()
    s.route(s.with_pin(s.enter_pin()), "PINPROOF-7", "app_pin")
    with s.meanwhile("second_stage"):
        s.set_pin(OTHER_PIN)

    s = suite.scenario("a step-up grows old before the second stage")
    s.route(s.stepped_up(spoil=having(timestamp=START - 100)), "STEPUP-15", STEP_UP)
    with s.meanwhile("second_stage"):
        s.wait(21)
