"""What the generator reads from the specification: its rules, and the contract of a report."""

import json
import re
from pathlib import Path

from wire import Object

SPEC = Path(__file__).resolve().parents[2] / "docs" / "spec"


def _page(name: str) -> str:
    return (SPEC / name).read_text(encoding="utf-8")


def _judgement_codes() -> set[str]:
    """A code is set off from its sentence: after the full stop, alone on a line, in brackets, or after "or else"."""
    code = r"`([a-z]+(?:_[a-z]+)+)`"
    patterns = [rf"(?:\. |^ +){code}$", rf"\({code}\)", rf"or else {code}", rf"Otherwise {code}"]
    return {found for pattern in patterns for found in re.findall(pattern, _page("judgement.md"), re.MULTILINE)}


REFUSALS: dict[str, Object] = {
    rule: {"status": int(status), "code": code, "next": next_step, "rule": rule}
    for rule, status, code, next_step in re.findall(
        r"^\| `([A-Z]+-\d+)` \| (\d+) \| `(\w+)` \| `(\w+)` \|", _page("refusals.md"), re.MULTILINE
    )
}
RULES = set(REFUSALS) | _judgement_codes()
CONTRACT: Object = json.loads(_page("contract.json"))
