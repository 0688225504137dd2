"""Development mode and its spells: docs/spec/attestation.md, under Admission."""

from admitting import API_KEY, DEVELOPMENT, HARDWARE, OPENINGS, OTHER, Admission
from evidence import SIMULATOR, SOUND, UNSUPPORTED, Unavailable
from suite import Suite

NO_PHONES = (SIMULATOR, Unavailable("emulator"), Unavailable("expo_go"), Unavailable("expo_go", "ios"))


def write(suite: Suite) -> None:
    s = suite.sequence("what is no phone needs development mode", Admission())
    for offer in NO_PHONES:
        s.admit("sign_in", "ADMIT-10", offer)
    s.start_development()
    for offer in *NO_PHONES, UNSUPPORTED:
        s.admit("sign_in", DEVELOPMENT, offer)
    s.admit("text_message_code", "ADMIT-7", SIMULATOR)
    s.admit("sign_in", HARDWARE, SOUND)
    s.enter(OTHER)
    s.admit("sign_in", "ADMIT-10", SIMULATOR)

    s = suite.sequence("development mode needs no credential and no native app", Admission())
    s.configure(ios_apps=[], android_apps=[], degraded_devices=False)
    s.start_development()
    for action in "email_code", *OPENINGS:
        s.admit(action, DEVELOPMENT)
    s.admit("sign_in", DEVELOPMENT, UNSUPPORTED)
    s.admit("text_message_code", "ADMIT-7")
    s.admit("request", "ADMIT-3")

    s = suite.sequence("a spell's sessions end when its time is up", Admission())
    s.set_api_keys(API_KEY)
    s.start_development(hours=2)
    s.admit("sign_in", DEVELOPMENT, SIMULATOR, opens="simulator")
    s.wait(7199)
    s.admit("request", DEVELOPMENT.by_session, under="simulator")
    s.admit("text_message_code", "ADMIT-7", under="simulator")
    s.admit("sign_in", DEVELOPMENT, SIMULATOR)
    s.wait(1)
    s.admit("request", "ADMIT-6", under="simulator")
    s.admit("email_code", "ADMIT-6", api_key=API_KEY, under="simulator")
    s.admit("sign_in", "ADMIT-10", SIMULATOR)
    s.start_development()
    s.admit("request", "ADMIT-6", under="simulator")

    s = suite.sequence("a spell may be made longer, and another revives no session", Admission())
    s.start_development()
    s.admit("guest_session", DEVELOPMENT, opens="first")
    s.admit("sign_in", HARDWARE, SOUND, opens="phone")
    s.wait(3599)
    s.start_development()
    s.wait(1)
    s.admit("request", DEVELOPMENT.by_session, under="first")
    s.end_development()
    s.admit("request", "ADMIT-6", under="first")
    s.admit("request", HARDWARE.by_session, under="phone")
    s.start_development()
    s.admit("sign_in", DEVELOPMENT, opens="second")
    s.admit("request", "ADMIT-6", under="first")
    s.admit("request", DEVELOPMENT.by_session, under="second")
