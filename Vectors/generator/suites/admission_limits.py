"""The caps of admission: docs/spec/attestation.md, under Challenges and Admission."""

from admitting import (
    API_KEY,
    BY_API_KEY,
    CANNOT_ATTEST,
    DEVELOPMENT,
    HARDWARE,
    OTHER,
    UNATTESTED,
    UNLOCKED_PHONE,
    Admission,
    limit,
)
from cast import ALICE, ALICE_ON_ANDROID, STRANGER
from evidence import SIMULATOR, SOUND, UNLOCKED, UNSUPPORTED, Asserted
from script import refusal
from suite import Suite
from wire import Object

PER_ADDRESS = "degraded_sign_ins_per_address"


def for_a_second(rule: str) -> Object:
    return refusal(rule, retry_after_seconds=1)


def write(suite: Suite) -> None:
    codes(suite)
    development(suite)
    degraded_phones(suite)
    attestations(suite)


def codes(suite: Suite) -> None:
    s = Admission(limits=limit("unattested_codes", 2))
    suite.sequence("e-mail codes with no credential are counted by application", s)
    s.set_api_keys(API_KEY)
    s.admit("sign_in", "ADMIT-5")
    s.admit("email_code", UNATTESTED)
    s.wait(3599)
    s.address = "192.0.2.2"
    s.admit("email_code", UNATTESTED)
    s.admit("email_code", for_a_second("ADMIT-12"))
    s.admit("email_code", BY_API_KEY, api_key=API_KEY)
    s.admit("email_code", CANNOT_ATTEST, UNSUPPORTED)
    s.enter(OTHER)
    s.admit("email_code", UNATTESTED)
    s.admit("email_code", UNATTESTED)
    s.wait(1)
    s.admit("email_code", UNATTESTED)


def development(suite: Suite) -> None:
    s = Admission(limits=limit("development_sign_ins", 2))
    suite.sequence("development sessions are counted by application", s)
    s.start_development(hours=2)
    s.admit("email_code", DEVELOPMENT)
    s.admit("sign_in", DEVELOPMENT, SIMULATOR, opens="simulator")
    s.wait(3599)
    s.address = "192.0.2.2"
    s.admit("guest_session", DEVELOPMENT)
    s.admit("sign_in", for_a_second("ADMIT-13"))
    s.admit("guest_session", for_a_second("ADMIT-13"), SIMULATOR)
    s.admit("request", DEVELOPMENT.by_session, under="simulator")
    s.admit("sign_in", HARDWARE, SOUND)
    s.enter(OTHER)
    s.start_development()
    s.admit("sign_in", DEVELOPMENT)
    s.admit("sign_in", DEVELOPMENT)
    s.wait(1)
    s.admit("sign_in", DEVELOPMENT)


def degraded_phones(suite: Suite) -> None:
    s = Admission(limits=limit(PER_ADDRESS, 2))
    suite.sequence("degraded sessions are counted by address within an application", s)
    s.admit("email_code", CANNOT_ATTEST, UNSUPPORTED)
    s.admit("sign_in", UNLOCKED_PHONE, UNLOCKED, opens="unlocked")
    s.wait(3599)
    s.admit("guest_session", CANNOT_ATTEST, UNSUPPORTED)
    s.admit("sign_in", for_a_second("ADMIT-14"), UNSUPPORTED)
    s.admit("request", UNLOCKED_PHONE.by_session, under="unlocked")
    s.admit("sign_in", HARDWARE, SOUND)
    s.enter(OTHER)
    for s.address in "192.0.2.1", "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1":
        s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)
    s.address = "2001:db8::3"
    s.admit("sign_in", for_a_second("ADMIT-14"), UNSUPPORTED)
    s.wait(1)
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)

    s = Admission(limits=limit(PER_ADDRESS, 1) | limit("degraded_sign_ins", 2))
    suite.sequence("degraded sessions are counted together, after their address", s)
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)
    s.wait(3599)
    s.admit("sign_in", for_a_second("ADMIT-14"), UNSUPPORTED)
    s.address = "192.0.2.2"
    s.admit("guest_session", CANNOT_ATTEST, UNSUPPORTED)
    s.address = "192.0.2.3"
    s.admit("sign_in", for_a_second("ADMIT-15"), UNSUPPORTED)
    s.admit("email_code", CANNOT_ATTEST, UNSUPPORTED)
    s.enter(OTHER)
    for s.address in "192.0.2.1", "192.0.2.2":
        s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)
    s.wait(1)
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)

    s = Admission(ALICE_ON_ANDROID, limits=limit(PER_ADDRESS, 1) | limit("degraded_sign_ins", 1))
    suite.sequence("attesting an installation opens no session", s, near="ADMIT-15")
    s.attest(CANNOT_ATTEST, UNSUPPORTED, ALICE_ON_ANDROID)
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)
    s.attest(CANNOT_ATTEST, UNSUPPORTED, ALICE_ON_ANDROID)


def attestations(suite: Suite) -> None:
    s = Admission(ALICE, limits=limit("attestations", 3, seconds=60))
    suite.sequence("an address pays for each attestation that is checked, in any call", s)
    s.ask_for_challenge()
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED)
    s.register_key()
    s.sign_payload(Asserted(1, signer=STRANGER), "ATTEST-2")
    s.wait(59)
    s.admit("sign_in", HARDWARE, Asserted(1))
    kept = s.bound(SOUND)
    s.admit("sign_in", for_a_second("ADMIT-16"), kept)
    s.register_key(refused=for_a_second("ADMIT-16"))
    s.sign_payload(Asserted(2), for_a_second("ADMIT-16"))
    s.attest(for_a_second("ADMIT-16"), Asserted(2))
    s.ask_for_challenge()
    s.address = "192.0.2.2"
    s.sign_payload(Asserted(2))
    s.address = "192.0.2.1"
    s.wait(1)
    s.admit("sign_in", HARDWARE, kept)
