"""Setting and entering the PIN: docs/spec/pin.md."""

from dataclasses import replace

from cast import ALICE, ALICE_ON_ANDROID, BOB, OTHER_PIN, PIN
from script import refusal, unavailable
from sealing import BOTH_KEYS, NEW_KEYS
from suite import Suite
from wire import ABSENT, Raw

from suites.reports import BAD_DESCRIPTIONS

BUSY = refusal("PIN-4", retry_after_seconds=1)
NOT_CHECKED = unavailable("pin_unavailable")
KEY_GONE = unavailable("pin_unavailable", "set_pin")


def write(suite: Suite) -> None:
    setting(suite)
    entering(suite)
    locking(suite)
    claims(suite)
    leases(suite)
    replacement(suite)
    rotation(suite)


def setting(suite: Suite) -> None:
    for name, pin in {
        "five digits": "12345",
        "seven digits": "1234567",
        "no digits": "",
        "a letter": "12345a",
        "a sign": "+12345",
        "a line feed after six digits": "123456\n",
        "a line feed after five digits": "12345\n",
        "six Arabic digits": "\u0661\u0662\u0663\u0664\u0665\u0666",
        "six bytes of Arabic digits": "\u0661\u0662\u0663",
    }.items():
        suite.scenario(f"a new PIN with {name}").set_pin(pin, "PIN-1")

    s = suite.scenario("a new PIN is text, then the password is right, then the digits are")
    s.set_pin(123456, "MESSAGE-3", password="wrong")
    s.set_pin(ABSENT, "MESSAGE-3")
    s.set_pin("1", "SESSION-11", password="wrong")

    s = suite.scenario("a refused change leaves the PIN")
    s.set_pin()
    s.set_pin(OTHER_PIN, "SESSION-11", password=ABSENT)
    s.enter_pin()

    s = suite.scenario("the host chooses four digits", pin={"digits": 4})
    s.set_pin(PIN, "PIN-1")
    s.set_pin("0000")
    s.enter_pin("0000")


def entering(suite: Suite) -> None:
    for name, (member, value) in (BAD_DESCRIPTIONS | {"no nonce": ("nonce", ABSENT)}).items():
        s = suite.scenario(f"an entry for a request with {name}, before the PIN is looked up")
        s.enter_pin(PIN, "MESSAGE-3", changes={f"request.{member}": value})

    s = suite.scenario("a malformed entry costs no try", pin={"tries": 1})
    s.set_pin()
    s.enter_pin(48163, "MESSAGE-3")
    s.enter_pin(OTHER_PIN, "MESSAGE-3", changes={"request": None})
    s.enter_pin()

    s = suite.scenario("a PIN is compared as text")
    s.set_pin()
    for near_miss in PIN.lstrip("0"), PIN + "\0", PIN + " ", "":
        s.enter_pin(near_miss, "PIN-5")
    s.enter_pin(Raw(rf'"\u0030{PIN[1:]}"'))

    s = suite.scenario("a PIN belongs to an account, on any phone", [ALICE, ALICE_ON_ANDROID, BOB])
    s.enter_pin(PIN, "PIN-2")
    s.set_pin()
    s.enter_pin(session=ALICE_ON_ANDROID)
    s.enter_pin(PIN, "PIN-2", BOB)

    for name, (first, second) in {"case": ("zoe", "Zoe"), "normal form": ("zo\u00eb", "zoe\u0308")}.items():
        one, other = replace(ALICE, account=first), replace(BOB, account=second)
        s = suite.scenario(f"two accounts that differ only in {name}", [one, other])
        s.set_pin(session=one)
        s.enter_pin(session=one)
        s.enter_pin(PIN, "PIN-2", other)


def locking(suite: Suite) -> None:
    s = suite.scenario("the fifth wrong try locks, until a new PIN is set")
    s.set_pin()
    for _ in range(4):
        s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin(OTHER_PIN, "PIN-6")
    s.enter_pin(OTHER_PIN, "PIN-3")
    s.wait(86_400)
    s.enter_pin(PIN, "PIN-3")
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin()

    s = suite.scenario("a right PIN gives every try back", pin={"tries": 2})
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin()
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin(OTHER_PIN, "PIN-6")

    s = suite.scenario("tries are counted by account", [ALICE, ALICE_ON_ANDROID, BOB], pin={"tries": 2})
    s.set_pin()
    s.set_pin(session=BOB)
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin(OTHER_PIN, "PIN-6", ALICE_ON_ANDROID)
    s.enter_pin(session=BOB)

    s = suite.scenario("a lock holds on a server that allows more tries", pin={"tries": 1})
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-6")
    s.enter_pin(PIN, "PIN-3")
    s.amend(settings={"pin": {"tries": 5}})

    s = suite.scenario("a PIN is locked on a server that allows fewer tries")
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin(PIN, "PIN-3")
    s.amend(settings={"pin": {"tries": 1}})

    s = suite.scenario("a comparison that fails neither costs a try nor gives one back", pin={"tries": 2})
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-5")
    for pin in OTHER_PIN, PIN:
        s.enter_pin(pin, NOT_CHECKED)
        s.amend(comparison_fails=True)
    s.enter_pin(OTHER_PIN, "PIN-6")


def claims(suite: Suite) -> None:
    s = suite.scenario("one check of a PIN at a time", [ALICE, BOB])
    s.set_pin()
    s.set_pin(session=BOB)
    s.enter_pin()
    with s.meanwhile("compare_pin"):
        s.enter_pin(PIN, BUSY)
        s.enter_pin(session=BOB)
    s.enter_pin()

    s = suite.scenario("two checks at a time, and not a third", pin={"concurrent_checks": 2})
    s.set_pin()
    s.enter_pin()
    with s.meanwhile("compare_pin"):
        s.enter_pin(OTHER_PIN, "PIN-5")
        with s.meanwhile("compare_pin"):
            s.enter_pin(PIN, BUSY)

    s = suite.scenario("no more checks run than tries are left", pin={"tries": 2, "concurrent_checks": 2})
    s.set_pin()
    s.enter_pin(OTHER_PIN, "PIN-6")
    with s.meanwhile("compare_pin"):
        s.enter_pin(OTHER_PIN, "PIN-5")
        s.enter_pin(PIN, BUSY)

    s = suite.scenario("a right PIN settles after a wrong one", pin={"tries": 2, "concurrent_checks": 2})
    s.set_pin()
    s.enter_pin()
    with s.meanwhile("compare_pin"):
        s.enter_pin(OTHER_PIN, "PIN-5")
    s.enter_pin(OTHER_PIN, "PIN-5")

    s = suite.scenario("a laxer server uses up the tries during a check", pin={"concurrent_checks": 2})
    s.set_pin()
    s.enter_pin(PIN, "PIN-3")
    s.amend(settings={"pin": {"tries": 1}})
    with s.meanwhile("compare_pin"):
        s.enter_pin(OTHER_PIN, "PIN-5")


def leases(suite: Suite) -> None:
    s = suite.scenario("a check that takes 59 seconds")
    s.set_pin()
    s.enter_pin(takes=59)
    with s.meanwhile("compare_pin"):
        s.wait(59)
        s.enter_pin(PIN, BUSY)

    for name, pin in {"right": PIN, "wrong": OTHER_PIN}.items():
        s = suite.scenario(f"a {name} PIN that settles after 60 seconds changes nothing", pin={"tries": 2})
        s.set_pin()
        s.enter_pin(OTHER_PIN, "PIN-5")
        s.enter_pin(pin, NOT_CHECKED)
        with s.meanwhile("compare_pin"):
            s.wait(60)
        s.enter_pin(OTHER_PIN, "PIN-6")

    s = suite.scenario("a late right PIN does not undo the lock", pin={"tries": 1})
    s.set_pin()
    s.enter_pin(PIN, NOT_CHECKED)
    with s.meanwhile("compare_pin"):
        s.wait(60)
        s.enter_pin(OTHER_PIN, "PIN-6")
    s.enter_pin(PIN, "PIN-3")

    s = suite.scenario("a dropped claim stays dropped when the clock steps back")
    s.set_pin()
    s.enter_pin(PIN, NOT_CHECKED)
    with s.meanwhile("compare_pin"):
        s.wait(60)
        s.enter_pin(OTHER_PIN, "PIN-5")
        s.wait(-1)


def replacement(suite: Suite) -> None:
    for name, entered, new in (
        ("the old PIN", PIN, OTHER_PIN),
        ("the new PIN", OTHER_PIN, OTHER_PIN),
        ("a PIN that is set again", PIN, PIN),
    ):
        s = suite.scenario(f"replaced while {name} is being checked", pin={"tries": 1})
        s.set_pin()
        s.enter_pin(entered, "PIN-7")
        with s.meanwhile("compare_pin"):
            s.set_pin(new)
        s.enter_pin(new)

    s = suite.scenario("a new PIN has no claims, and its ID is checked before the lease")
    s.set_pin()
    s.enter_pin(PIN, "PIN-7")
    with s.meanwhile("compare_pin"):
        s.set_pin(OTHER_PIN)
        s.enter_pin(OTHER_PIN)
        s.wait(60)

    s = suite.scenario("replaced during a comparison that fails", near="PIN-7")
    s.set_pin()
    s.enter_pin(PIN, NOT_CHECKED)
    s.amend(comparison_fails=True)
    with s.meanwhile("compare_pin"):
        s.set_pin(OTHER_PIN)


def rotation(suite: Suite) -> None:
    s = suite.scenario("a right entry moves the PIN to the current key, under the same ID", near="PINPROOF-7")
    s.set_pin()
    s.set_keys(BOTH_KEYS)
    proof = s.enter_pin()
    s.set_keys(NEW_KEYS)
    s.enter_pin()
    s.route(s.with_pin(proof), None, "app_pin")

    s = suite.scenario("a wrong entry does not move the PIN, and a missing key costs no try", pin={"tries": 2})
    s.set_pin()
    s.set_keys(BOTH_KEYS)
    s.enter_pin(OTHER_PIN, "PIN-5")
    s.set_keys(NEW_KEYS)
    s.enter_pin(OTHER_PIN, KEY_GONE)
    s.enter_pin(PIN, KEY_GONE)
    s.set_keys(BOTH_KEYS)
    s.enter_pin()

    s = suite.scenario("a PIN whose key has gone is set again", near="PIN-2")
    s.set_pin()
    s.set_keys(NEW_KEYS)
    s.enter_pin(PIN, KEY_GONE)
    s.set_pin()
    s.enter_pin()

    s = suite.scenario("moving the old PIN does not overwrite a new one")
    s.set_pin()
    s.set_keys(BOTH_KEYS)
    proof = s.enter_pin()
    with s.meanwhile("rekey_pin"):
        s.set_pin(OTHER_PIN)
    s.route(s.with_pin(proof), "PINPROOF-7", "app_pin")
    s.enter_pin(PIN, "PIN-5")
    s.enter_pin(OTHER_PIN)
