"""The encodings of docs/spec/encodings.md, written so that any part of a message can be made wrong."""

import base64
import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

Json = Any
Object = dict[str, Json]
Edit = Callable[[bytes], bytes]

ABSENT = object()
INT64_MAX = 2**63 - 1
INT64_MIN = -(2**63)


@dataclass(frozen=True)
class Raw:
    """JSON text that is sent as it stands."""

    text: str


def write(value: Json) -> str:
    if isinstance(value, Raw):
        return value.text
    if isinstance(value, dict):
        members = (f"{write(name)}:{write(member)}" for name, member in value.items() if member is not ABSENT)
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(write, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def changed(value: Object, changes: Object) -> Object:
    """A copy with other members. A name such as `public_key.x` reaches into an object."""
    result = dict(value)
    for path, member in changes.items():
        name, _, rest = path.partition(".")
        result[name] = changed(result[name], {rest: member}) if rest else member
    return result


def replacing(old: bytes, new: bytes) -> Edit:
    def edit(text: bytes) -> bytes:
        if old not in text:
            raise ValueError(f"there is no {old!r} to replace")
        return text.replace(old, new)

    return edit


def padded_to(size: int) -> Edit:
    return lambda text: text[:-1].ljust(size - 1) + text[-1:]


def nested(depth: int) -> Raw:
    return Raw("[" * depth + "]" * depth)


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def with_unused_bit(text: str) -> str:
    """Base64url that a lenient decoder reads as the same bytes."""
    if len(text) % 4 == 0:
        raise ValueError("every bit is used")
    return text[:-1] + chr(ord(text[-1]) + 1)


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def digest(data: bytes) -> str:
    return sha256(data).hex()


def derive(label: str) -> bytes:
    """32 bytes that stand in for random ones."""
    return sha256(f"necessary vectors: {label}".encode())


def derive_id(label: str) -> uuid.UUID:
    return uuid.UUID(bytes=derive(label)[:16], version=4)


def answer_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
