"""The proof that a PIN was entered: docs/spec/pin.md."""

from dataclasses import replace

import forgeries
from cast import ALICE, ALICE_AGAIN, ALICE_ON_ANDROID, ALICE_REFRESHED, BOB, OTHER_PAYOUTS, OTHER_PIN, PAYOUT, Operation
from scenario import PINProof
from script import START
from sealing import BOTH_KEYS, NEW_KEYS, OLD_KEYS, fields
from suite import Suite
from wire import base64url, derive, derive_id, sha256


def write(suite: Suite) -> None:
    tokens(suite)
    binding(suite)
    lifetimes(suite)


def tokens(suite: Suite) -> None:
    s = suite.scenario("no proof")
    s.route(s.proved(), "PINPROOF-1", "app_pin")

    nonce = derive("nonce")
    named = sha256(fields(PAYOUT.method, PAYOUT.path, PAYOUT.query, sha256(PAYOUT.body), nonce))
    content = fields(derive_id("pin"), START + 120, ALICE.digest, named)
    for rule, cases in {
        "PINPROOF-2": forgeries.not_ours("pin-proof", content) | {"nothing in it": ""},
        "PINPROOF-3": forgeries.of_unknown_key("pin-proof"),
        "PINPROOF-7": {"a good seal, where the account has no PIN": base64url(OLD_KEYS.seal("pin-proof", content))},
    }.items():
        for name, token in cases.items():
            s = suite.scenario(f"a proof with {name}")
            s.route(s.with_pin(PINProof(token, nonce)), rule, "app_pin")

    s = suite.scenario("the header twice")
    s.set_pin()
    s.route(s.with_pin(s.enter_pin()).repeating("X-App-PIN-Proof"), "MESSAGE-4", "app_pin")


def binding(suite: Suite) -> None:
    s = suite.scenario("a proof serves once, since its nonce does")
    s.set_pin()
    proof = s.enter_pin()
    s.route(s.with_pin(proof), None, "app_pin")
    s.route(s.with_pin(proof), "REQUEST-14", "app_pin")
    s.route(s.with_pin(replace(proof, nonce=s.fresh_nonce())), "PINPROOF-6", "app_pin")

    for name, other in {"session": ALICE_AGAIN, "account": BOB, "phone": ALICE_ON_ANDROID}.items():
        s = suite.scenario(f"a proof used by another {name}, before the request", [ALICE, other])
        s.set_pin()
        s.route(s.with_pin(s.enter_pin(), session=other), "PINPROOF-5", "app_pin")
        s.route(s.with_pin(s.enter_pin(), OTHER_PAYOUTS["body"], other), "PINPROOF-5", "app_pin")

    s = suite.scenario("a proof survives a refresh of the token", [ALICE, ALICE_REFRESHED], near="PINPROOF-5")
    s.set_pin()
    s.route(s.with_pin(s.enter_pin(), session=ALICE_REFRESHED), None, "app_pin")

    for name, operation in OTHER_PAYOUTS.items():
        s = suite.scenario(f"a proof for another {name}")
        s.set_pin()
        s.route(s.with_pin(s.enter_pin(), operation), "PINPROOF-6", "app_pin")

    s = suite.scenario("the lengths in a proof count bytes", near="PINPROOF-6")
    operation = Operation("GET", "/caf\u00e9", "q=\U0001f600")
    s.set_pin()
    s.route(s.with_pin(s.enter_pin(operation=operation), operation), None, "app_pin")


def lifetimes(suite: Suite) -> None:
    s = suite.scenario("a proof lasts 119 seconds, which is checked before its session", [ALICE, BOB])
    s.set_pin()
    first, second, third = s.enter_pin(), s.enter_pin(), s.enter_pin()
    s.wait(119)
    s.route(s.with_pin(first), None, "app_pin")
    s.wait(1)
    s.route(s.with_pin(second), "PINPROOF-4", "app_pin")
    s.route(s.with_pin(third, session=BOB), "PINPROOF-4", "app_pin")

    s = suite.scenario("a proof may come from a clock that is 120 seconds ahead")
    s.set_pin()
    first, second = s.enter_pin(), s.enter_pin()
    s.wait(-120)
    s.route(s.with_pin(first), None, "app_pin")
    s.wait(-1)
    s.route(s.with_pin(second), "PINPROOF-4", "app_pin")

    s = suite.scenario("setting the PIN, even to the same digits, ends its proofs, after the request is compared")
    s.set_pin()
    first, second = s.enter_pin(), s.enter_pin()
    s.set_pin()
    s.route(s.with_pin(first), "PINPROOF-7", "app_pin")
    s.route(s.with_pin(second, OTHER_PAYOUTS["body"]), "PINPROOF-6", "app_pin")

    s = suite.scenario("a later lock does not end a proof", pin={"tries": 1})
    s.set_pin()
    proof = s.enter_pin()
    s.enter_pin(OTHER_PIN, "PIN-6")
    s.route(s.with_pin(proof), None, "app_pin")

    s = suite.scenario("a proof outlives a rotation, but not its key")
    s.set_pin()
    first, second = s.enter_pin(), s.enter_pin()
    s.set_keys(BOTH_KEYS)
    s.route(s.with_pin(first), None, "app_pin")
    s.set_keys(NEW_KEYS)
    s.route(s.with_pin(second), "PINPROOF-3", "app_pin")
