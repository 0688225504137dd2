"""The records and atomic steps of store.md, in memory. With one thread, every step is atomic."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from uuid import UUID

from keys import PublicKey
from tokens import join

Tally = tuple[str, object, int]  # A limit's name, what it is counted by, and the end of the window


@dataclass(frozen=True)
class StepUpKey:
    key: PublicKey
    factor: str
    window_seconds: int


@dataclass(frozen=True)
class Installation:
    """Never changed in place, so that a request keeps the installation as it stood when it was read."""

    id: UUID
    platform: str
    key: PublicKey
    step_up: StepUpKey | None
    proved: bool = False
    links: dict[str, StepUpKey | None] = field(default_factory=dict)  # Each account, with its re-enrolled key

    @property
    def identity(self) -> bytes:
        return join(self.id, self.key.thumbprint)


@dataclass(frozen=True)
class Plan:
    required_probes: list[str]
    optional_probes: list[str]


@dataclass
class Challenge:
    identity: bytes
    session_digest: bytes
    operation: bytes | None
    nonce_digest: bytes
    plan: Plan
    at: int
    used: bool = False


@dataclass
class Hold:
    decision: str
    expires_at: int


@dataclass
class Report:
    identity: bytes
    session_digest: bytes
    operation: bytes | None
    decision: str
    last_hold: Hold | None  # The latest when it was decided, even one that had ended
    at: int
    may_be_typing: bool
    spent: bool = False


@dataclass(frozen=True)
class Verifier:
    key_id: bytes
    salt: bytes
    hash: bytes


@dataclass
class Pin:
    id: UUID
    verifier: Verifier
    wrong_tries: int = 0
    lock: bool = False
    claims: dict[UUID, int] = field(default_factory=dict)  # Each claim, with the end of its lease


class Store:
    def __init__(self, before: Callable[[str], None]) -> None:
        self.before = before  # Lets a vector put other requests just ahead of a step
        self.installations: dict[UUID, Installation] = {}
        self.switched_off: dict[bytes, str] = {}  # By thumbprint, the code
        self.frozen: set[str] = set()  # Accounts
        self.holds: dict[bytes, Hold] = {}  # By thumbprint
        self.nonces: set[tuple[bytes, bytes]] = set()
        self.challenges: dict[UUID, Challenge] = {}
        self.reports: dict[UUID, Report] = {}
        self.pins: dict[str, Pin] = {}  # By account
        self.counters: Counter[Tally] = Counter()

    def holder(self, thumbprint: bytes) -> Installation | None:
        return next((each for each in self.installations.values() if each.key.thumbprint == thumbprint), None)

    def insert_installation(self, new: Installation) -> bool:
        self.before("insert_installation")
        if new.id in self.installations or self.holder(new.key.thumbprint):
            return False
        self.installations[new.id] = new
        return True

    def mark_proved(self, installation: Installation) -> bool:
        self.before("mark_proved")
        if held := self._still_held(installation):
            self.installations[held.id] = replace(held, proved=True)
        return held is not None

    def link(self, installation: Installation, account: str, key: StepUpKey | None = None) -> bool:
        self.before("link")
        if held := self._still_held(installation):
            self.installations[held.id] = replace(held, links=held.links | {account: key or held.links.get(account)})
        return held is not None

    def spend_nonce(self, thumbprint: bytes, nonce: bytes) -> bool:
        """A challenge's ID has 16 bytes and a request's nonce 32, so the two never collide."""
        self.before("spend_nonce")
        first = (thumbprint, nonce) not in self.nonces
        self.nonces.add((thumbprint, nonce))
        return first

    def use_challenge(self, challenge_id: UUID) -> bool:
        self.before("use_challenge")
        challenge = self.challenges.get(challenge_id)
        if challenge is None or challenge.used:
            return False
        challenge.used = True
        return True

    def spend_report(self, report_id: UUID) -> bool:
        self.before("spend_report")
        report = self.reports.get(report_id)
        if report is None or report.spent:
            return False
        report.spent = True
        return True

    def raise_counter(self, tally: Tally, limit: int) -> bool:
        if self.counters[tally] >= limit:
            return False
        self.counters[tally] += 1
        return True

    def erase(self, installation_id: UUID, thumbprint: bytes) -> None:
        identity = join(installation_id, thumbprint)
        self.installations = {id: each for id, each in self.installations.items() if each.identity != identity}
        self.challenges = {id: each for id, each in self.challenges.items() if each.identity != identity}
        self.reports = {id: each for id, each in self.reports.items() if each.identity != identity}
        self.holds.pop(thumbprint, None)

    def _still_held(self, installation: Installation) -> Installation | None:
        held = self.installations.get(installation.id)
        return held if held and held.identity == installation.identity else None
