"""The key challenge and the key proof: docs/spec/installations.md."""

from dataclasses import replace

import forgeries
from cast import ALICE, ANDROID, IPHONE, STRANGER, USURPER
from scenario import KeyChallenge
from script import START, unavailable
from sealing import BOTH_KEYS, NEW_KEYS, OLD_KEYS, fields
from suite import Suite
from wire import ABSENT, base64url, derive, derive_id, sha256

OTHER_ID = str(derive_id("another challenge"))


def write(suite: Suite) -> None:
    installations(suite)
    payloads(suite)
    signatures(suite)
    lifetimes(suite)


def installations(suite: Suite) -> None:
    s = suite.scenario("a challenge needs the ID of an installation")
    s.key_challenge(IPHONE, "MESSAGE-3", installation_id=7)
    s.key_challenge(ANDROID, "INSTALLATION-1")

    s = suite.scenario("IDs in upper case", near="POSSESSION-3")
    upper = str(IPHONE.id).upper()
    challenge = s.key_challenge(installation_id=upper)
    s.prove_key(challenge, installation_id=upper, challenge_id=str(challenge.id).upper())

    for member in "installation_id", "challenge_id", "payload", "signature":
        s = suite.scenario(f"an answer without a good {member}, before the installation")
        challenge = replace(s.key_challenge(), phone=ANDROID)
        for value in ABSENT, 7:
            s.prove_key(challenge, "MESSAGE-3", **{member: value})

    s = suite.scenario("an unknown installation, before the payload")
    s.prove_key(replace(s.key_challenge(), phone=ANDROID), "INSTALLATION-1", payload="")

    for code, rule in ("installation_inactive", "INSTALLATION-3"), ("device_inactive", "INSTALLATION-4"):
        s = suite.scenario(f"switched off as {code} after the challenge")
        challenge = s.key_challenge()
        s.switch_off(IPHONE, code)
        s.key_challenge(IPHONE, rule)
        s.prove_key(challenge, rule)
        s.act("switch_on", IPHONE)
        s.prove_key(challenge)

    s = suite.scenario("only an answer marks the installation as proved", [replace(IPHONE, proved=False), ALICE])
    challenge = s.key_challenge()
    s.route(s.proved(), "SESSION-10")
    s.prove_key(challenge)
    s.route(s.proved())

    s = suite.scenario("erased just before it is marked as proved")
    s.prove_key(s.key_challenge(), "INSTALLATION-1")
    with s.meanwhile("mark_proved"):
        s.act("erase", IPHONE)

    s = suite.scenario("another key takes the ID just before it is marked as proved")
    s.prove_key(s.key_challenge(), "INSTALLATION-1")
    with s.meanwhile("mark_proved"):
        s.act("erase", IPHONE)
        s.register(USURPER)


def payloads(suite: Suite) -> None:
    challenge_id = derive_id("challenge")
    content = fields(challenge_id, IPHONE.identity, START + 120, derive("challenge"))
    challenge = KeyChallenge(challenge_id, IPHONE, OLD_KEYS.seal("key-challenge", content))
    suite.scenario("a challenge from another server with these keys", near="POSSESSION-1").prove_key(challenge)
    for name, token in forgeries.not_ours("key-challenge", content).items():
        suite.scenario(f"a payload with {name}").prove_key(challenge, "POSSESSION-1", payload=token)
    for name, token in forgeries.of_unknown_key("key-challenge").items():
        suite.scenario(f"a payload with {name}").prove_key(challenge, "POSSESSION-2", payload=token)

    s = suite.scenario("the ID of another challenge")
    s.prove_key(s.key_challenge(), "POSSESSION-3", challenge_id=OTHER_ID)

    s = suite.scenario("the challenge of another installation, and what comes before and after", [IPHONE, ANDROID])
    stolen = replace(s.key_challenge(), phone=ANDROID)
    s.prove_key(stolen, "POSSESSION-4")
    s.prove_key(stolen, "POSSESSION-3", challenge_id=OTHER_ID)
    s.wait(120)
    s.prove_key(stolen, "POSSESSION-4")

    for name, phone in {"ID had another key": USURPER, "key had another ID": replace(IPHONE, id=ANDROID.id)}.items():
        s = suite.scenario(f"a challenge from when the {name}")
        challenge = s.key_challenge()
        s.act("erase", IPHONE)
        s.register(phone)
        s.prove_key(replace(challenge, phone=phone), "POSSESSION-4")


def signatures(suite: Suite) -> None:
    s = suite.scenario("wrong signatures do not use a challenge up")
    challenge = s.key_challenge()
    good = IPHONE.key.sign(challenge.payload)
    for signature in (
        STRANGER.sign(challenge.payload).der,
        IPHONE.key.sign(base64url(challenge.payload).encode()).der,
        IPHONE.key.sign(sha256(challenge.payload)).der,
        good.r.to_bytes(32) + good.s.to_bytes(32),
        b"",
    ):
        s.prove_key(challenge, "POSSESSION-6", signature=base64url(signature))
    s.prove_key(challenge)

    s = suite.scenario("a challenge is answered once, whichever s is sent")
    challenge = s.key_challenge()
    good = IPHONE.key.sign(challenge.payload)
    s.prove_key(challenge, signature=base64url(good.high.der))
    s.prove_key(challenge, "POSSESSION-7", signature=base64url(good.low.der))
    s.prove_key(challenge, "POSSESSION-7", challenge_id=str(challenge.id).upper())
    s.prove_key(challenge, "POSSESSION-6", signature="AA")

    s = suite.scenario("two copies of an answer race")
    challenge = s.key_challenge()
    s.prove_key(challenge, "POSSESSION-7")
    with s.meanwhile("spend_nonce"):
        s.prove_key(challenge)

    s = suite.scenario("an answer stays used after erasure")
    challenge = s.key_challenge()
    s.prove_key(challenge)
    s.act("erase", IPHONE)
    s.register(IPHONE)
    s.prove_key(challenge, "POSSESSION-7")


def lifetimes(suite: Suite) -> None:
    s = suite.scenario("a challenge lasts 119 seconds, and a newer one does not end it")
    first, second = s.key_challenge(), s.key_challenge()
    s.wait(119)
    s.prove_key(first)
    s.wait(1)
    s.prove_key(second, "POSSESSION-5")
    s.prove_key(second, "POSSESSION-5", signature="AA")
    s.prove_key(first, "POSSESSION-5")

    s = suite.scenario("a challenge may come from a clock that is 120 seconds ahead")
    first, second = s.key_challenge(), s.key_challenge()
    s.wait(-120)
    s.prove_key(first)
    s.wait(-1)
    s.prove_key(second, "POSSESSION-5")

    s = suite.scenario("a challenge outlives a rotation, but not its key")
    first, second = s.key_challenge(), s.key_challenge()
    s.set_keys(BOTH_KEYS)
    s.prove_key(first)
    third = s.key_challenge()
    s.set_keys(NEW_KEYS)
    s.prove_key(second, "POSSESSION-2")
    s.prove_key(third)

    s = suite.scenario("a session's 600 seconds run from the check of the challenge's expiry")
    challenge = s.key_challenge()
    s.wait(100)
    session = s.prove_key(challenge)
    with s.meanwhile("mark_proved"):
        s.wait(50)
    s.wait(549)
    s.sign_in(session)
    s.wait(1)
    s.sign_in(session, "SESSION-6")

    for seconds, outcome in (359, None), (360, unavailable()):
        s = suite.scenario(f"spending a challenge takes {seconds} seconds", near="POSSESSION-7")
        s.prove_key(s.key_challenge(), outcome)
        with s.meanwhile("spend_nonce"):
            s.wait(seconds)
