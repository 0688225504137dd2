"""Rate limits: docs/spec/limits.md, and the places where each is counted."""

from dataclasses import replace

from cast import (
    ALICE,
    ALICE_ON_ANDROID,
    ANDROID,
    ANDROID_STEP_UP,
    BOB,
    IPHONE,
    OTHER_PIN,
    PAYOUT,
    PIN,
    STRANGER,
    USURPER,
    Operation,
)
from messages import Spoil, having
from scenario import KEY_CHALLENGE
from script import refusal, unavailable
from sealing import NEW_KEYS
from suite import Suite
from wire import Object, changed

STEP_UP = {"step_up": "any"}
FORGED = Spoil(signer=STRANGER)
EVERYONE = [ALICE, ALICE_ON_ANDROID, BOB]


def per_minute(**counts: int) -> Object:
    return {name: {"count": count, "window_seconds": 60} for name, count in counts.items()}


def write(suite: Suite) -> None:
    windows(suite)
    addresses(suite)
    installations(suite)
    step_ups(suite)
    credentials(suite)
    pins(suite)


def windows(suite: Suite) -> None:
    s = suite.scenario(
        "a window ends at a multiple of its length", limits={"key_challenges": {"count": 2, "window_seconds": 900}}
    )
    s.wait(100)
    s.key_challenge()
    s.key_challenge()
    s.key_challenge(IPHONE, refusal("LIMIT-3", retry_after_seconds=800))
    s.wait(799)
    s.key_challenge(IPHONE, refusal("LIMIT-3", retry_after_seconds=1))
    s.wait(1)
    s.key_challenge()
    s.key_challenge()
    s.key_challenge(IPHONE, refusal("LIMIT-3", retry_after_seconds=900))

    s = suite.scenario("a count outlives a change of keys", limits=per_minute(key_challenges=1))
    s.key_challenge()
    s.set_keys(NEW_KEYS)
    s.key_challenge(IPHONE, "LIMIT-3")


def addresses(suite: Suite) -> None:
    for first, second, rule in (
        ("192.0.2.1", "192.0.2.2", None),
        ("192.0.2.1", "::ffff:192.0.2.1", "LIMIT-3"),
        ("192.0.2.1", "::ffff:c000:201", "LIMIT-3"),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", None),
        ("2001:db8:0:1::1", "2001:DB8:0000:0001:ffff:ffff:ffff:ffff", "LIMIT-3"),
        ("2001:db8:0:1::1", "2001:db8::1", None),
        ("192.0.2.1", "192.0.2.1:443", "LIMIT-3"),
        ("2001:db8::1", "[2001:db8::2]:443", "LIMIT-3"),
        ("fe80::1", "fe80::2%eth0", "LIMIT-3"),
        ("64:ff9b::192.0.2.1", "64:ff9b::192.0.2.2", None),
        ("192.0.2.1", "64:ff9b::c000:201", "LIMIT-3"),
        ("64:ff9b:1::192.0.2.1", "64:ff9b:1::192.0.2.2", None),
        ("64:ff9b:1:2:c0:2:100:0", "64:ff9b:1:2:c0:2:200:0", None),
        ("2001:db8:1:2:a:b:c:d:50001", "2001:db8:1:2:a:b:c:d:443", "LIMIT-3"),
        ("2001:db8::1:50001", "2001:db8::2", "LIMIT-3"),
        ("192.0.2.1", "::ffff:192.0.2.1:443", "LIMIT-3"),
        ("192.0.2.1", "64:ff9b::192.0.2.1:50001", "LIMIT-3"),
    ):
        name = f"{first} and {second} count {'together' if rule else 'apart'}"
        s = suite.scenario(name, near="LIMIT-3", limits=per_minute(key_challenges=1))
        s.address = first
        s.key_challenge()
        s.address = second
        s.key_challenge(IPHONE, rule)

    s = suite.scenario("an address that is no IP address", near="LIMIT-3", limits=per_minute(key_challenges=1))
    s.address = "localhost"
    s.key_challenge(IPHONE, unavailable())

    s = suite.scenario("a ninth group that is no port", near="LIMIT-3", limits=per_minute(key_challenges=1))
    s.address = "2001:db8:1:2:a:b:c:d:e"
    s.key_challenge(IPHONE, unavailable())

    s = suite.scenario("an address is not read where no limit counts by it", near="LIMIT-3")
    s.address = "localhost"
    s.key_challenge()

    s = suite.scenario("no forwarding header is believed", limits=per_minute(key_challenges=1))
    s.key_challenge()
    request = s.bare(Operation.post(KEY_CHALLENGE, {"installation_id": str(IPHONE.id)}))
    s.send(request.adding("X-Forwarded-For", "198.51.100.9").adding("Forwarded", "for=198.51.100.9"), "LIMIT-3")


def installations(suite: Suite) -> None:
    s = suite.scenario("a registration counts once it is read", [], limits=per_minute(registrations=2))
    unprintable = IPHONE.registration | {"key_security": {"provider": "\n"}}
    s.register(IPHONE, "KEY-1", changed(IPHONE.registration, {"public_key.kty": "RSA"}))
    s.register(IPHONE, "MESSAGE-3", unprintable)
    s.register(IPHONE)
    s.register(IPHONE, refusal("LIMIT-1", retry_after_seconds=60))
    s.register(IPHONE, "LIMIT-1", unprintable)
    s.register(ANDROID, "LIMIT-1", changed(ANDROID.registration, {"stepup_key_auth.window_seconds": -1}))
    s.register(ANDROID, "MESSAGE-3", changed(ANDROID.registration, {"stepup_key_auth.window_seconds": 0}))

    s = suite.scenario("a repeat is no new installation", [], limits=per_minute(new_installations=1))
    s.register(IPHONE)
    s.register(IPHONE, stepup_key_matches=True)
    s.register(ANDROID, refusal("LIMIT-2", retry_after_seconds=60))
    s.register(USURPER, "LIMIT-2")
    s.switch_off(ANDROID)
    s.register(ANDROID, "INSTALLATION-3")

    s = suite.scenario("a challenge counts before the installation is looked up", limits=per_minute(key_challenges=1))
    s.key_challenge(IPHONE, "MESSAGE-3", installation_id="")
    s.key_challenge(ANDROID, "INSTALLATION-1")
    s.key_challenge(ANDROID, "LIMIT-3")

    s = suite.scenario("an answer counts before the installation is looked up", limits=per_minute(key_answers=1))
    challenge = s.key_challenge()
    s.prove_key(challenge, "MESSAGE-3", signature=None)
    s.prove_key(replace(challenge, phone=ANDROID), "INSTALLATION-1")
    s.prove_key(challenge, refusal("LIMIT-4", retry_after_seconds=60))
    s.wait(60)
    s.prove_key(challenge)

    s = suite.scenario("requests count by address until a sign-in", limits=per_minute(installation_requests=1))
    s.scan_challenge(s.installation_session())
    s.scan_challenge(s.installation_session(), refusal("LIMIT-12", retry_after_seconds=60))
    s.scan_challenge(ALICE)
    s.address = "198.51.100.7"
    s.scan_challenge(s.installation_session())

    s = suite.scenario("scans count by key, after the operation is read", EVERYONE, limits=per_minute(scans=1))
    s.scan_challenge(ALICE, "SCAN-1", {"operation": {}})
    s.scan_challenge(s.installation_session(), "SCAN-2", {"operation": PAYOUT.description})
    s.scan_challenge()
    s.scan_challenge(BOB, refusal("LIMIT-5", retry_after_seconds=60))
    s.scan_challenge(ALICE_ON_ANDROID)


def step_ups(suite: Suite) -> None:
    s = suite.scenario("failed step-ups of an account", EVERYONE, limits=per_minute(failed_step_ups_per_account=2))
    s.route(s.stepped_up(spoil=FORGED), "STEPUP-5", STEP_UP)
    s.route(s.stepped_up(), None, STEP_UP)
    s.route(s.stepped_up(spoil=having(factor="passcode")), "STEPUP-16", STEP_UP)
    s.route(s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID), refusal("LIMIT-6", retry_after_seconds=60), STEP_UP)
    s.route(s.stepped_up(session=BOB), None, STEP_UP)
    s.wait(60)
    s.route(s.stepped_up(), None, STEP_UP)

    s = suite.scenario("failed step-ups on a phone", EVERYONE, limits=per_minute(failed_step_ups_per_installation=1))
    s.route(s.stepped_up().setting("X-Step-Up-Proof", "!"), "STEPUP-4", STEP_UP)
    s.route(s.stepped_up(session=BOB), refusal("LIMIT-7", retry_after_seconds=60), STEP_UP)
    s.route(s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID), None, STEP_UP)

    both = per_minute(failed_step_ups_per_account=1, failed_step_ups_per_installation=1)
    s = suite.scenario("the headers, then the account's failures, then the phone's, then the proof", limits=both)
    s.route(s.stepped_up(spoil=FORGED), "STEPUP-5", STEP_UP)
    s.route(s.stepped_up().setting("X-Step-Up-Proof", None), "STEPUP-2", STEP_UP)
    s.route(s.stepped_up().setting("X-Step-Up-Proof", "!"), "LIMIT-6", STEP_UP)

    s = suite.scenario("what is no failed step-up", limits=both)
    s.route(s.proved(), "STEPUP-1", STEP_UP)
    s.route(s.stepped_up().setting("X-Step-Up-Proof", None), "STEPUP-2", STEP_UP)
    s.route(s.stepped_up(), "STEPUP-17", {"step_up": "passcode"})
    s.route(s.stepped_up(spoil=FORGED).setting("X-Access-Signature", "AA"), "REQUEST-13", STEP_UP)
    s.route(s.stepped_up(), None, STEP_UP)


def credentials(suite: Suite) -> None:
    s = suite.scenario("wrong passwords of an account", EVERYONE, limits=per_minute(wrong_credentials_per_account=2))
    s.set_pin(PIN, "SESSION-11", password="wrong")
    s.set_pin()
    s.set_pin("1", "PIN-1")
    s.reenrol(refused="SESSION-11", changes={"password": "wrong"})
    s.set_pin(PIN, refusal("LIMIT-8", retry_after_seconds=60), ALICE_ON_ANDROID)
    s.reenrol(refused="LIMIT-8")
    s.set_pin(session=BOB)

    s = suite.scenario(
        "wrong passwords on a phone, which give the account's count back",
        EVERYONE,
        limits=per_minute(wrong_credentials_per_account=1, wrong_credentials_per_installation=1),
    )
    s.set_pin(PIN, "SESSION-11", BOB, "wrong")
    s.set_pin(PIN, "LIMIT-8", BOB)
    s.set_pin(PIN, refusal("LIMIT-9", retry_after_seconds=60))
    s.set_pin(session=ALICE_ON_ANDROID)


def pins(suite: Suite) -> None:
    s = suite.scenario("only a good new PIN counts", EVERYONE, limits=per_minute(pin_changes=1))
    s.set_pin(PIN, "SESSION-11", password="wrong")
    s.set_pin("1", "PIN-1")
    s.set_pin()
    s.set_pin(OTHER_PIN, refusal("LIMIT-10", retry_after_seconds=60), ALICE_ON_ANDROID)
    s.enter_pin()
    s.set_pin(session=BOB)

    s = suite.scenario("an entry over the limit costs no try", limits=per_minute(pin_checks=1), pin={"tries": 1})
    s.set_pin()
    s.enter_pin()
    s.enter_pin(OTHER_PIN, refusal("LIMIT-11", retry_after_seconds=60))
    s.wait(60)
    s.enter_pin()

    s = suite.scenario("an unset, busy or locked PIN is not counted", limits=per_minute(pin_checks=1), pin={"tries": 1})
    s.enter_pin(PIN, "PIN-2")
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-6")
    with s.meanwhile("compare_pin"):
        s.enter_pin(PIN, "PIN-4")
    s.enter_pin(PIN, "PIN-3")
