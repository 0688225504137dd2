"""The keyring and sealed tokens: tokens.md."""

import hmac
import struct
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from encoding import read_base64url, write_base64url
from refusals import check, need

Field = UUID | bytes | int | str

# The fields of each token, as `struct` reads them. An identity is 48 bytes.
LAYOUTS = {"key-challenge": ">16s48sq32s", "installation-session": ">16s48sq", "pin-proof": ">16sq32s32s"}


def join(*fields: Field) -> bytes:
    """The specification's ‖."""
    return b"".join(map(_bytes, fields))


def _bytes(field: Field) -> bytes:
    match field:
        case UUID():
            return field.bytes
        case int():
            return field.to_bytes(8, "big", signed=True)
        case str():
            return join(len(field.encode()), field.encode())
        case bytes():
            return field


@dataclass(frozen=True)
class Keyring:
    current: bytes
    keys: dict[bytes, bytes]

    def mac(self, key_id: bytes, purpose: str, data: bytes) -> bytes:
        key = HKDF(SHA256(), 32, salt=None, info=f"necessary/v1/{purpose}".encode()).derive(self.keys[key_id])
        return hmac.digest(key, data, "sha256")

    def seal(self, purpose: str, *fields: Field) -> str:
        data = join(b"\x01", self.current, *fields)
        return write_base64url(data + self.mac(self.current, purpose, data))

    def open(self, purpose: str, token: str, not_ours: str, unknown_key: str) -> tuple[Any, ...]:
        data = need(read_base64url(token), not_ours)
        check(len(token) <= 1024 and len(data) >= 37 and data[0] == 1, not_ours)
        key_id, fields, mac = data[1:5], data[5:-32], data[-32:]
        check(key_id in self.keys, unknown_key)
        check(hmac.compare_digest(mac, self.mac(key_id, purpose, data[:-32])), not_ours)
        check(len(fields) == struct.calcsize(LAYOUTS[purpose]), not_ours)
        return struct.unpack(LAYOUTS[purpose], fields)
