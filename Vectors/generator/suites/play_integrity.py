"""Classic Play Integrity tokens: docs/spec/play-integrity.md."""

from dataclasses import replace

from android import CHALLENGE, PACKAGE, SIGNER
from attesting import accept, grade, refuse
from cast import STRANGER
from play import PARTS, Token, flip_a_bit, side_by_side
from script import START
from spec import rules_in
from suite import Suite
from wire import Json, base64url, derive

PAGE = "play-integrity.md"
CLEAN = Token()
OTHER_PACKAGE = "org.example.other"
OTHER_SIGNER = derive("another certificate")


def write(suite: Suite) -> None:
    rules = rules_in(PAGE, "Opening a classic token") | rules_in(PAGE, "The verdict")
    suite.declare(
        "play_integrity", rules | {"device_not_certified", "app_not_recognized", "system_too_old", "app_too_old"}
    )
    envelope(suite)
    signature(suite)
    request(suite)
    app(suite)
    device(suite)
    signals(suite)


def _graded(suite: Suite, name: str, token: Token, reasons: str = "", near: str | None = None, **seen: Json) -> None:
    accept(suite, name, token, grade(reasons) | {"signals": {"time": START, **seen}}, near)


def _labelled(*labels: str) -> Token:
    return CLEAN.saying("deviceIntegrity", deviceRecognitionVerdict=list(labels) or None)


def envelope(suite: Suite) -> None:
    _graded(suite, "a clean phone", CLEAN, near="ATTEST-17")
    headers = {"alg": "dir", "enc": "A128GCM", "zip": "DEF", "crit": ["exp"]}
    refuse(
        suite,
        "ATTEST-1",
        {
            **{f"a header with {name}": Token(header=CLEAN.header | {name: value}) for name, value in headers.items()},
            **{f"a short {PARTS[index]}": CLEAN.with_part(index, lambda data: data[:-1]) for index in (0, 1, 2, 4)},
            "no ciphertext": CLEAN.with_part(3, lambda _: b""),
            "four parts": Token(change=lambda text: text.rpartition(".")[0]),
            "six parts": Token(change=lambda text: text + "."),
            "a padded tag": Token(change=lambda text: text + "=="),
            "an empty token": Token(change=lambda _: ""),
            "a token of over 16 KiB": CLEAN.saying("other", padding="a" * 9000),
        },
    )
    refuse(
        suite,
        "ATTEST-17",
        {
            **{f"a changed {PARTS[index]}": CLEAN.with_part(index, flip_a_bit) for index in (1, 2, 3, 4)},
            "a header that is spelt anew": CLEAN.with_part(0, lambda data: data + b" "),
            "another decryption key": Token(decryption_key=derive("another key")),
        },
    )


def signature(suite: Suite) -> None:
    _graded(suite, "a high s", Token(spell_signature=lambda made: side_by_side(made.high)), near="ATTEST-2")
    _graded(suite, "a low s", Token(spell_signature=lambda made: side_by_side(made.low)), near="ATTEST-2")
    weak = _labelled()
    refuse(
        suite,
        "ATTEST-2",
        {
            "a verdict that another key signed": Token(signer=STRANGER),
            "a signature in DER": Token(spell_signature=lambda made: made.der),
            "no signature": Token(spell_signature=lambda _: b""),
            "a signature of zeros": Token(spell_signature=lambda _: bytes(64)),
            "a changed signature": Token(spell_signature=lambda made: flip_a_bit(side_by_side(made))),
            "a verdict in place of the signed one": replace(
                weak, change_signed=lambda text: f"{CLEAN.message}.{text.rpartition('.')[2]}"
            ),
        },
    )
    refuse(
        suite,
        "ATTEST-1",
        {
            "the algorithm none": Token(signed_header={"alg": "none"}, spell_signature=lambda _: b""),
            "the algorithm HS256": Token(signed_header={"alg": "HS256"}),
            "a verdict with two parts": Token(change_signed=lambda text: text.rpartition(".")[0]),
            "a verdict that is a list": Token(verdict=[]),
        },
    )


def request(suite: Suite) -> None:
    def asked(**members: Json) -> Token:
        return CLEAN.saying("requestDetails", **members)

    def aged(seconds: int) -> Token:
        return asked(timestampMillis=str((START - seconds) * 1000))

    _graded(suite, "a nonce with no padding", asked(nonce=base64url(CHALLENGE)), near="ATTEST-4")
    _graded(suite, "a request hash", asked(nonce=None, requestHash=base64url(CHALLENGE)), near="ATTEST-4")
    _graded(suite, "a time that is a number", asked(timestampMillis=START * 1000 + 999), near="ATTEST-1")
    _graded(suite, "ten minutes old", aged(600), near="ATTEST-18", time=START - 600)
    _graded(suite, "five minutes ahead", aged(-300), near="ATTEST-18", time=START + 300)
    refuse(
        suite,
        "ATTEST-1",
        {
            "a verdict inside Google's answer": Token(verdict={"tokenPayloadExternal": CLEAN.verdict}),
            "no time": asked(timestampMillis=None),
            "no package in the request": asked(requestPackageName=None),
        },
    )
    refuse(
        suite,
        "ATTEST-4",
        {
            "another nonce": Token(challenge=derive("another challenge")),
            "no nonce": asked(nonce=None),
            "an empty nonce for an empty challenge": replace(asked(nonce=""), challenge=b""),
            "a request hash in hex": asked(nonce=None, requestHash=CHALLENGE.hex()),
        },
    )
    refuse(suite, "ATTEST-13", {"a request of another package": asked(requestPackageName=OTHER_PACKAGE)})
    refuse(
        suite,
        "ATTEST-18",
        {
            "a millisecond over ten minutes old": asked(timestampMillis=str((START - 600) * 1000 - 1)),
            "over five minutes ahead": aged(-301),
            "a time in seconds": asked(timestampMillis=str(START)),
        },
    )
    tester = CLEAN.saying("testingDetails", isTestingResponse=True)
    refuse(suite, "ATTEST-19", {"a tester's verdict": tester})
    _graded(
        suite, "a tester's verdict that is allowed", replace(tester, policy={"test_verdicts": True}), "", "ATTEST-19"
    )
    _graded(suite, "no tester's verdict", CLEAN.saying("testingDetails", isTestingResponse=False), near="ATTEST-19")


def app(suite: Suite) -> None:
    def built(**members: Json) -> Token:
        return CLEAN.saying("appIntegrity", **members)

    resigned = built(appRecognitionVerdict="UNRECOGNIZED_VERSION", certificateSha256Digest=[base64url(OTHER_SIGNER)])
    unevaluated = Token(verdict=_labelled().verdict | {"appIntegrity": {"appRecognitionVerdict": "UNEVALUATED"}})
    both = ((PACKAGE, SIGNER), (OTHER_PACKAGE, SIGNER))
    refuse(suite, "ATTEST-12", {"an app that was not evaluated": unevaluated})
    refuse(
        suite,
        "ATTEST-13",
        {
            "a build of another package": built(packageName=OTHER_PACKAGE),
            "a build of another registered package": replace(built(packageName=OTHER_PACKAGE), apps=both),
        },
    )
    refuse(
        suite,
        "ATTEST-14",
        {
            "another signer on a strong phone": resigned.saying(
                "deviceIntegrity", deviceRecognitionVerdict=["MEETS_STRONG_INTEGRITY"]
            ),
            "another signer on a weak phone": resigned.saying("deviceIntegrity", deviceRecognitionVerdict=None),
            "no signer": built(certificateSha256Digest=None),
            "the signer of another registered package": Token(apps=((PACKAGE, OTHER_SIGNER), (OTHER_PACKAGE, SIGNER))),
        },
    )
    for verdict in "UNRECOGNIZED_VERSION", "UNKNOWN", None:
        _graded(suite, f"a build that is {verdict}", built(appRecognitionVerdict=verdict), "app_not_recognized")
    for least, reasons in ((42, ""), (43, "app_too_old")):
        token = Token(policy={"least_app_versions": {PACKAGE: least}})
        _graded(suite, f"version 42 where the least is {least}", token, reasons, "ATTEST-13")


def device(suite: Suite) -> None:
    _graded(suite, "the strong label alone", _labelled("MEETS_STRONG_INTEGRITY"), near="device_not_certified")
    weak = {
        "no label": _labelled(),
        "the basic label": _labelled("MEETS_BASIC_INTEGRITY"),
        "Google's emulator": _labelled("MEETS_VIRTUAL_INTEGRITY"),
        "a label that only begins like ours": _labelled("MEETS_DEVICE_INTEGRITY_2"),
        "a legacy label": _labelled().saying(
            "deviceIntegrity", legacyDeviceRecognitionVerdict=["MEETS_DEVICE_INTEGRITY"]
        ),
    }
    for name, token in weak.items():
        _graded(suite, name, token, "device_not_certified")
    for level, least, is_met in ((33, 13, True), (32, 13, False), (32, 12, True), (27, 9, False), (None, 6, False)):
        token = replace(
            CLEAN.saying("deviceIntegrity", deviceAttributes={"sdkVersion": level} if level else {}),
            policy={"least_system_version": least},
        )
        reasons = "" if is_met else "system_too_old"
        _graded(suite, f"API level {level} where the least is Android {least}", token, reasons, "device_not_certified")


def signals(suite: Suite) -> None:
    def seeing(apps: Json, protect: str, activity: str, licence: str) -> Token:
        return (
            CLEAN.saying("environmentDetails", appAccessRiskVerdict=apps, playProtectVerdict=protect)
            .saying("deviceIntegrity", recentDeviceActivity={"deviceActivityLevel": activity})
            .saying("accountDetails", appLicensingVerdict=licence)
        )

    apps = ["KNOWN_INSTALLED", "UNKNOWN_CAPTURING", "SOMETHING_NEW"]
    _graded(
        suite,
        "bad signals, which leave the trust alone",
        seeing({"appsDetected": apps}, "HIGH_RISK", "LEVEL_4", "UNLICENSED"),
        near="device_not_certified",
        other_apps=apps,
        play_protect="HIGH_RISK",
        activity_level=4,
        licensed=False,
    )
    unevaluated = seeing({}, "UNEVALUATED", "UNEVALUATED", "UNEVALUATED")
    _graded(suite, "signals that were not evaluated", unevaluated, near="device_not_certified")
