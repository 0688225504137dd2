"""What can be odd about any signed message. The request proof meets all of it, and the others the main part."""

import base64
import json
from collections.abc import Callable, Iterator

from messages import Case, Spoil, having
from script import START
from signing import ORDER, Signature, der_integer, der_sequence
from wire import ABSENT, INT64_MAX, INT64_MIN, Object, Raw, base64url, nested, padded_to, replacing, with_unused_bit


def _sent_as(encode: Callable[[Signature], bytes], until: Callable[[Signature], bool] | None = None) -> Spoil:
    return Spoil(signature=lambda signature: base64url(encode(signature)), until=until)


def _with_spare_bits(text: bytes) -> bytes:
    return text + b" " * ((1 - len(text)) % 3)


def _reversed_and_indented(text: bytes) -> bytes:
    return json.dumps(dict(reversed(json.loads(text).items())), indent="\t").replace("\n", "\r\n").encode()


MAIN_UNREADABLE = {
    "padded base64url": Spoil(text=_with_spare_bits, payload=lambda text: base64url(text) + "=="),
    "an array around the object": Spoil(text=lambda text: b"[" + text + b"]"),
    "a member twice, with one value": Spoil(text=lambda text: b'{"note":1,"note":1,' + text[1:]),
    "no version": having(version=ABSENT),
    "a version with a fraction of 0": Spoil(text=replacing(b',"installation_id"', b'.0,"installation_id"')),
    "an installation ID that is no UUID": having(installation_id="phone-1"),
}

UNREADABLE = MAIN_UNREADABLE | {
    "an empty payload": Spoil(text=lambda _: b""),
    "the standard base64 alphabet": Spoil(
        {"note": "???>>>"}, payload=lambda text: base64.b64encode(text).decode().rstrip("=")
    ),
    "a space in the base64url": Spoil(payload=lambda text: f"{base64url(text[:30])} {base64url(text[30:])}"),
    "an unused bit set in the base64url": Spoil(
        text=_with_spare_bits, payload=lambda text: with_unused_bit(base64url(text))
    ),
    "base64url of length 4n + 1": Spoil(text=padded_to(600), payload=lambda text: base64url(text) + "A"),
    "a byte-order mark": Spoil(text=lambda text: b"\xef\xbb\xbf" + text),
    "UTF-16": Spoil(text=lambda text: text.decode().encode("utf-16-le")),
    "a byte that is not UTF-8": Spoil({"note": "@"}, text=replacing(b"@", b"\xff")),
    "overlong UTF-8": Spoil({"note": "@"}, text=replacing(b"@", b"\xc0\xaf")),
    "a surrogate in UTF-8": Spoil({"note": "@"}, text=replacing(b"@", b"\xed\xa0\x80")),
    "a second value after the object": Spoil(text=lambda text: text + b"{}"),
    "a NUL after the object": Spoil(text=lambda text: text + b"\0"),
    "a trailing comma": Spoil(text=lambda text: text[:-1] + b",}"),
    "a comment": having(note=Raw("/**/1")),
    "a form feed as white space": having(note=Raw("\f1")),
    "a raw line feed in text": having(note=Raw('"\n"')),
    "an unknown escape": having(note=Raw(r'"\x41"')),
    "NaN": having(note=Raw("NaN")),
    "a number with a leading zero": having(note=Raw("01")),
    "a number with a plus": having(note=Raw("+1")),
    "a number too large for a float": having(note=Raw("1e309")),
    "an integer too large for a float": having(note=10**309),
    "33 levels of nesting": having(note=nested(32)),
    "a known member twice, the good one last": Spoil(text=lambda text: b'{"version":9,' + text[1:]),
    "a known member twice, the good one first": Spoil(text=lambda text: text[:-1] + b',"version":9}'),
    "a member twice, once escaped": having(note=Raw(r'{"a":1,"\u0061":1}')),
    "two names that both read as U+FFFD": having(note=Raw(r'{"\ud800":1,"\udc00":1}')),
    "a member's name in another case": Spoil(text=replacing(b'"version"', b'"Version"')),
    "a version with an exponent": Spoil(text=replacing(b',"installation_id"', b'e0,"installation_id"')),
    "a version as text": having(version="2"),
    "a version of true": having(version=True),
    "a version of null": having(version=None),
}

MAIN_READABLE = {
    "members reversed and indented": Spoil(text=_reversed_and_indented),
    "an escaped name": Spoil(text=replacing(b'"version"', rb'"v\u0065rsion"')),
    "unknown members": having(note={"list": [1.5, None, True]}),
}

READABLE = MAIN_READABLE | {
    "escaped slashes": Spoil(text=replacing(b"/", rb"\/")),
    "white space around the object": Spoil(text=lambda text: b" \t\r\n" + text + b"\r\n"),
    "every short escape, and an escaped NUL": having(note=Raw(r'"\"\\\/\b\f\n\r\t\u0000"')),
    "half a surrogate pair": having(note=Raw(r'"\ud83d"')),
    "names that differ only in normal form": having(note={"\u00e9": 1, "e\u0301": 2}),
    "a name that differs from a known one only in case": having(Version=9),
    "32 levels of nesting": having(note=nested(31)),
    "unknown numbers at the edges of a float": having(note=Raw("[1e308,-1E+308,1e-400,-0,18446744073709551616]")),
}

MAIN_BAD_SIGNATURES = {
    "r and s side by side, not in DER": _sent_as(lambda it: it.r.to_bytes(32) + it.s.to_bytes(32)),
    "a byte after the DER": _sent_as(lambda it: it.low.der + b"\0"),
}

BAD_SIGNATURES = MAIN_BAD_SIGNATURES | {
    "an empty signature": _sent_as(lambda _: b""),
    "DER that is cut short": _sent_as(lambda it: it.der[:-1]),
    "a length in the long form": _sent_as(lambda it: b"\x30\x81" + it.low.der[1:]),
    "an indefinite length": _sent_as(lambda it: b"\x30\x80" + it.low.der[2:] + b"\0\0", lambda it: it.r < 2**255),
    "a needless zero before s": _sent_as(lambda it: der_sequence(der_integer(it.r), der_integer(it.low.s, 33))),
    "a high s without its zero": _sent_as(lambda it: der_sequence(der_integer(it.r), der_integer(it.high.s, 32))),
    "a short r padded to 32 bytes": _sent_as(
        lambda it: der_sequence(der_integer(it.r, 32), der_integer(it.s)), lambda it: it.r < 2**247
    ),
    "another tag than a sequence's": _sent_as(lambda it: b"\x31" + it.der[1:]),
    "r and s of 0": _sent_as(lambda _: Signature(0, 0).der),
    "r and s equal to the order": _sent_as(lambda _: Signature(ORDER, ORDER).der),
    "the order added to r": _sent_as(lambda it: Signature(it.r + ORDER, it.s).der),
    "the order added to s": _sent_as(lambda it: Signature(it.r, it.s + ORDER).der),
    "r and s swapped": _sent_as(lambda it: Signature(it.s, it.r).der),
    "a padded signature": Spoil(signature=lambda it: base64url(it.der) + "=", until=lambda it: len(it.der) == 71),
    "an unused bit set in the signature": Spoil(
        signature=lambda it: with_unused_bit(base64url(it.der)), until=lambda it: len(it.der) == 71
    ),
}

GOOD_SIGNATURES = {
    "a low s": _sent_as(lambda it: it.low.der),
    "a high s, in 72 bytes": _sent_as(lambda it: it.high.der, lambda it: it.r >= 2**255),
    "a short r": Spoil(until=lambda it: it.r < 2**247),
    "a short s": Spoil(until=lambda it: it.s < 2**247),
}


def under(rule: str, spoils: dict[str, Spoil]) -> list[Case]:
    return [(name, rule, spoil) for name, spoil in spoils.items()]


def malformed(rule: str, members: Object) -> Iterator[Case]:
    """Each member left out, and then with the given value of the wrong form."""
    for name, value in members.items():
        yield f"no {name}", rule, Spoil({name: ABSENT})
        yield f"{name} of the wrong form", rule, Spoil({name: value})


def times_within(seconds: int, name: str) -> dict[str, Spoil]:
    return {
        f"{name} {seconds} s behind": Spoil({name: START - seconds}),
        f"{name} {seconds} s ahead": Spoil({name: START + seconds}),
    }


def times_beyond(seconds: int, name: str) -> dict[str, Spoil]:
    return times_within(seconds + 1, name) | {
        f"{name} in milliseconds": Spoil({name: START * 1000}),
        f"{name} right in its low 32 bits": Spoil({name: START + 2**32}),
        f"{name} at the highest integer": Spoil({name: INT64_MAX}),
        f"{name} at the lowest integer": Spoil({name: INT64_MIN}),
        f"{name} off by the lowest integer, which has no absolute value": Spoil({name: START + INT64_MIN}),
    }
