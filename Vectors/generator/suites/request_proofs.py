"""Steps 6 to 18 of the request proof: docs/spec/requests.md."""

from dataclasses import replace

import oddities
from cast import (
    ALICE,
    ALICE_ON_ANDROID,
    ALICE_REFRESHED,
    ANDROID,
    BOB,
    IPHONE,
    IPHONE_STEP_UP,
    PAYOUT,
    STRANGER,
    Operation,
)
from messages import Case, Spoil, having, in_order
from oddities import under
from script import START, unavailable
from sealing import NEW_KEYS
from suite import Suite
from wire import ABSENT, INT64_MAX, Raw, base64url, derive, digest, padded_to, replacing, with_unused_bit

NONCE = derive("nonce")

CHECKS: list[Case] = [
    ("no proof", "REQUEST-2", Spoil(payload=lambda _: None)),
    ("a proof that is no JSON", "REQUEST-3", Spoil(text=lambda text: text[:-1])),
    ("version 1", "REQUEST-4", having(version=1)),
    ("another installation", "REQUEST-5", having(installation_id=str(ANDROID.id))),
    ("a body digest that is none", "REQUEST-3", having(body_sha256="")),
    ("another method", "REQUEST-6", having(method="PUT")),
    ("another path", "REQUEST-7", having(path="/refunds")),
    ("another query", "REQUEST-8", having(query="currency=GBP")),
    ("another body", "REQUEST-9", having(body_sha256=digest(b""))),
    ("another token", "REQUEST-10", having(access_token_sha256=digest(BOB.token.encode()))),
    ("a nonce of 31 bytes", "REQUEST-3", having(nonce=base64url(NONCE[1:]))),
    ("an old time", "REQUEST-11", having(timestamp=START - 3600)),
    ("no signature", "REQUEST-12", Spoil(signature=lambda _: None)),
]

REFUSED: list[Case] = [
    *in_order(CHECKS),
    *under("REQUEST-3", oddities.UNREADABLE),
    *oddities.malformed(
        "REQUEST-3",
        {
            "method": ["POST"],
            "path": 7,
            "query": None,
            "body_sha256": digest(PAYOUT.body).upper(),
            "access_token_sha256": digest(ALICE.token.encode()).upper(),
            "nonce": NONCE.hex(),
            "timestamp": str(START),
        },
    ),
    ("16,386 bytes", "REQUEST-3", Spoil(text=padded_to(12_289))),
    ("a nonce of 33 bytes", "REQUEST-3", having(nonce=base64url(NONCE + b"\0"))),
    ("a padded nonce", "REQUEST-3", having(nonce=base64url(NONCE) + "=")),
    ("a nonce with an unused bit set", "REQUEST-3", having(nonce=with_unused_bit(base64url(NONCE)))),
    ("a time with a fraction of 0", "REQUEST-3", having(timestamp=Raw(f"{START}.0"))),
    ("a time just beyond 64 bits", "REQUEST-3", having(timestamp=INT64_MAX + 1)),
    ("a time that is right in its low 64 bits", "REQUEST-3", having(timestamp=START + 2**64)),
    ("version 3", "REQUEST-4", having(version=3)),
    ("a version that is right in its low 32 bits", "REQUEST-4", having(version=2**32 + 2)),
    ("another version, before any other member is read", "REQUEST-4", Spoil(text=lambda _: b'{"version":1}')),
    ("a method in lower case", "REQUEST-6", having(method="post")),
    ("a path with the query in it", "REQUEST-7", having(path="/payouts?currency=EUR", query="")),
    ("a query with its question mark", "REQUEST-8", having(query="?currency=EUR")),
    ("the digest of the whole header", "REQUEST-10", having(access_token_sha256=digest(b"Bearer token-alice"))),
    (
        "another body, before the token's digest is read",
        "REQUEST-9",
        having(body_sha256="0" * 64, access_token_sha256=ABSENT),
    ),
    *under("REQUEST-11", oddities.times_beyond(120, "timestamp")),
    ("an old time, before a stranger's signature", "REQUEST-11", Spoil({"timestamp": 0}, signer=STRANGER)),
    ("a stranger's signature", "REQUEST-13", Spoil(signer=STRANGER)),
    ("the step-up key's signature", "REQUEST-13", Spoil(signer=IPHONE_STEP_UP.key)),
    ("a space added after signing", "REQUEST-13", Spoil(payload=lambda text: base64url(text + b" "))),
    *under("REQUEST-13", oddities.BAD_SIGNATURES),
]

ACCEPTED: list[Case] = [
    *under("REQUEST-3", oddities.READABLE),
    ("16,384 bytes", "REQUEST-3", Spoil(text=padded_to(12_288))),
    ("a nonce of zeros", "REQUEST-3", having(nonce=base64url(bytes(32)))),
    ("an ID in upper case", "REQUEST-5", having(installation_id=str(IPHONE.id).upper())),
    ("an escaped equals sign", "REQUEST-8", Spoil(text=replacing(b"=", rb"\u003D"))),
    *under("REQUEST-11", oddities.times_within(120, "timestamp")),
    *under("REQUEST-13", oddities.GOOD_SIGNATURES),
]

# The target that arrives, and the path and query that were signed.
SAME_TARGETS: dict[str, tuple[str, str | Raw, str]] = {
    "the root": ("/", "/", ""),
    "an empty query after a question mark": ("/a?", "/a", ""),
    "a second question mark": ("/a?b=?c", "/a", "b=?c"),
    "percent escapes, left as they are": ("/a%2Fb%3f%zz?q=%20+%C3%a9", "/a%2Fb%3f%zz", "q=%20+%C3%a9"),
    "dots and doubled slashes, left as they are": ("//a/../b/.;c", "//a/../b/.;c", ""),
    "repeated and empty parameters": ("/a?b=1&b=2&&c", "/a", "b=1&b=2&&c"),
    "a combining mark after the question mark": ("/a?\u0301b", "/a", "\u0301b"),
    "a surrogate pair for an emoji": ("/\U0001f600", Raw(r'"/\ud83d\uDE00"'), ""),
    "half a surrogate pair for U+FFFD": ("/\ufffdA", Raw(r'"/\ud83d\u0041"'), ""),
    "a surrogate pair the wrong way round": ("/\ufffd\ufffd", Raw(r'"/\ude00\ud83d"'), ""),
}
OTHER_PATHS = {
    "a trailing slash": ("/a/", "/a"),
    "another case": ("/A", "/a"),
    "a percent escape for a letter": ("/%61", "/a"),
    "a percent escape in another case": ("/%2f", "/%2F"),
    "a dot segment": ("/b/../a", "/a"),
    "a doubled slash": ("//a", "/a"),
    "another normal form": ("/caf\u00e9", "/cafe\u0301"),
    "the Kelvin sign for K": ("/K", "/\u212a"),
    "a NUL at its end": ("/a", "/a\0"),
}
OTHER_QUERIES = {
    "parameters in another order": ("a=1&b=2", "b=2&a=1"),
    "a plus for %20": ("a=+", "a=%20"),
    "a parameter added": ("a=1&a=2", "a=1"),
    "nothing signed": ("a=1", ""),
    "another normal form": ("a=\u00e9", "a=e\u0301"),
}


def write(suite: Suite) -> None:
    for name, rule, spoil in ACCEPTED:
        s = suite.scenario(name, near=rule)
        s.route(s.proved(spoil=spoil))
    for name, rule, spoil in REFUSED:
        s = suite.scenario(name)
        s.route(s.proved(spoil=spoil), rule)
    targets(suite)
    headers(suite)
    replays(suite)


def targets(suite: Suite) -> None:
    for name, (target, path, query) in SAME_TARGETS.items():
        s = suite.scenario(f"a target with {name}", near="REQUEST-7")
        s.route(s.proved(Operation("GET", target), spoil=having(path=path, query=query)))
    for name, (sent, signed) in OTHER_PATHS.items():
        s = suite.scenario(f"a path with {name}")
        s.route(s.proved(Operation("GET", sent), spoil=having(path=signed)), "REQUEST-7")
    for name, (sent, signed) in OTHER_QUERIES.items():
        s = suite.scenario(f"a query with {name}")
        s.route(s.proved(Operation("GET", "/a", sent), spoil=having(query=signed)), "REQUEST-8")

    s = suite.scenario("a body is hashed as its bytes")
    s.route(s.proved(Operation("PUT", "/photo", body=b"\xff\xd8\0\r\n")))
    s.route(replace(s.proved(), body=b'{"amount": 2500}'), "REQUEST-9")

    s = suite.scenario("phones do not sign the prefix", path_prefix="/api")
    s.route(s.proved())
    s.route(s.proved(Operation("GET", "/api/a")))
    s.route(s.proved(spoil=having(path="/api/payouts")), "REQUEST-7")

    for target in "/payouts", "/apix/payouts", "/API/payouts", "/api", "/api?/payouts":
        s = suite.scenario(f"{target} is not under /api, before the proof is missed", path_prefix="/api")
        s.route(replace(s.proved(), target=target).setting("X-Access-Proof", None), "REQUEST-1")

    s = suite.scenario("a target that is a whole URL")
    s.route(s.proved(Operation("GET", "https://example.org/a")), "REQUEST-1")


def headers(suite: Suite) -> None:
    s = suite.scenario("header names in other cases", near="REQUEST-2")
    for fold in str.lower, str.upper:
        request = s.proved()
        s.route(replace(request, headers=tuple((fold(name), value) for name, value in request.headers)))

    s = suite.scenario("a header name with a long s is another header")
    request = s.proved()
    request = request.adding("X-Acce\u017fs-Proof", request.header("X-Access-Proof"))
    s.route(request.setting("X-Access-Proof", None), "REQUEST-2")

    for name in "X-Access-Proof", "X-Access-Signature":
        s = suite.scenario(f"{name} twice")
        s.route(s.proved().repeating(name), "MESSAGE-4")

    s = suite.scenario("a repeated signature is not seen before it is read")
    s.route(s.proved(spoil=having(timestamp=0)).repeating("X-Access-Signature"), "REQUEST-11")


def replays(suite: Suite) -> None:
    s = suite.scenario("a replay, for as long as the proof is fresh")
    request = s.proved(spoil=having(timestamp=START + 120))
    s.route(request)
    s.route(request, "REQUEST-14")
    s.wait(240)
    s.route(request, "REQUEST-14")
    s.wait(1)
    s.route(request, "REQUEST-11")

    s = suite.scenario("a replay with the other s")
    s.route(s.proved(spoil=Spoil(signature=lambda it: base64url(it.low.der)), nonce=NONCE))
    s.route(s.proved(spoil=Spoil(signature=lambda it: base64url(it.high.der)), nonce=NONCE), "REQUEST-14")

    s = suite.scenario("a nonce belongs to a key", [ALICE, ALICE_REFRESHED, BOB, ALICE_ON_ANDROID])
    s.route(s.proved(nonce=NONCE))
    s.route(s.proved(Operation("GET", "/balance"), nonce=NONCE), "REQUEST-14")
    s.route(s.proved(session=ALICE_REFRESHED, nonce=NONCE), "REQUEST-14")
    s.route(s.proved(session=BOB, nonce=NONCE), "REQUEST-14")
    s.route(s.proved(session=ALICE_ON_ANDROID, nonce=NONCE))

    s = suite.scenario("a nonce is kept for 600 seconds, through a change of keys")
    s.route(s.proved(nonce=NONCE))
    s.set_keys(NEW_KEYS)
    s.wait(599)
    s.route(s.proved(nonce=NONCE), "REQUEST-14")

    s = suite.scenario("a stranger cannot use a nonce up, nor learn that it is used")
    s.route(s.proved(spoil=Spoil(signer=STRANGER), nonce=NONCE), "REQUEST-13")
    s.route(s.proved(nonce=NONCE))
    s.route(s.proved(spoil=Spoil(signer=STRANGER), nonce=NONCE), "REQUEST-13")

    s = suite.scenario("a nonce stays spent after erasure")
    request = s.proved()
    s.route(request)
    s.act("erase", IPHONE)
    s.register(IPHONE)
    s.prove_key(s.key_challenge())
    s.route(request, "REQUEST-14")

    s = suite.scenario("two copies of a request race")
    request = s.proved()
    s.route(request, "REQUEST-14")
    with s.meanwhile("spend_nonce"):
        s.route(request)

    for seconds, outcome in (359, None), (360, unavailable()):
        s = suite.scenario(f"spending the nonce takes {seconds} seconds", near="REQUEST-14")
        s.route(s.proved(), outcome)
        with s.meanwhile("spend_nonce"):
            s.wait(seconds)
