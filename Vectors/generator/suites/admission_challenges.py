"""Challenges and their bindings: docs/spec/attestation.md, under Challenges."""

from admitting import APPLICATION, HARDWARE, OTHER, OVER_PAYLOAD, PAYLOAD, REGISTER, SIGN_IN, Admission
from cast import ANDROID, IPHONE, STRANGER
from evidence import NEW_KEY, SOUND, UNLOCKED, Asserted, Keystore
from script import refusal
from sealing import BOTH_KEYS, NEW_KEYS, fields
from suite import Suite
from wire import base64url, sha256


def write(suite: Suite) -> None:
    issuing(suite)
    spending(suite)
    bindings(suite)


def issuing(suite: Suite) -> None:
    s = suite.sequence("a challenge lasts 300 seconds", Admission())
    s.ask_for_challenge()
    first = s.challenge()
    second = s.challenge()
    s.wait(299)
    s.register_key(s.bound(NEW_KEY, to=REGISTER, challenge=first))
    s.wait(1)
    s.admit("sign_in", "ATTEST-15", s.bound(Asserted(1), challenge=second))
    s.admit("sign_in", "ATTEST-15", s.bound(SOUND, challenge=second))
    s.sign_payload(s.bound(Asserted(1), to=OVER_PAYLOAD, challenge=second), "ATTEST-15")

    s = suite.sequence("a challenge was issued for this application", Admission())
    s.register_key(s.bound(NEW_KEY, to=REGISTER, challenge=s.challenge(application=OTHER)), "ATTEST-15")
    s.register_key()
    s.admit("sign_in", "ATTEST-15", s.bound(SOUND, challenge=s.challenge(application=OTHER)))
    s.admit("sign_in", "ATTEST-15", s.bound(Asserted(1), challenge=s.challenge(IPHONE)))
    s.admit("sign_in", HARDWARE, Asserted(1))

    s = suite.sequence("a challenge is sealed as the server seals it", Admission())
    s.register_key()
    content = fields(s.fresh_id(), s.now + 300)
    audience = sha256(fields(APPLICATION))
    sealed = s.keys.seal("attestation-challenge", content, context=audience)
    for wrong in (
        sealed[:-1] + bytes([sealed[-1] ^ 1]),
        sealed.replace(fields(s.now + 300), fields(s.now + 301)),
        s.keys.seal("key-challenge", content, context=audience),
        s.keys.seal("attestation-challenge", content),
        s.keys.seal("attestation-challenge", content, version=2, context=audience),
        s.keys.seal("attestation-challenge", content + b"\0", context=audience),
        s.keys.seal("attestation-challenge", content[:-1], context=audience),
    ):
        s.admit("sign_in", "ATTEST-15", s.bound(Asserted(1), challenge=base64url(wrong)))
    s.admit("sign_in", HARDWARE, s.bound(Asserted(1), challenge=base64url(sealed)))

    s = suite.sequence("a challenge outlives a rotation, but not its key", Admission())
    early = s.bound(SOUND)
    late = s.bound(SOUND)
    s.set_keys(BOTH_KEYS)
    s.admit("sign_in", HARDWARE, early)
    s.set_keys(NEW_KEYS)
    s.admit("sign_in", "ATTEST-15", late)


def spending(suite: Suite) -> None:
    s = suite.sequence("a chain is accepted once, from any address", Admission())
    sound = s.bound(SOUND)
    s.admit("email_code", HARDWARE, sound)
    s.wait(299)
    s.address = "192.0.2.2"
    s.admit("sign_in", "ATTEST-15", sound)

    s = suite.sequence("a challenge that one call spent serves no other", Admission())
    spent = s.challenge()
    s.register_key(s.bound(NEW_KEY, to=REGISTER, challenge=spent))
    s.admit("sign_in", "ATTEST-15", s.bound(Asserted(1), challenge=spent))
    spent = s.challenge()
    s.admit("sign_in", HARDWARE, s.bound(Asserted(1), challenge=spent))
    s.sign_payload(s.bound(Asserted(2), to=OVER_PAYLOAD, challenge=spent), "ATTEST-15")
    spent = s.challenge()
    s.sign_payload(s.bound(Asserted(2), to=OVER_PAYLOAD, challenge=spent))
    s.admit("sign_in", "ATTEST-15", s.bound(SOUND, challenge=spent))

    s = suite.sequence("an attestation that fails spends no challenge", Admission())
    s.register_key()
    kept = s.challenge()
    s.admit("sign_in", "ATTEST-2", s.bound(Asserted(1, signer=STRANGER), challenge=kept))
    s.admit("sign_in", "ATTEST-8", s.bound(Asserted(0), challenge=kept))
    s.admit("sign_in", "ATTEST-4", s.bound(SOUND, to=REGISTER, challenge=kept))
    s.admit("sign_in", HARDWARE, s.bound(Asserted(1), challenge=kept))

    s = suite.sequence("an attestation that holds spends its challenge, even if it is not enough", Admission())
    s.configure(degraded_devices=False)
    spent = s.challenge()
    s.admit("sign_in", refusal("ADMIT-11", reason="bootloader_unlocked"), s.bound(UNLOCKED, challenge=spent))
    s.admit("sign_in", "ATTEST-15", s.bound(SOUND, challenge=spent))


def bindings(suite: Suite) -> None:
    s = suite.sequence("a registration is bound to its purpose and application", Admission())
    s.register_key(s.bound(NEW_KEY, to=SIGN_IN), "ATTEST-4")
    s.register_key(s.bound(NEW_KEY, suffix=f"{OTHER}.{REGISTER}"), "ATTEST-4")
    s.register_key()

    s = suite.sequence("an assertion is bound to its challenge, application and purpose", Admission())
    s.register_key()
    for purpose in REGISTER, OVER_PAYLOAD:
        s.admit("sign_in", "ATTEST-2", s.bound(Asserted(1), to=purpose))
    s.admit("sign_in", "ATTEST-2", s.bound(Asserted(1), suffix=f"{OTHER}.{SIGN_IN}"))
    s.admit("sign_in", "ATTEST-2", s.bound(Asserted(1)) | {"challenge": s.challenge()})
    s.sign_payload(s.bound(Asserted(1), to=SIGN_IN), "ATTEST-2")
    s.sign_payload(s.bound(Asserted(1), suffix=f"{OTHER}.{OVER_PAYLOAD}"), "ATTEST-2")
    s.sign_payload(Asserted(1), "ATTEST-2", payload=PAYLOAD + " ")
    s.sign_payload(Asserted(1))

    s = suite.sequence("a chain is bound to its challenge, application and purpose", Admission())
    s.admit("sign_in", "ATTEST-4", s.bound(SOUND, to=ANDROID, challenge=s.challenge()))
    s.admit("sign_in", "ATTEST-4", s.bound(SOUND, suffix=f"{OTHER}.{SIGN_IN}"))
    s.admit("sign_in", "ATTEST-4", s.bound(SOUND) | {"challenge": s.challenge()})

    s = suite.sequence("a chain may hold the binding itself, here of 128 bytes", Admission())
    s.enter("a" * (128 - len(f"{s.challenge()}..{SIGN_IN}")))
    s.admit("sign_in", "ATTEST-4", s.bound(Keystore(is_hashed=False), to="sign-up"))
    s.admit("sign_in", HARDWARE, Keystore(is_hashed=False))
