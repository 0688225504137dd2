"""What the suites of docs/spec/attestation.md share."""

import base64
import re
from typing import Protocol

from spec import section
from suite import Suite
from wire import Object

PAGE = "attestation.md"
_REASONS = re.findall(r"`(\w+)`", section(PAGE, "Refusals").split("In order:")[1].split("|")[0])


class Case(Protocol):
    @property
    def json(self) -> Object: ...


def b64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def refuse(suite: Suite, rule: str, cases: dict[str, Case]) -> None:
    expect = {"rule": rule, "reason": _REASONS[int(rule.removeprefix("ATTEST-")) - 1]}
    for name, case in cases.items():
        suite.add(name, {"expect": expect, **case.json})


def accept(suite: Suite, name: str, case: Case, shows: Object, near: str | None) -> None:
    suite.add(name, {"expect": {"accepted": True, **shows}, **case.json}, near)
