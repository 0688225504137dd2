"""The keyring and its sealed tokens, by docs/spec/tokens.md."""

import hmac
from dataclasses import dataclass
from uuid import UUID

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from wire import Object, derive


def fields(*values: UUID | bytes | int | str) -> bytes:
    return b"".join(map(_field, values))


def _field(value: UUID | bytes | int | str) -> bytes:
    match value:
        case UUID():
            return value.bytes
        case int():
            return value.to_bytes(8, signed=True)
        case str():
            return len(value.encode()).to_bytes(8) + value.encode()
        case bytes():
            return value


@dataclass(frozen=True)
class Keyring:
    current: str
    others: tuple[str, ...] = ()

    @property
    def json(self) -> Object:
        keys = {name: derive(f"server key {name}").hex() for name in sorted((self.current, *self.others))}
        return {"current": self.current, "keys": keys, "hint": derive("hint key").hex()}

    def seal(self, purpose: str, content: bytes, version: int = 1, context: bytes = b"") -> bytes:
        """`context` is under the HMAC, and not in the token."""
        key = HKDF(hashes.SHA256(), 32, None, f"necessary/v1/{purpose}".encode())
        message = bytes([version]) + bytes.fromhex(self.current) + content
        return message + hmac.digest(key.derive(derive(f"server key {self.current}")), message + context, "sha256")


OLD_KEYS = Keyring("00a1b2c3")
NEW_KEYS = Keyring("f4e5d6c7")
BOTH_KEYS = Keyring(NEW_KEYS.current, (OLD_KEYS.current,))
