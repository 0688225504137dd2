"""Re-enrolment of a step-up key: docs/spec/requests.md."""

from dataclasses import replace

import oddities
from cast import (
    ALICE,
    ALICE_AGAIN,
    ALICE_ON_ANDROID,
    ANDROID,
    ANDROID_STEP_UP,
    BOB,
    IPHONE,
    IPHONE_STEP_UP,
    NEW_STEP_UP,
    PASSWORD,
    PLAIN_IPHONE,
    STRANGER,
    StepUpKey,
)
from messages import Case, Spoil, having, in_order
from oddities import under
from script import START
from signing import Key, jwk
from suite import Suite
from wire import ABSENT, Object, base64url, derive, padded_to

ANY = {"step_up": "any"}
REENROLLED = {"step_up": "any", "only": ["reenrolled"]}

CHECKS: list[Case] = [
    ("a proof that is no JSON", "REENROL-1", Spoil(text=lambda text: text[:-1])),
    ("the old key's signature", "REENROL-2", Spoil(signer=IPHONE_STEP_UP.key)),
    ("version 2", "REENROL-3", having(version=2)),
    ("the purpose of a step-up", "REENROL-4", having(purpose="stepup")),
    ("another installation", "REENROL-5", having(installation_id=str(ANDROID.id))),
    ("another key's thumbprint", "REENROL-6", having(stepup_key_thumbprint=STRANGER.thumbprint)),
    ("another nonce", "REENROL-7", having(nonce=base64url(derive("another nonce")))),
    ("an old time", "REENROL-8", having(timestamp=START - 3600)),
]

REFUSED: list[Case] = [
    *in_order(CHECKS),
    *under("REENROL-1", oddities.MAIN_UNREADABLE),
    *oddities.malformed(
        "REENROL-1",
        {"purpose": 1, "stepup_key_thumbprint": NEW_STEP_UP.key.thumbprint.upper(), "nonce": "", "timestamp": True},
    ),
    *under("REENROL-2", oddities.MAIN_BAD_SIGNATURES),
    ("the installation key's signature", "REENROL-2", Spoil(signer=IPHONE.key)),
    *under("REENROL-8", oddities.times_beyond(120, "timestamp")),
]

ACCEPTED: list[Case] = [
    *under("REENROL-1", oddities.MAIN_READABLE),
    ("a long proof", "REENROL-1", Spoil(text=padded_to(4096))),
    *under("REENROL-2", oddities.GOOD_SIGNATURES),
    ("an ID in upper case", "REENROL-5", having(installation_id=str(IPHONE.id).upper())),
    *under("REENROL-8", oddities.times_within(120, "timestamp")),
]

LONG_WINDOW = {"stepup_key_auth.mode": "windowed", "stepup_key_auth.window_seconds": 3601}
BODIES: list[tuple[str, str, Object]] = [
    ("no key, before the proof", "MESSAGE-3", {"stepup_public_key": None, "stepup_key_proof": ABSENT}),
    ("no terms", "MESSAGE-3", {"stepup_key_auth": ABSENT}),
    ("a key of another type", "KEY-1", {"stepup_public_key.kty": "OKP"}),
    ("a short coordinate", "KEY-2", {"stepup_public_key.x": "AA"}),
    ("a key off the curve", "KEY-3", {"stepup_public_key": jwk(1, 1)}),
    ("no proof", "REENROL-1", {"stepup_key_proof": ABSENT}),
    ("a signature that is no text, before the window", "REENROL-1", {"stepup_key_signature": 7} | LONG_WINDOW),
    ("a window of 3601, before the same key", "MESSAGE-3", {"stepup_public_key": IPHONE.key.jwk} | LONG_WINDOW),
    ("the installation key, before the proof", "KEY-4", {"stepup_public_key": IPHONE.key.jwk, "stepup_key_proof": ""}),
    ("no password", "SESSION-11", {"password": ABSENT}),
    ("a password in another case", "SESSION-11", {"password": PASSWORD.upper()}),
]


def write(suite: Suite) -> None:
    for name, rule, spoil in ACCEPTED:
        suite.scenario(name, near=rule).reenrol(spoil=spoil)
    for name, rule, spoil in REFUSED:
        suite.scenario(name).reenrol(refused=rule, spoil=spoil)
    for name, rule, changes in BODIES:
        suite.scenario(name).reenrol(refused=rule, changes=changes)
    s = suite.scenario("an old time, before a wrong password")
    s.reenrol(refused="REENROL-8", spoil=having(timestamp=0), changes={"password": "wrong"})
    effects(suite)
    races(suite)


def effects(suite: Suite) -> None:
    s = suite.scenario("the new key replaces the registration's, in every session", [ALICE, ALICE_AGAIN])
    s.reenrol()
    s.route(s.stepped_up(NEW_STEP_UP, ALICE_AGAIN), None, REENROLLED)
    s.route(s.stepped_up(IPHONE_STEP_UP), "STEPUP-5", ANY)

    s = suite.scenario("a second re-enrolment replaces the first, with its terms")
    second = StepUpKey(Key("second step-up"), "passcode", 3600)
    s.reenrol()
    s.reenrol(second)
    s.route(s.stepped_up(NEW_STEP_UP), "STEPUP-5", ANY)
    s.route(s.stepped_up(second), "STEPUP-17", {"step_up": "biometric"})
    s.route(s.stepped_up(second), None, {"step_up": "passcode"})

    s = suite.scenario("a refused re-enrolment changes nothing")
    s.reenrol(refused="SESSION-11", changes={"password": "wrong"})
    s.route(s.stepped_up(NEW_STEP_UP), "STEPUP-5", ANY)
    s.route(s.stepped_up(), None, ANY)

    s = suite.scenario("one account's key is not another's on the same phone", [ALICE, BOB])
    s.reenrol(session=BOB)
    s.route(s.stepped_up(NEW_STEP_UP), "STEPUP-5", ANY)
    s.route(s.stepped_up(), None, ANY)

    s = suite.scenario("one account's key gives another account none", [PLAIN_IPHONE, ALICE, BOB])
    s.reenrol(session=BOB)
    s.route(s.stepped_up(NEW_STEP_UP), "STEPUP-3", ANY)
    s.route(s.stepped_up(NEW_STEP_UP, BOB), None, ANY)

    s = suite.scenario("a key is re-enrolled on one phone only", [ALICE, ALICE_ON_ANDROID])
    s.reenrol()
    s.route(s.stepped_up(NEW_STEP_UP, ALICE_ON_ANDROID), "STEPUP-5", ANY)
    s.route(s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID), None, ANY)

    s = suite.scenario("erasure forgets a re-enrolled key")
    s.reenrol()
    s.act("erase", IPHONE)
    s.register(PLAIN_IPHONE)
    s.prove_key(s.key_challenge())
    s.route(s.stepped_up(NEW_STEP_UP), "STEPUP-3", ANY)

    s = suite.scenario("a key with a leading zero", near="REENROL-6")
    key = replace(NEW_STEP_UP, key=Key.first(lambda key: key.x < 2**248))
    s.reenrol(key)
    s.route(s.stepped_up(key), None, REENROLLED)


def races(suite: Suite) -> None:
    s = suite.scenario("erased just before the key is stored")
    s.route(s.proved())
    s.reenrol(refused="INSTALLATION-1")
    with s.meanwhile("link"):
        s.act("erase", IPHONE)

    s = suite.scenario("a first request's late link does not undo a re-enrolment")
    s.route(s.proved())
    with s.meanwhile("link"):
        s.reenrol()
    s.route(s.stepped_up(IPHONE_STEP_UP), "STEPUP-5", ANY)
    s.route(s.stepped_up(NEW_STEP_UP), None, REENROLLED)
