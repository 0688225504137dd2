"""Who is admitted for what: docs/spec/attestation.md, under Admission."""

from dataclasses import replace

import android
from admitting import (
    ACTIONS,
    API_KEY,
    APPLICATION,
    BY_API_KEY,
    BY_ORIGIN,
    CANNOT_ATTEST,
    CODES,
    HARDWARE,
    OPENINGS,
    ORIGIN,
    OTHER,
    UNATTESTED,
    UNLOCKED_PHONE,
    Admission,
    degraded,
)
from evidence import CHAIN, ISSUER, SIMULATOR, SOUND, UNLOCKED, UNSUPPORTED, Asserted, Keystore, Unavailable
from script import refusal
from spec import ADMISSION
from suite import Suite
from wire import ABSENT, derive

OTHER_ORIGIN = "https://app.example.com"


def write(suite: Suite) -> None:
    own = {rule for rule in ADMISSION if rule.startswith("ADMIT-")} | {"ATTEST-15", "ATTEST-16"}
    of_the_checks = {f"ATTEST-{number}" for number in (1, 2, 4, 6, 7, 8, 9, 10, 12, 13, 14, 17)}
    of_the_core = {"REQUEST-13", "REQUEST-14", "SESSION-1"}
    suite.declare("admission", own | of_the_checks | of_the_core)
    applications(suite)
    attestations(suite)
    degraded_phones(suite)
    credentials(suite)
    order(suite)


def applications(suite: Suite) -> None:
    s = suite.sequence("an application exists", Admission())
    s.ask_for_challenge()
    for s.application in "", OTHER, APPLICATION.upper():
        s.ask_for_challenge("ADMIT-1")
        s.admit("email_code", "ADMIT-1")

    s = suite.sequence("an application is enabled", Admission())
    s.set_api_keys(API_KEY)
    s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED, opens="earlier")
    s.configure(enabled=False)
    s.ask_for_challenge("ADMIT-1")
    s.register_key(refused="ADMIT-1")
    s.sign_payload(Asserted(1), "ADMIT-1")
    for action in ACTIONS:
        s.admit(action, "ADMIT-1", api_key=API_KEY)
    s.admit("request", "ADMIT-1", under="earlier")
    s.configure(enabled=True)
    s.admit("request", CANNOT_ATTEST.by_session, under="earlier")

    s = suite.sequence("an attestation needs a native app", Admission())
    s.configure(ios_apps=[], android_apps=[])
    s.register_key(refused="ADMIT-8")
    s.sign_payload(Asserted(1), "ADMIT-8")
    for offer in Asserted(1), SOUND, UNSUPPORTED:
        s.admit("sign_in", "ADMIT-8", offer)


def attestations(suite: Suite) -> None:
    s = suite.sequence("hardware is admitted for every action", Admission(), near="ADMIT-7")
    s.register_key()
    for counter, action in enumerate((*CODES, *OPENINGS), start=1):
        s.admit(action, HARDWARE, Asserted(counter))
        s.admit(action, HARDWARE, SOUND)

    s = suite.sequence("a chain is of one of the application's apps", Admission())
    s.admit("sign_in", "ATTEST-13", Keystore(replace(CHAIN, software=android.application(("org.example.shop",)))))
    s.admit("sign_in", "ATTEST-14", Keystore(replace(CHAIN, software=android.application(signers=(derive("other"),)))))
    s.configure(ios_apps=[])
    s.admit("sign_in", HARDWARE, SOUND)

    s = suite.sequence("an attestation object can be read", Admission())
    s.register_key()
    sound = s.bound(Asserted(1))
    for member in sound:
        s.admit("sign_in", "ATTEST-1", sound | {member: ABSENT})
    s.admit("sign_in", "ATTEST-1", sound | {"platform": "web"})
    s.admit("sign_in", "ATTEST-1", sound | {"platform": "android"})
    s.admit("sign_in", "ATTEST-1", Unavailable("busy"))
    s.admit("sign_in", "ATTEST-1", Unavailable("unsupported", "ios"))
    s.admit("sign_in", HARDWARE, sound)


def degraded_phones(suite: Suite) -> None:
    s = suite.sequence("a degraded phone gets all but a text message", Admission())
    for action in "email_code", *OPENINGS:
        s.admit(action, CANNOT_ATTEST, UNSUPPORTED)
    s.admit("sign_in", CANNOT_ATTEST, Unavailable("keystore_error"))
    s.admit("sign_in", UNLOCKED_PHONE, UNLOCKED)
    s.admit("text_message_code", "ADMIT-7", UNSUPPORTED)
    s.admit("text_message_code", "ADMIT-7", UNLOCKED)

    s = suite.sequence("an application may refuse degraded phones", Admission())
    s.configure(degraded_devices=False)
    s.admit("email_code", refusal("ADMIT-11", reason="device_cannot_attest"), UNSUPPORTED)
    s.admit("sign_in", refusal("ADMIT-11", reason="bootloader_unlocked"), UNLOCKED)
    two_reasons = Keystore(replace(UNLOCKED.chain, levels=(0, 0)))
    s.admit("sign_in", refusal("ADMIT-11", reason="software_attestation"), two_reasons)
    s.admit("sign_in", HARDWARE, SOUND)

    s = suite.sequence("a chain meets the revocation list of the moment", Admission(), near="ADMIT-11")
    s.set_revoked(ISSUER.serial + 1)
    s.admit("sign_in", HARDWARE, SOUND)
    s.set_revoked(ISSUER.serial)
    s.admit("sign_in", degraded("revoked_certificate"), SOUND)


def credentials(suite: Suite) -> None:
    s = suite.sequence("a session keeps its trust, and opens no other", Admission())
    s.admit("sign_in", HARDWARE, SOUND, opens="strong")
    s.admit("guest_session", CANNOT_ATTEST, UNSUPPORTED, opens="weak")
    for action in *CODES, "request":
        s.admit(action, HARDWARE.by_session, under="strong")
    s.admit("email_code", CANNOT_ATTEST.by_session, under="weak")
    s.admit("text_message_code", "ADMIT-7", under="weak")
    for action in OPENINGS:
        s.admit(action, "ADMIT-5", under="strong")
    s.enter(OTHER)
    s.admit("request", "ADMIT-3", under="strong")

    s = suite.sequence("an API key is the application's", Admission())
    s.set_api_keys("nak_first", API_KEY)
    for action in ACTIONS:
        s.admit(action, BY_API_KEY, api_key=API_KEY)
    for wrong in API_KEY[:-1], API_KEY + "0", API_KEY.upper():
        s.admit("email_code", "ADMIT-3", api_key=wrong)
    s.set_api_keys("nak_first")
    s.admit("request", "ADMIT-3", api_key=API_KEY)
    s.admit("request", BY_API_KEY, api_key="nak_first")
    s.enter(OTHER)
    s.admit("request", "ADMIT-3", api_key="nak_first")

    s = suite.sequence("an origin is on the application's list", Admission())
    s.configure(origins=["https://example.net", ORIGIN])
    for action in ACTIONS:
        s.admit(action, BY_ORIGIN, origin=ORIGIN)
    for wrong in OTHER_ORIGIN, ORIGIN.replace("https", "http"), f"{ORIGIN}:8443", f"{ORIGIN}.example", "null":
        s.admit("email_code", "ADMIT-2", origin=wrong)
    s.enter(OTHER)
    s.admit("request", "ADMIT-2", origin=ORIGIN)

    s = suite.sequence("with no credential, only e-mail codes are let through", Admission())
    s.admit("email_code", UNATTESTED)
    s.admit("text_message_code", "ADMIT-7")
    for action in OPENINGS:
        s.admit(action, "ADMIT-5")
    s.admit("request", "ADMIT-3")

    s = suite.sequence("with no credential, an application needs a native app", Admission())
    s.configure(ios_apps=[])
    s.admit("email_code", UNATTESTED)
    s.configure(android_apps=[])
    for action in *CODES, *OPENINGS:
        s.admit(action, "ADMIT-4")
    s.admit("request", "ADMIT-3")
    s.enter(OTHER)
    s.configure(android_apps=[])
    s.admit("email_code", UNATTESTED)


def order(suite: Suite) -> None:
    def with_every_credential(name: str) -> Admission:
        s = suite.sequence(name, Admission())
        s.configure(origins=[ORIGIN])
        s.set_api_keys(API_KEY)
        s.admit("sign_in", CANNOT_ATTEST, UNSUPPORTED, opens="weak")
        return s

    s = with_every_credential("an attestation comes first")
    s.admit("text_message_code", HARDWARE, SOUND, api_key="wrong", origin=OTHER_ORIGIN, under="weak")
    s.admit("email_code", "ADMIT-10", SIMULATOR, api_key=API_KEY, origin=ORIGIN, under="weak")
    s.admit("text_message_code", "ADMIT-7", UNSUPPORTED, api_key=API_KEY, origin=ORIGIN)

    s = with_every_credential("a later request's attestation is neither read nor spent")
    sound = s.bound(SOUND)
    s.admit("request", "ADMIT-3", sound)
    s.admit("request", CANNOT_ATTEST.by_session, sound, under="weak")
    s.admit("request", BY_API_KEY, SIMULATOR, api_key=API_KEY)
    s.admit("sign_in", HARDWARE, sound)

    s = with_every_credential("a session comes before the headers, unless the request opens one")
    s.admit("request", CANNOT_ATTEST.by_session, api_key="wrong", origin=OTHER_ORIGIN, under="weak")
    s.admit("text_message_code", "ADMIT-7", api_key=API_KEY, origin=ORIGIN, under="weak")
    s.admit("sign_in", BY_API_KEY, api_key=API_KEY, under="weak")
    s.admit("guest_session", BY_ORIGIN, origin=ORIGIN, under="weak")
    s.enter(OTHER)
    s.set_api_keys(API_KEY)
    s.admit("text_message_code", BY_API_KEY, api_key=API_KEY, under="weak")

    s = with_every_credential("an API key comes before an origin, and both before development mode")
    s.start_development()
    s.admit("sign_in", BY_API_KEY, api_key=API_KEY, origin=OTHER_ORIGIN)
    s.admit("sign_in", "ADMIT-3", api_key="wrong", origin=ORIGIN)
    s.admit("sign_in", BY_ORIGIN, origin=ORIGIN)
    s.admit("sign_in", "ADMIT-2", origin=OTHER_ORIGIN)
