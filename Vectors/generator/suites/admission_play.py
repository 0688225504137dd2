"""Tokens in admission: docs/spec/play-integrity.md, under Opening a token at Google and In an attestation."""

import play
from admitting import CANNOT_ATTEST, HARDWARE, SIGN_IN, UNLOCKED_PHONE, Admission, Outcome, degraded, limit
from cast import ALICE_ON_ANDROID, ANDROID
from evidence import SOUND, UNLOCKED, UNSUPPORTED, ClassicToken, Evidence, StandardToken
from script import refusal, unavailable
from suite import Suite
from wire import Json, Object, base64url, derive, sha256

TOKEN = ClassicToken()
WEAK = ClassicToken({"deviceIntegrity": {}})
UNEVALUATED = ClassicToken({"deviceIntegrity": {}, "appIntegrity": {"appRecognitionVerdict": "UNEVALUATED"}})
RESIGNED = ClassicToken(
    {"appIntegrity": play.clean_verdict()["appIntegrity"] | {"certificateSha256Digest": [base64url(derive("other"))]}}
)
STANDARD = StandardToken()

NOT_CERTIFIED = degraded("device_not_certified")
NO_CHAIN = degraded("no_key_attestation")
NO_TOKEN = degraded("no_integrity_token")
OUTAGE = unavailable()

EVIDENCE = ("either", "both", "play_integrity", "key_attestation")
# What each of those gives. Google cannot be reached.
OUTCOMES: list[tuple[tuple[Evidence, ...], tuple[Outcome, ...]]] = [
    ((SOUND,), (HARDWARE, NO_TOKEN, NO_TOKEN, HARDWARE)),
    ((TOKEN,), (HARDWARE, NO_CHAIN, HARDWARE, NO_CHAIN)),
    ((WEAK,), (NOT_CERTIFIED, NO_CHAIN, NOT_CERTIFIED, NO_CHAIN)),
    ((UNEVALUATED,), ("ATTEST-12",) * 4),
    ((SOUND, TOKEN), (HARDWARE,) * 4),
    ((UNLOCKED, TOKEN), (HARDWARE, UNLOCKED_PHONE, HARDWARE, UNLOCKED_PHONE)),
    ((SOUND, UNEVALUATED), (HARDWARE, NO_TOKEN, NO_TOKEN, HARDWARE)),
    ((SOUND, RESIGNED), ("ATTEST-14", "ATTEST-14", "ATTEST-14", HARDWARE)),
    ((SOUND, STANDARD), (HARDWARE, OUTAGE, OUTAGE, HARDWARE)),
    ((UNLOCKED, STANDARD), (OUTAGE, OUTAGE, OUTAGE, UNLOCKED_PHONE)),
]


def write(suite: Suite) -> None:
    for column, evidence in enumerate(EVIDENCE):
        s = suite.sequence(f"the evidence is {evidence}", _with_play(policy={"evidence": evidence}))
        for parts, outcomes in OUTCOMES:
            s.admit("sign_in", outcomes[column], s.bound(*parts))
    bindings(suite)
    at_google(suite)


def _with_play(**settings: Json) -> Admission:
    return Admission(ALICE_ON_ANDROID, play_integrity=play.KEYS, **settings)


def bindings(suite: Suite) -> None:
    s = suite.sequence("a server without Play Integrity", Admission())
    s.admit("sign_in", "ADMIT-8", TOKEN)
    s.admit("sign_in", HARDWARE, s.bound(SOUND, RESIGNED))
    s.admit("sign_in", CANNOT_ATTEST, s.bound(UNSUPPORTED, TOKEN))

    s = suite.sequence("a token serves its own binding once", _with_play())
    s.attest("ATTEST-4", s.bound(TOKEN, to=SIGN_IN, challenge=s.challenge(ANDROID)), ALICE_ON_ANDROID)
    sent = s.bound(UNSUPPORTED, TOKEN, to=ANDROID)
    s.attest(HARDWARE, sent, ALICE_ON_ANDROID)
    s.attest("ATTEST-15", sent, ALICE_ON_ANDROID)
    s.require("hardware", session=ALICE_ON_ANDROID)

    s = suite.sequence("a token over a payload gives hardware", _with_play())
    s.sign_payload(TOKEN)
    s.sign_payload(TOKEN, "ATTEST-4", payload="another")
    s.sign_payload(WEAK, refusal("ADMIT-21", reason="device_not_certified"))


def _answer_with_a_clean_verdict(s: Admission, sent: Object, suffix: str) -> None:
    verdict = play.clean_verdict(sha256(f"{sent['challenge']}.{suffix}".encode()), s.now)
    s.google_answered(200, {"tokenPayloadExternal": verdict})


def _sign_in(s: Admission, outcome: Outcome) -> None:
    sent = s.bound(STANDARD)
    s.admit("sign_in", outcome, sent)
    _answer_with_a_clean_verdict(s, sent, f"{s.application}.{SIGN_IN}")


def _attest(s: Admission, outcome: Outcome) -> None:
    sent = s.bound(STANDARD, to=ANDROID)
    s.attest(outcome, sent, ALICE_ON_ANDROID)
    _answer_with_a_clean_verdict(s, sent, f"{ANDROID.key.thumbprint}.installation")


def at_google(suite: Suite) -> None:
    s = suite.sequence("Google's answers", _with_play())
    _sign_in(s, HARDWARE)
    errors: list[tuple[int, Object, Outcome]] = [
        (400, {"status": "INVALID_ARGUMENT"}, "ATTEST-17"),
        (403, {"status": "PERMISSION_DENIED"}, "ATTEST-17"),
        (403, {"status": "PERMISSION_DENIED", "details": [{"reason": "SERVICE_DISABLED"}]}, OUTAGE),
        (429, {"status": "RESOURCE_EXHAUSTED"}, OUTAGE),
        (503, {"status": "UNAVAILABLE"}, OUTAGE),
    ]
    for status, error, outcome in errors:
        s.admit("sign_in", outcome, STANDARD)
        s.google_answered(status, {"error": {"code": status, **error}})

    limits = limit("integrity_tokens_per_installation", 1) | limit("integrity_tokens_per_address", 2)
    s = suite.sequence("a caller's limits are on calls to Google alone", _with_play(limits=limits))
    _attest(s, HARDWARE)
    _attest(s, "ADMIT-20")
    _sign_in(s, HARDWARE)
    _sign_in(s, "ADMIT-19")
    s.admit("sign_in", HARDWARE, TOKEN)

    s = suite.sequence("the budget's last fifth", _with_play(limits=limit("integrity_tokens", 5)), near="ADMIT-19")
    for _ in range(4):
        _sign_in(s, HARDWARE)
    _sign_in(s, OUTAGE)
    _attest(s, HARDWARE)
    _attest(s, OUTAGE)
