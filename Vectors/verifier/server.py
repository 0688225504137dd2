"""What the checks work with: the request, the host's choices, and what only the host can do."""

from dataclasses import dataclass, field
from typing import Protocol
from uuid import UUID

from messages import Message
from refusals import check
from store import Store
from tokens import Keyring


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: list[tuple[str, str]]
    address: str
    body: bytes

    def header(self, name: str) -> str | None:
        lines = [value for each, value in self.headers if each.lower() == name.lower()]
        check(len(lines) <= 1, "MESSAGE-4")
        return lines[0] if lines else None


@dataclass(frozen=True)
class AccountSession:
    account: str
    id: str
    installation: tuple[UUID, bytes] | None  # Its ID and thumbprint


@dataclass(frozen=True)
class PinSettings:
    digits: int = 6
    tries: int = 5
    concurrent_checks: int = 1
    lease_seconds: int = 60


@dataclass(frozen=True)
class Limit:
    count: int
    window_seconds: int


@dataclass(frozen=True)
class Settings:
    path_prefix: str = ""
    personal_probes: list[str] = field(default_factory=list)
    lowest_collectors: dict[str, int] = field(default_factory=dict)
    pin: PinSettings = field(default_factory=PinSettings)
    limits: dict[str, Limit] = field(default_factory=dict)
    holds: bool = False


class Server(Protocol):
    keyring: Keyring
    store: Store

    @property
    def settings(self) -> Settings: ...
    def now(self) -> int: ...
    def fresh_id(self) -> UUID: ...
    def fresh_nonce(self) -> bytes: ...
    def account_session(self, token: str) -> AccountSession | None: ...
    def accepts_credentials(self, account: str, body: Message) -> bool: ...
    def decide(self, judgement: str) -> str: ...
    def finds_typing_service(self) -> bool: ...

    def compare_pin(self, secret: bytes, salt: bytes, expected: bytes) -> bool | None:
        """None if the slow hash failed."""

    def hash_pin(self, secret: bytes, salt: bytes) -> bytes: ...
