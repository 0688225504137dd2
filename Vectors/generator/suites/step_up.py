"""Step-up: docs/spec/requests.md."""

from dataclasses import replace

import oddities
from cast import ALICE, ALICE_ON_ANDROID, ANDROID, ANDROID_STEP_UP, BOB, IPHONE, PAYOUT, PLAIN_IPHONE
from messages import Case, Spoil, having, in_order
from oddities import under
from script import START
from suite import Suite
from wire import base64url, derive, digest, padded_to

ANY = {"step_up": "any"}

CHECKS: list[Case] = [
    ("no signature", "STEPUP-2", Spoil(signature=lambda _: None)),
    ("a proof that is no JSON", "STEPUP-4", Spoil(text=lambda text: text[:-1])),
    ("the installation key's signature", "STEPUP-5", Spoil(signer=IPHONE.key)),
    ("version 1", "STEPUP-6", having(version=1)),
    ("the purpose of a re-enrolment", "STEPUP-7", having(purpose="stepup_reenrol")),
    ("another installation", "STEPUP-8", having(installation_id=str(ANDROID.id))),
    ("a body digest that is none", "STEPUP-4", having(body_sha256="")),
    ("another method", "STEPUP-9", having(method="PUT")),
    ("another path", "STEPUP-10", having(path="/payouts/")),
    ("another query", "STEPUP-11", having(query="currency=%45UR")),
    ("another body", "STEPUP-12", having(body_sha256=digest(b'{"amount":1}'))),
    ("another token", "STEPUP-13", having(access_token_sha256=digest(BOB.token.encode()))),
    ("another nonce", "STEPUP-14", having(nonce=base64url(derive("another nonce")))),
    ("an old time", "STEPUP-15", having(timestamp=START - 3600)),
    ("another factor", "STEPUP-16", having(factor="passcode")),
]

REFUSED: list[Case] = [
    *in_order(CHECKS),
    ("no proof", "STEPUP-2", Spoil(payload=lambda _: None)),
    *under("STEPUP-4", oddities.MAIN_UNREADABLE),
    *oddities.malformed(
        "STEPUP-4",
        {
            "purpose": ["stepup"],
            "query": None,
            "access_token_sha256": digest(PAYOUT.body).upper(),
            "nonce": "AA",
            "timestamp": float(START),
            "factor": "Biometric",
        },
    ),
    ("16,386 bytes", "STEPUP-4", Spoil(text=padded_to(12_289))),
    *under("STEPUP-5", oddities.MAIN_BAD_SIGNATURES),
    ("a purpose in upper case", "STEPUP-7", having(purpose="STEPUP")),
    *under("STEPUP-15", oddities.times_beyond(120, "timestamp")),
]

ACCEPTED: list[Case] = [
    *under("STEPUP-4", oddities.MAIN_READABLE),
    ("16,384 bytes", "STEPUP-4", Spoil(text=padded_to(12_288))),
    *under("STEPUP-5", oddities.GOOD_SIGNATURES),
    ("an ID in upper case", "STEPUP-8", having(installation_id=str(IPHONE.id).upper())),
    *under("STEPUP-15", oddities.times_within(120, "timestamp")),
]


def write(suite: Suite) -> None:
    for name, rule, spoil in ACCEPTED:
        s = suite.scenario(name, near=rule)
        s.route(s.stepped_up(spoil=spoil), None, ANY)
    for name, rule, spoil in REFUSED:
        s = suite.scenario(name)
        s.route(s.stepped_up(spoil=spoil), rule, ANY)
    headers(suite)
    strengths(suite)


def headers(suite: Suite) -> None:
    s = suite.scenario("neither header")
    s.route(s.proved(), "STEPUP-1", ANY)

    for name in "X-Step-Up-Proof", "X-Step-Up-Signature":
        s = suite.scenario(f"{name} twice")
        s.route(s.stepped_up().repeating(name), "MESSAGE-4", ANY)

    s = suite.scenario("no key, after the headers and before the proof", [PLAIN_IPHONE, ALICE])
    s.route(s.proved(), "STEPUP-1", ANY)
    s.route(s.stepped_up().setting("X-Step-Up-Signature", None), "STEPUP-2", ANY)
    s.route(s.stepped_up().setting("X-Step-Up-Proof", "!"), "STEPUP-3", ANY)

    s = suite.scenario("a step-up moved to another request")
    first = s.stepped_up()
    s.route(first, None, ANY)
    s.route(first, "REQUEST-14", ANY)
    second = s.proved()
    for name in "X-Step-Up-Proof", "X-Step-Up-Signature":
        second = second.adding(name, first.header(name))
    s.route(second, "STEPUP-14", ANY)

    s = suite.scenario("the key of the account's other phone", [ALICE, ALICE_ON_ANDROID])
    s.route(s.stepped_up(ANDROID_STEP_UP), "STEPUP-5", ANY)


def strengths(suite: Suite) -> None:
    s = suite.scenario("a biometric key for each use")
    s.route(s.stepped_up(), None, {"step_up": "biometric", "only": ["per_use"]})
    s.route(s.stepped_up(), "STEPUP-17", {"step_up": "passcode"})
    s.route(s.stepped_up(), "STEPUP-19", {"step_up": "biometric", "only": ["per_use", "reenrolled"]})

    s = suite.scenario("a passcode key with a window", [ALICE_ON_ANDROID])
    for rule, factor, only in (
        (None, "passcode", []),
        ("STEPUP-17", "biometric", ["per_use", "reenrolled"]),
        ("STEPUP-18", "passcode", ["reenrolled", "per_use"]),
        ("STEPUP-19", "any", ["reenrolled"]),
    ):
        s.route(s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID), rule, {"step_up": factor, "only": only})

    s = suite.scenario("a passcode key that claims to be biometric", [ALICE_ON_ANDROID])
    boastful = replace(ANDROID_STEP_UP, factor="biometric")
    s.route(s.stepped_up(boastful, ALICE_ON_ANDROID), "STEPUP-16", {"step_up": "biometric"})
