"""Sealed tokens that are not ours, by docs/spec/tokens.md."""

from sealing import NEW_KEYS, OLD_KEYS
from wire import base64url

PURPOSES = ["key-challenge", "installation-session", "pin-proof"]


def _flipped(data: bytes, index: int) -> bytes:
    result = bytearray(data)
    result[index] ^= 1
    return bytes(result)


def not_ours(purpose: str, content: bytes) -> dict[str, str]:
    """Near misses of the token that seals `content`. Those under an unknown key fail before the key is looked up."""
    token = OLD_KEYS.seal(purpose, content)
    return {
        "a changed field": base64url(_flipped(token, 5)),
        "a changed HMAC": base64url(_flipped(token, -1)),
        "half an HMAC": base64url(token[:-16]),
        "an equals sign after it": base64url(token) + "=",
        "a last field cut short": base64url(OLD_KEYS.seal(purpose, content[:-1])),
        "its last 32 bytes left out": base64url(OLD_KEYS.seal(purpose, content[:-32])),
        "a byte after its last field": base64url(OLD_KEYS.seal(purpose, content + b"\0")),
        "no fields": base64url(OLD_KEYS.seal(purpose, b"")),
        "another first byte": base64url(OLD_KEYS.seal(purpose, content, version=2)),
        "another first byte, under an unknown key": base64url(NEW_KEYS.seal(purpose, content, version=2)),
        "36 bytes, under an unknown key": base64url(NEW_KEYS.seal(purpose, b"")[:36]),
        "1,026 characters, under an unknown key": base64url(NEW_KEYS.seal(purpose, bytes(732))),
        **{
            f"the seal of a {other}": base64url(OLD_KEYS.seal(other, content)) for other in PURPOSES if other != purpose
        },
    }


def of_unknown_key(purpose: str) -> dict[str, str]:
    return {
        "37 bytes, under an unknown key": base64url(NEW_KEYS.seal(purpose, b"")),
        "1,024 characters, under an unknown key": base64url(NEW_KEYS.seal(purpose, bytes(731))),
    }
