"""Reading the members of bodies and signed messages: encodings.md."""

import re
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from encoding import ID, Object, read_base64url, read_object
from keys import PublicKey, read_key
from refusals import Refusal, check, need

T = TypeVar("T")


@dataclass(frozen=True)
class Message:
    """A JSON object whose members are read when first needed. A missing or malformed one breaks `rule`."""

    members: Object
    rule: str
    data: bytes = b""  # What a signature covers

    def has(self, name: str) -> bool:
        return self.members.get(name) is not None

    def get(self, name: str, kind: type[T]) -> T:
        value = self.members.get(name)
        if type(value) is not kind:  # Not isinstance, to which True is an int
            raise Refusal(self.rule, field=name)
        return value

    def optional(self, name: str, kind: type[T]) -> T | None:
        return self.get(name, kind) if self.has(name) else None

    def object(self, name: str) -> "Message":
        return Message(self.get(name, dict), self.rule)

    def integer(self, name: str) -> int:
        return self.get(name, int)

    def text(self, name: str, form: str = ".*") -> str:
        value = self.get(name, str)
        check(re.fullmatch(form, value, re.DOTALL) is not None, self.rule, field=name)
        return value

    def id(self, name: str) -> UUID:
        return UUID(self.text(name, ID))

    def digest(self, name: str) -> bytes:
        return bytes.fromhex(self.text(name, "[0-9a-f]{64}"))

    def nonce(self, name: str) -> bytes:
        return need(read_base64url(self.text(name, ".{43}")), self.rule, field=name)

    def key(self, name: str) -> PublicKey:
        return read_key(self.get(name, dict))


def readable(text: str, rule: str, limit: int = 16_384) -> Message:
    check(len(text.encode()) <= limit, rule)
    data = need(read_base64url(text), rule)
    return Message(need(read_object(data), rule), rule, data)
