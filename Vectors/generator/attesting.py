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


def reasons_in(heading: str) -> set[str]:
    """The reasons for degraded trust in the first column of a section's tables."""
    cells = re.findall(r"^\| (`.*?) \|", section(PAGE, heading), re.MULTILINE)
    return {reason for cell in cells for reason in re.findall(r"`([a-z_]+)`", cell)}


def b64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def refuse(suite: Suite, rule: str, cases: dict[str, Case]) -> None:
    expect = {"rule": rule, "reason": _REASONS[int(rule.removeprefix("ATTEST-")) - 1]}
    for name, case in cases.items():
        suite.add(name, {"expect": expect, **case.json})


def grade(reasons: str = "") -> Object:
    return {"trust": "degraded" if reasons else "hardware", "reasons": reasons.split()}


def accept(suite: Suite, name: str, case: Case, shows: Object, near: str | None) -> None:
    suite.add(name, {"expect": {"accepted": True, **shows}, **case.json}, near)
