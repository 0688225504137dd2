"""An installation's trust: docs/spec/attestation.md, under Attesting an installation."""

from admitting import (
    ANDROID_APP,
    CANNOT_ATTEST,
    DEVELOPMENT,
    HARDWARE,
    INSTALLATION_PATH,
    OTHER,
    REGISTER,
    SIGN_IN,
    UNLOCKED_PHONE,
    Admission,
)
from apple import APP
from cast import ALICE, ALICE_ON_ANDROID, ANDROID, IPHONE, STRANGER, Operation
from evidence import DEVELOPMENT_KEY, NEW_KEY, SIMULATOR, SOUND, UNLOCKED, UNSUPPORTED, Asserted, category
from messages import Spoil
from script import refusal
from suite import Suite
from wire import derive

OTHER_SIGNER = ANDROID_APP | {"signer": derive("other").hex()}
OTHER_PACKAGE = ANDROID_APP | {"package": "org.example.shop"}


def write(suite: Suite) -> None:
    the_call(suite)
    challenges(suite)
    levels(suite)
    readings(suite)


def the_call(suite: Suite) -> None:
    s = suite.sequence("the call needs a request proof, under either session", Admission(ALICE, path_prefix="/api"))
    asking = Operation.post(INSTALLATION_PATH, {})
    s.installation_call(s.bare(asking), "SESSION-1")
    s.installation_call(s.proved(asking, spoil=Spoil(signer=STRANGER)), "REQUEST-13")
    request = s.proved(asking)
    s.installation_call(request)
    s.installation_call(request, "REQUEST-14")
    session = s.installation_session()
    s.installation_call(s.proved(asking, session))
    s.attest(HARDWARE, NEW_KEY, session)
    s.require("hardware")

    s = suite.sequence("an installation attests for its own platform", Admission(ALICE, ALICE_ON_ANDROID))
    s.attest("ATTEST-1", SOUND)
    s.attest("ATTEST-1", UNSUPPORTED)
    s.attest("ATTEST-1", NEW_KEY, ALICE_ON_ANDROID)
    s.attest(HARDWARE, SOUND, ALICE_ON_ANDROID)

    s = suite.sequence("an installation's key is one of the application's keys", Admission(ALICE))
    s.attest("ADMIT-9", Asserted(1))
    s.attest(HARDWARE, NEW_KEY)
    s.attest("ATTEST-16", NEW_KEY)
    s.admit("sign_in", HARDWARE, Asserted(1))
    s.attest("ATTEST-8", Asserted(1))
    s.attest(HARDWARE, Asserted(2))

    s = suite.sequence("an installation meets the application's rules", Admission(ALICE, ALICE_ON_ANDROID))
    s.attest("ADMIT-10", SIMULATOR)
    s.configure(degraded_devices=False)
    s.attest(refusal("ADMIT-11", reason="device_cannot_attest"), UNSUPPORTED, ALICE_ON_ANDROID)
    s.configure(ios_apps=[], android_apps=[])
    s.attest("ADMIT-8", Asserted(1))
    s.configure(enabled=False)
    s.installation_call(s.attesting({}), "ADMIT-1")


def challenges(suite: Suite) -> None:
    s = suite.sequence("a challenge was issued for this installation", Admission(ALICE))
    s.register_key()
    for wrong in s.challenge(), s.challenge(ANDROID), s.challenge(IPHONE, OTHER):
        s.attest("ATTEST-15", s.bound(Asserted(1), to=IPHONE, challenge=wrong))
    first = s.challenge(IPHONE)
    second = s.challenge(IPHONE)
    s.wait(299)
    s.attest(HARDWARE, s.bound(Asserted(1), to=IPHONE, challenge=first))
    s.attest("ATTEST-15", s.bound(Asserted(2), to=IPHONE, challenge=first))
    s.wait(1)
    s.attest("ATTEST-15", s.bound(Asserted(2), to=IPHONE, challenge=second))

    s = suite.sequence("an attestation is bound to this installation", Admission(ALICE, ALICE_ON_ANDROID))
    s.attest("ATTEST-4", s.bound(NEW_KEY, to=REGISTER, challenge=s.challenge(IPHONE)))
    s.register_key()
    for wrong_binding in SIGN_IN, ANDROID:
        s.attest("ATTEST-2", s.bound(Asserted(1), to=wrong_binding, challenge=s.challenge(IPHONE)))
    s.attest("ATTEST-4", s.bound(SOUND, to=IPHONE, challenge=s.challenge(ANDROID)), ALICE_ON_ANDROID)
    s.require("development", "ADMIT-17")


def levels(suite: Suite) -> None:
    s = Admission(ALICE, ALICE_ON_ANDROID)
    suite.sequence("trust is one installation's, in one application", s)
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)
    s.attest(HARDWARE, SOUND, ALICE_ON_ANDROID)
    for trust in "development", "degraded", "hardware":
        s.require(trust, session=ALICE_ON_ANDROID)
    s.require("development", "ADMIT-17", ALICE)
    s.enter(OTHER)
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)

    s = suite.sequence("the last attestation that was accepted counts", Admission(ALICE_ON_ANDROID))
    s.attest(HARDWARE, SOUND, ALICE_ON_ANDROID)
    s.attest("ATTEST-1", {"platform": "android"}, ALICE_ON_ANDROID)
    s.require("hardware", session=ALICE_ON_ANDROID)
    s.attest(UNLOCKED_PHONE, UNLOCKED, ALICE_ON_ANDROID)
    s.require("hardware", "ADMIT-17", ALICE_ON_ANDROID)
    s.require("degraded", session=ALICE_ON_ANDROID)

    s = suite.sequence("trust lapses, and each attestation renews it", Admission(ALICE, trust_seconds=3600))
    s.attest(HARDWARE, NEW_KEY)
    s.wait(3599)
    s.require("hardware")
    s.attest(HARDWARE, Asserted(1))
    s.wait(3599)
    s.require("hardware")
    s.wait(1)
    s.require("development", "ADMIT-17")
    s.attest(HARDWARE, Asserted(2))
    s.require("hardware")


def readings(suite: Suite) -> None:
    s = suite.sequence("an iPhone's trust counts while its application and app do", Admission(ALICE))
    s.attest(HARDWARE, NEW_KEY)
    s.configure(enabled=False)
    s.require("development", "ADMIT-17")
    s.configure(enabled=True, ios_apps=["EXAMPLE002.org.example.wallet"])
    s.require("development", "ADMIT-17")
    s.configure(ios_apps=[APP], android_apps=[], degraded_devices=False)
    s.require("hardware")

    s = suite.sequence("a development build's trust counts while such builds do", Admission(ALICE))
    s.configure(development_builds=True)
    s.attest(HARDWARE, DEVELOPMENT_KEY)
    s.require("hardware")
    s.configure(development_builds=False)
    s.require("development", "ADMIT-17")

    s = suite.sequence("trust is stored with the build that last asserted", Admission(ALICE))
    s.register_key()
    s.configure(development_builds=True)
    s.attest(HARDWARE, Asserted(1, category(3)))
    s.configure(development_builds=False)
    s.require("development", "ADMIT-17")
    s.attest(HARDWARE, Asserted(2, category(4)))
    s.require("hardware")

    s = suite.sequence("a chain's trust counts while its package and signer do", Admission(ALICE_ON_ANDROID))
    s.attest(HARDWARE, SOUND, ALICE_ON_ANDROID)
    s.configure(android_apps=[OTHER_SIGNER, OTHER_PACKAGE])
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)
    s.configure(android_apps=[OTHER_SIGNER, ANDROID_APP], degraded_devices=False)
    s.require("hardware", session=ALICE_ON_ANDROID)

    s = suite.sequence("degraded trust counts while degraded devices and its app do", Admission(ALICE_ON_ANDROID))
    s.attest(UNLOCKED_PHONE, UNLOCKED, ALICE_ON_ANDROID)
    s.configure(degraded_devices=False)
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)
    s.configure(degraded_devices=True)
    s.require("degraded", session=ALICE_ON_ANDROID)
    s.configure(android_apps=[OTHER_SIGNER])
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)

    s = suite.sequence("a phone that could not attest needs any Android app", Admission(ALICE_ON_ANDROID))
    s.attest(CANNOT_ATTEST, UNSUPPORTED, ALICE_ON_ANDROID)
    s.configure(android_apps=[OTHER_PACKAGE])
    s.require("degraded", session=ALICE_ON_ANDROID)
    s.configure(android_apps=[])
    s.require("development", "ADMIT-17", ALICE_ON_ANDROID)

    s = suite.sequence("development trust counts during its own spell", Admission(ALICE))
    s.start_development()
    s.attest(DEVELOPMENT, SIMULATOR)
    s.wait(3599)
    s.require("development")
    s.require("degraded", "ADMIT-17")
    s.wait(1)
    s.require("development", "ADMIT-17")
    s.start_development()
    s.require("development", "ADMIT-17")
    s.attest(DEVELOPMENT, SIMULATOR)
    s.require("development")
    s.end_development()
    s.require("development", "ADMIT-17")
