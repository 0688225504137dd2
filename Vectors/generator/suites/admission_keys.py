"""App Attest keys and their assertions: docs/spec/attestation.md, under Challenges and Admission."""

from dataclasses import replace

from admitting import APPLICATION, HARDWARE, OTHER, REGISTER, Admission
from apple import APP, LEAF, Attestation, Receipt
from attesting import b64
from cast import STRANGER
from evidence import DEVELOPMENT_KEY, NEW_KEY, Asserted, NewKey, category
from suite import Suite
from wire import ABSENT, derive

OTHER_APP = "EXAMPLE001.org.example.shop"
FOR_DEVELOPMENT = category(3)
FOR_THE_STORE = category(4)


def write(suite: Suite) -> None:
    registration(suite)
    assertions(suite)
    builds(suite)


def registration(suite: Suite) -> None:
    s = suite.sequence("a key is registered once, and keeps its counter", Admission())
    s.register_key()
    s.sign_payload(Asserted(5))
    s.register_key(refused="ATTEST-16")
    s.sign_payload(Asserted(5), "ATTEST-8")
    s.enter(OTHER)
    s.register_key(refused="ATTEST-16")
    s.sign_payload(Asserted(6), "ADMIT-9")
    s.application = APPLICATION
    s.sign_payload(Asserted(6))

    s = suite.sequence("a receipt is checked before the challenge is spent", Admission())
    kept = s.challenge()
    for rule, key in {
        "ATTEST-2": NewKey(receipt=None),
        "ATTEST-7": NewKey(receipt=Receipt(app=OTHER_APP)),
        "ATTEST-10": NewKey(receipt_age=301),
        "ATTEST-6": NewKey(receipt=Receipt(leaf=replace(LEAF, subject=STRANGER))),
    }.items():
        s.register_key(s.bound(key, to=REGISTER, challenge=kept), rule)
    s.sign_payload(Asserted(1), "ADMIT-9")
    s.register_key(s.bound(NewKey(receipt_age=300), to=REGISTER, challenge=kept))

    s = suite.sequence("a key is of one of the application's apps", Admission())
    s.register_key(s.bound(NEW_KEY, to=REGISTER) | {"attestation": ABSENT}, "ATTEST-1")
    s.configure(ios_apps=[OTHER_APP])
    s.register_key(refused="ATTEST-7")
    s.configure(ios_apps=[OTHER_APP, APP], android_apps=[])
    s.register_key()
    s.admit("sign_in", "ATTEST-7", Asserted(1, app=OTHER_APP))
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.configure(ios_apps=[OTHER_APP])
    s.admit("sign_in", "ATTEST-7", Asserted(2))
    s.sign_payload(Asserted(2), "ATTEST-7")


def assertions(suite: Suite) -> None:
    s = suite.sequence("an assertion's key is held for this application", Admission())
    s.admit("sign_in", "ADMIT-9", Asserted(1))
    s.register_key()
    s.admit("sign_in", "ADMIT-9", s.bound(Asserted(1)) | {"keyId": b64(derive("another key"))})
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.enter(OTHER)
    s.admit("sign_in", "ADMIT-9", Asserted(2))

    s = suite.sequence("a key has one counter for every call", Admission())
    s.register_key()
    s.admit("sign_in", "ATTEST-8", Asserted(0))
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.sign_payload(Asserted(1), "ATTEST-8")
    s.sign_payload(Asserted(10))
    s.admit("email_code", "ATTEST-8", Asserted(9))
    s.admit("email_code", "ATTEST-8", Asserted(10))
    s.admit("email_code", "ATTEST-2", Asserted(99, signer=STRANGER))
    s.admit("email_code", HARDWARE, Asserted(11))

    s = suite.sequence("a stored counter is unsigned", Admission())
    s.register_key()
    s.sign_payload(Asserted(2**31))
    s.sign_payload(Asserted(2**31 - 1), "ATTEST-8")
    s.sign_payload(Asserted(2**32 - 1))
    s.sign_payload(Asserted(2**32 - 1), "ATTEST-8")
    s.sign_payload(Asserted(0), "ATTEST-8")


def builds(suite: Suite) -> None:
    s = suite.sequence("a key of the development environment serves while that is accepted", Admission())
    s.register_key(DEVELOPMENT_KEY, "ATTEST-9")
    s.configure(development_builds=True)
    s.register_key(DEVELOPMENT_KEY)
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.configure(development_builds=False)
    s.admit("sign_in", "ATTEST-9", Asserted(2))
    s.sign_payload(Asserted(2, FOR_THE_STORE), "ATTEST-9")

    s = suite.sequence("an assertion with no category has that of its key's attestation", Admission())
    s.configure(development_builds=True)
    s.register_key(NewKey(Attestation(extensions=FOR_DEVELOPMENT)))
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.configure(development_builds=False)
    s.admit("sign_in", "ATTEST-9", Asserted(2))
    s.admit("sign_in", HARDWARE, Asserted(2, FOR_THE_STORE))
    s.admit("sign_in", "ATTEST-9", Asserted(3))

    s = suite.sequence("an assertion's own category counts, even in development mode", Admission())
    s.register_key(NewKey(Attestation(extensions=FOR_THE_STORE)))
    s.start_development()
    s.admit("sign_in", "ATTEST-9", Asserted(1, FOR_DEVELOPMENT))
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.configure(development_builds=True)
    s.admit("sign_in", HARDWARE, Asserted(2, FOR_DEVELOPMENT))
