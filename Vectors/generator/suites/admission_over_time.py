"""Trust after it was given: docs/spec/attestation.md, under Attesting an installation and Revocation."""

from admitting import HARDWARE, Admission, degraded
from cast import ALICE, ALICE_ON_ANDROID, AccountSession, Phone
from evidence import ISSUER, NEW_KEY, SOUND, Asserted
from script import refusal
from signing import Key
from suite import Suite
from wire import derive_id

SECOND = AccountSession("token-second", "bob", "session-1", Phone(derive_id("second iPhone"), "ios", Key("second")))


def write(suite: Suite) -> None:
    s = Admission(ALICE, SECOND, installations_per_key=1, trust_seconds=600)
    suite.sequence("a key's seat comes free two spans after it was last taken", s)
    s.wait(-s.now % 600)
    s.attest(HARDWARE, NEW_KEY)
    s.attest("ADMIT-18", Asserted(1), SECOND)
    s.attest(HARDWARE, Asserted(2))
    s.wait(1199)
    s.attest("ADMIT-18", Asserted(3), SECOND)
    s.wait(1)
    s.attest(HARDWARE, Asserted(4), SECOND)
    s.attest("ADMIT-18", Asserted(5))

    s = suite.sequence("a later revocation lowers an installation's trust", Admission(ALICE_ON_ANDROID))
    s.attest(HARDWARE, SOUND, ALICE_ON_ANDROID)
    s.set_revoked(ISSUER.serial + 1)
    s.require("hardware", session=ALICE_ON_ANDROID)
    s.set_revoked(ISSUER.serial)
    s.require("hardware", "ADMIT-17", ALICE_ON_ANDROID)
    s.require("degraded", session=ALICE_ON_ANDROID)
    s.configure(degraded_devices=False)
    s.require("degraded", "ADMIT-17", ALICE_ON_ANDROID)

    s = suite.sequence("a later revocation lowers a session's trust", Admission())
    s.admit("sign_in", HARDWARE, SOUND, opens="strong")
    s.set_revoked(ISSUER.serial)
    s.admit("request", degraded("revoked_certificate").by_session, under="strong")
    s.admit("text_message_code", "ADMIT-7", under="strong")
    s.configure(degraded_devices=False)
    s.admit("request", refusal("ADMIT-11", reason="revoked_certificate"), under="strong")
