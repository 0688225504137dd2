"""A sequence as it is being written: its state, its clock and its steps. It knows nothing of the protocol."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from cast import PASSWORD, AccountSession, Phone
from sealing import OLD_KEYS, Keyring
from spec import ADMISSION, AUDIT, CONFIRM, HANDOFF, REFUSALS, RISK
from wire import Json, Object, base64url, derive, derive_id

# 2027-01-01T00:00:00Z, at which every window of a limit begins.
START = 1_798_761_600

# A rule's ID or a whole expectation, or `None` if the request is to be accepted.
Refused = str | Object | None

_OUTCOMES = ADMISSION | HANDOFF | AUDIT | RISK | CONFIRM | REFUSALS


def refusal(rule: str, **details: Json) -> Object:
    return _OUTCOMES[rule] | {"details": details}


def unavailable(code: str = "unavailable", next_step: str = "wait") -> Object:
    return {"status": 503, "code": code, "next": next_step}


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    body: bytes
    headers: tuple[tuple[str, str], ...] = ()

    def adding(self, name: str, value: str | None) -> "Request":
        return self if value is None else replace(self, headers=(*self.headers, (name, value)))

    def setting(self, name: str, value: str | None) -> "Request":
        others = tuple(header for header in self.headers if header[0] != name)
        return replace(self, headers=others).adding(name, value)

    def repeating(self, name: str) -> "Request":
        return self.adding(name.lower(), self.header(name))

    def header(self, name: str) -> str:
        return dict(self.headers)[name]

    def json(self, address: str) -> Object:
        request = {"method": self.method, "target": self.target, "headers": self.headers, "address": address}
        try:
            return request | {"body": self.body.decode()}
        except UnicodeDecodeError:
            return request | {"body_base64url": base64url(self.body)}


class Script:
    # Of an optional module's sequences
    kind: str | None = None

    def __init__(self, held: Sequence[Phone | AccountSession], settings: Object) -> None:
        """A session brings its phone into the store, unless one with that ID comes before it."""
        phones: dict[UUID, Phone] = {}
        for each in held:
            phone = each if isinstance(each, Phone) else each.phone
            phones.setdefault(phone.id, phone)
        self._state = {
            "installations": [phone.json for phone in phones.values()],
            "sessions": [each.json for each in held if isinstance(each, AccountSession)],
            "password": PASSWORD,
        }
        self._steps: list[Object] = []
        self._draws = 0
        self.settings = settings
        self.keys = OLD_KEYS
        self.now = START
        self.address = "192.0.2.1"

    @property
    def json(self) -> Object:
        settings = {"settings": self.settings} if self.settings else {}
        kind = {"kind": self.kind} if self.kind else {}
        return kind | {"keys": OLD_KEYS.json, **settings, "state": self._state, "steps": self._steps}

    def fresh_nonce(self) -> bytes:
        self._draws += 1
        return derive(f"draw {self._draws}")

    def fresh_id(self) -> UUID:
        return derive_id(self.fresh_nonce().hex())

    def wait(self, seconds: int) -> None:
        self.now += seconds

    def send(self, request: Request, refused: Refused, answer: Object | None = None, **members: Json) -> None:
        """`answer` and the member `fresh` count only if the request is accepted."""
        if refused is None:
            expect: Object = {"accepted": True} | ({"answer": answer} if answer else {})
        else:
            expect = _OUTCOMES[refused] if isinstance(refused, str) else refused
            members.pop("fresh", None)
        members = {name: value for name, value in members.items() if value is not None}
        self._steps.append({"at": self.now, "expect": expect, **members, "request": request.json(self.address)})

    def act(self, action: str, phone: Phone | None = None, **members: Json) -> None:
        self._steps.append({"at": self.now, "action": action, **(phone.names if phone else {}), **members})

    def switch_off(self, phone: Phone, code: str = "installation_inactive") -> None:
        self.act("switch_off", phone, code=code)

    def set_keys(self, keys: Keyring) -> None:
        self.keys = keys
        self.act("set_keys", keys=keys.json)

    def amend(self, **members: Json) -> None:
        """Adds members to the last step."""
        self._steps[-1].update(members)

    @contextmanager
    def meanwhile(self, before: str) -> Iterator[None]:
        """The steps in the block interrupt the last request."""
        outer, self._steps = self._steps, []
        yield
        inner, self._steps = self._steps, outer
        self.amend(meanwhile={"before": before, "steps": inner, "until": self.now})
