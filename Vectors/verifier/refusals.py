"""How a request fails: refusals.md."""

import re
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SPEC = Path(__file__).resolve().parents[2] / "docs" / "spec"

# Read from the page itself, so that the vectors test its table too.
ROW = re.compile(r"^\| `([A-Z]+-\d+)` \| (\d+) \| `(\w+)` \| `(\w+)` \|", re.MULTILINE)
RULES = {
    rule: (int(status), code, next_step)
    for rule, status, code, next_step in ROW.findall((SPEC / "refusals.md").read_text(encoding="utf-8"))
}


class Failure(Exception):
    """Any answer but success. The rule is for the log: a phone is never told it."""

    rule: str | None = None

    def __init__(self, status: int, code: str, next_step: str, **details: object) -> None:
        self.status, self.code, self.next, self.details = status, code, next_step, details


class Refusal(Failure):
    def __init__(self, rule: str, **details: object) -> None:
        status, code, next_step = RULES[rule]
        super().__init__(status, code, next_step, **details)
        self.rule = rule


class Unavailable(Failure):
    """A check could not be made, so nothing is held against the person."""

    def __init__(self, code: str = "unavailable", next_step: str = "wait") -> None:
        super().__init__(503, code, next_step)


def check(holds: bool, rule: str, **details: object) -> None:
    if not holds:
        raise Refusal(rule, **details)


def need(value: T | None, rule: str, **details: object) -> T:
    if value is None:
        raise Refusal(rule, **details)
    return value
