"""Registration and public keys: docs/spec/installations.md and encodings.md."""

from dataclasses import replace
from itertools import pairwise
from uuid import UUID

from cast import ALICE, ANDROID, ANDROID_STEP_UP, IPHONE, NEW_STEP_UP, PLAIN_IPHONE, USURPER, StepUpKey
from signing import PRIME, Key, coordinate, jwk, point_with_small_x
from suite import Suite
from wire import ABSENT, Object, Raw, changed, derive, derive_id, with_unused_bit

ID = str(ANDROID.id)
X = ANDROID.key.jwk["x"]
HINT = derive("reinstall hint").hex()
SMALL_X, ITS_Y = point_with_small_x()
ZERO_IN_X = Key.first(lambda key: key.x < 2**248)
ZERO_IN_Y = Key.first(lambda key: key.y < 2**248)

BODY: Object = ANDROID.registration | {
    "reinstall_hint": {"kind": "android_id_sha256", "value": HINT},
    "key_security": {"security_level": "strongbox", "hardware_backed": True, "provider": "AndroidKeyStore"},
}

REFUSED: dict[str, dict[str, Object]] = {
    "MESSAGE-3": {
        "no ID": {"installation_id": ABSENT},
        "an ID without hyphens": {"installation_id": ANDROID.id.hex},
        "an ID in braces": {"installation_id": f"{{{ID}}}"},
        "an ID as a URN": {"installation_id": ANDROID.id.urn},
        "an ID with a hyphen misplaced": {"installation_id": f"{ID[:7]}-{ID[7]}{ID[9:]}"},
        "an ID with a line feed after it": {"installation_id": ID + "\n"},
        "an ID with a plus": {"installation_id": "+" + ID[1:]},
        "an ID with a full-width digit": {"installation_id": "\uff11" + ID[1:]},
        "no platform": {"platform": ABSENT},
        "a platform in another case": {"platform": "iOS"},
        "a platform with a Cyrillic letter": {"platform": "i\u043es"},
        "no key": {"public_key": ABSENT},
        "a key as text": {"public_key": X},
        "a hint as text": {"reinstall_hint": HINT},
        "a hint of an unknown kind": {"reinstall_hint.kind": "imei_sha256"},
        "a hint in upper case": {"reinstall_hint.value": HINT.upper()},
        "a hint of 63 digits": {"reinstall_hint.value": HINT[1:]},
        "key security as a list": {"key_security": []},
        "1 for true": {"key_security.hardware_backed": 1},
        "a security level as a number": {"key_security.security_level": 2},
        "a security level of 65 bytes": {"key_security.security_level": "s" * 65},
        "a provider of 65 bytes": {"key_security.provider": "p" * 65},
        "a provider with 0x1F": {"key_security.provider": "a\x1f"},
        "a provider with 0x7F": {"key_security.provider": "a\x7f"},
        "a provider beyond ASCII": {"key_security.provider": "\u00e9"},
        "a step-up key without its terms": {"stepup_key_auth": ABSENT},
        "an unknown factor": {"stepup_key_auth.factor": "face"},
        "an unknown mode": {"stepup_key_auth.mode": "always"},
        "a key for each use with a window": {"stepup_key_auth.mode": "per_use"},
        "a windowed key with a window of 0": {"stepup_key_auth.window_seconds": 0},
        "no window": {"stepup_key_auth.window_seconds": ABSENT},
        "a window of -1": {"stepup_key_auth.window_seconds": -1},
        "a window of 3601": {"stepup_key_auth.window_seconds": 3601},
        "a window of 30.0": {"stepup_key_auth.window_seconds": Raw("30.0")},
        "a window of 30 in its low 32 bits": {"stepup_key_auth.window_seconds": 2**32 + 30},
    },
    "KEY-1": {
        "an RSA key": {"public_key.kty": "RSA"},
        "no key type": {"public_key.kty": ABSENT},
        "another curve": {"public_key.crv": "secp256k1"},
        "a curve in lower case": {"public_key.crv": "p-256"},
        "another algorithm": {"public_key.alg": "none"},
        "an algorithm of null": {"public_key.alg": None},
        "a step-up key on another curve": {"stepup_public_key.crv": "P-384"},
    },
    "KEY-2": {
        "no y": {"public_key.y": ABSENT},
        "x as a number": {"public_key.x": 5},
        "x without its leading zero": {"public_key": ZERO_IN_X.jwk | {"x": coordinate(ZERO_IN_X.x, 31)}},
        "y without its leading zero": {"public_key": ZERO_IN_Y.jwk | {"y": coordinate(ZERO_IN_Y.y, 31)}},
        "x with a sign byte": {"public_key.x": coordinate(ANDROID.key.x, 33)},
        "x with padding": {"public_key.x": X + "="},
        "x with an unused bit set": {"public_key.x": with_unused_bit(X)},
    },
    "KEY-3": {
        "a point off the curve": {"public_key.y": coordinate(ANDROID.key.y ^ 1)},
        "x and y swapped": {"public_key": jwk(ANDROID.key.y, ANDROID.key.x)},
        "the point (0, 0)": {"public_key": jwk(0, 0)},
        "the prime added to x": {"public_key": jwk(SMALL_X + PRIME, ITS_Y)},
        "a step-up key off the curve": {"stepup_public_key": jwk(1, 1)},
    },
    "KEY-4": {
        "one key for both": {"stepup_public_key": ANDROID.key.jwk},
        "one key for both, written differently": {"stepup_public_key": {"alg": "ES256", "kid": "2"} | ANDROID.key.jwk},
    },
}

ACCEPTED: dict[str, dict[str, Object]] = {
    "MESSAGE-3": {
        "every member": {},
        "an ID in upper case, answered in lower case": {"installation_id": ID.upper()},
        "null for optional members": {"reinstall_hint": None, "key_security": None},
        "null within key security": {"key_security": dict.fromkeys(BODY["key_security"])},
        "the hint of an iPhone": {"reinstall_hint.kind": "idfv_sha256"},
        "a provider of 64 bytes from 0x20 to 0x7E": {"key_security.provider": " ~" * 32},
        "a window of 1": {"stepup_key_auth.window_seconds": 1},
        "a window of 3600": {"stepup_key_auth.window_seconds": 3600},
        "an escaped platform": {"platform": Raw(r'"\u0061ndroid"')},
    },
    "KEY-1": {"a key with its algorithm and unknown members": {"public_key.alg": "ES256", "public_key.use": "sig"}},
    "KEY-3": {"x with 31 leading zeros": {"public_key": jwk(SMALL_X, ITS_Y)}},
    "KEY-4": {"a step-up key with the same x": {"stepup_public_key": jwk(ANDROID.key.x, PRIME - ANDROID.key.y)}},
}

IN_ORDER: list[tuple[str, str, Object]] = [
    ("the platform", "MESSAGE-3", {"platform": "web"}),
    ("the curve", "KEY-1", {"public_key.crv": "P-384"}),
    ("the length of y", "KEY-2", {"public_key.y": "AA"}),
    ("the point", "KEY-3", {"public_key.x": coordinate(1)}),
    ("the hint", "MESSAGE-3", {"reinstall_hint.kind": ""}),
    ("the step-up key", "KEY-1", {"stepup_public_key.kty": "OKP"}),
    ("the window's range", "MESSAGE-3", {"stepup_key_auth.window_seconds": 3601}),
    ("one key for both", "KEY-4", {"stepup_public_key": ANDROID.key.jwk}),
]


def write(suite: Suite) -> None:
    members(suite)
    repeats(suite)
    conflicts(suite)


def members(suite: Suite) -> None:
    for rule, cases in ACCEPTED.items():
        for name, changes in cases.items():
            suite.scenario(name, [], near=rule).register(ANDROID, None, changed(BODY, changes))
    for rule, cases in REFUSED.items():
        for name, changes in cases.items():
            suite.scenario(name, []).register(ANDROID, rule, changed(BODY, changes))
    for (first, rule, changes), (second, _, later) in pairwise(IN_ORDER):
        suite.scenario(f"{first}, before {second}", []).register(ANDROID, rule, changed(BODY, changes | later))

    s = suite.scenario("terms without a step-up key are not read", [], near="MESSAGE-3")
    s.register(PLAIN_IPHONE, None, PLAIN_IPHONE.registration | {"stepup_public_key": None, "stepup_key_auth": 7})

    for name, phone in {
        "a leading zero in x": replace(IPHONE, key=ZERO_IN_X),
        "a leading zero in y": replace(IPHONE, key=ZERO_IN_Y),
        "the nil ID": replace(IPHONE, id=UUID(int=0)),
    }.items():
        s = suite.scenario(f"{name}, up to signing in", [], near="KEY-2" if phone.id.int else "MESSAGE-3")
        s.register(phone)
        s.sign_in(s.prove_key(s.key_challenge(phone)))


def repeats(suite: Suite) -> None:
    s = suite.scenario("a repeat says whether the step-up key matches", [], near="REGISTER-1")
    s.register(IPHONE)
    s.register(IPHONE, stepup_key_matches=True)
    s.register(replace(IPHONE, step_up=NEW_STEP_UP), stepup_key_matches=False)
    s.register(PLAIN_IPHONE, stepup_key_registered=True, stepup_key_matches=None)

    s = suite.scenario("a repeat under another ID is told the one that is held", [IPHONE, ANDROID])
    for proposed in derive_id("proposed"), ANDROID.id:
        s.register(replace(IPHONE, id=proposed), installation_id=str(IPHONE.id), stepup_key_matches=True)
    s.key_challenge(replace(IPHONE, id=derive_id("proposed")), "INSTALLATION-1")

    s = suite.scenario("the thumbprint ignores order, escapes and other members", near="REGISTER-1")
    key = dict(reversed(IPHONE.key.jwk.items())) | {"crv": Raw(r'"P\u002d256"'), "alg": "ES256"}
    s.register(IPHONE, None, IPHONE.registration | {"public_key": key}, stepup_key_matches=True)

    s = suite.scenario("a repeat cannot add a step-up key", [PLAIN_IPHONE, ALICE])
    s.register(IPHONE, stepup_key_registered=False, stepup_key_matches=False)
    s.route(s.stepped_up(), "STEPUP-3", {"step_up": "any"})

    s = suite.scenario("a repeat cannot replace the step-up key, its terms or the platform")
    s.register(replace(IPHONE, platform="android", step_up=ANDROID_STEP_UP), stepup_key_matches=False)
    s.register(replace(IPHONE, step_up=StepUpKey(Key("iphone step-up"), "passcode")), stepup_key_matches=True)
    s.route(s.stepped_up(ANDROID_STEP_UP), "STEPUP-5", {"step_up": "any"})
    s.route(s.stepped_up(), None, {"step_up": "biometric"})
    s.scan_challenge()

    s = suite.scenario("a repeat knows a re-enrolled key", [PLAIN_IPHONE, ALICE], near="REGISTER-1")
    s.reenrol()
    s.register(replace(IPHONE, step_up=NEW_STEP_UP), stepup_key_matches=True)
    s.register(IPHONE, stepup_key_matches=False)


def conflicts(suite: Suite) -> None:
    s = suite.scenario("an ID is taken, in either case, until it is erased")
    s.register(USURPER, "REGISTER-1")
    s.register(USURPER, "REGISTER-1", USURPER.registration | {"installation_id": str(IPHONE.id).upper()})
    s.act("erase", IPHONE)
    s.register(USURPER)

    for code, rule in ("installation_inactive", "INSTALLATION-3"), ("device_inactive", "INSTALLATION-4"):
        s = suite.scenario(f"a key that is off as {code} stays off, even when erased")
        s.switch_off(IPHONE, code)
        s.register(IPHONE, rule)
        s.register(replace(IPHONE, step_up=StepUpKey(IPHONE.key)), "KEY-4")
        s.act("erase", IPHONE)
        s.register(replace(IPHONE, id=derive_id("proposed")), rule)
        s.act("switch_on", IPHONE)
        s.register(IPHONE)

    s = suite.scenario("a race of one key under two IDs", [], near="REGISTER-1")
    s.register(replace(IPHONE, id=ANDROID.id), installation_id=str(IPHONE.id), stepup_key_matches=True)
    with s.meanwhile("insert_installation"):
        s.register(IPHONE)

    s = suite.scenario("a race of two keys for one ID", [])
    s.register(USURPER, "REGISTER-1")
    with s.meanwhile("insert_installation"):
        s.register(IPHONE)
