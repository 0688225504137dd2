"""Base64url, JSON, digests and times: encodings.md. A reader returns None for what is not of its form."""

import base64
import hashlib
import json
import math
import re
from datetime import UTC, datetime
from typing import Any, NoReturn

Object = dict[str, Any]

ID = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def write_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def write_base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def read_base64url(text: str) -> bytes | None:
    if not re.fullmatch("[A-Za-z0-9_-]*", text) or len(text) % 4 == 1:
        return None
    data = base64.urlsafe_b64decode(text + "==")
    # Only the canonical spelling survives the round trip: its unused final bits are 0.
    return data if write_base64url(data) == text else None


def read_object(data: bytes) -> Object | None:
    """Strict JSON. Afterwards `type(value) is int` holds of exactly what the specification calls an integer."""
    try:
        # Decoded first, because given bytes `json` would accept UTF-16 and a byte-order mark.
        value = json.loads(
            data.decode(), object_pairs_hook=tuple, parse_int=_integer, parse_float=_number, parse_constant=_refuse
        )
        value = _strict(value, depth=1)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _strict(value: object, depth: int) -> object:
    if isinstance(value, str):
        return re.sub("[\ud800-\udfff]", "\ufffd", value)
    if not isinstance(value, list | tuple):
        return value
    if depth > 32:
        _refuse("nested too deep")
    if isinstance(value, list):
        return [_strict(entry, depth + 1) for entry in value]
    members = {_strict(name, depth): _strict(member, depth + 1) for name, member in value}
    return members if len(members) == len(value) else _refuse("a member named twice")


def _number(text: str) -> float:
    return float(text) if math.isfinite(float(text)) else _refuse(text)


def _integer(text: str) -> int | float:
    return int(text) if len(text) <= 20 and -(2**63) <= int(text) < 2**63 else _number(text)


def _refuse(what: str) -> NoReturn:
    raise ValueError(what)
