"""What the generator reads from the specification: its rules, and the contract of a report."""

import json
import re
from pathlib import Path

from wire import Object

SPEC = Path(__file__).resolve().parents[2] / "docs" / "spec"


def _page(name: str) -> str:
    return (SPEC / name).read_text(encoding="utf-8")


def section(page: str, heading: str) -> str:
    """The text under a heading, as far as the next one."""
    return re.split(r"^#+ ", re.split(rf"^#+ {re.escape(heading)}\n", _page(page), flags=re.M)[1], flags=re.M)[0]


def rules_in(page: str, heading: str) -> set[str]:
    return set(re.findall(r"`([A-Z]+-\d+)`", section(page, heading)))


def refusals_in(page: str, heading: str) -> dict[str, Object]:
    """An optional module's table, whose rows may name several rules. One that the app applies has no status."""
    refusals: dict[str, Object] = {}
    for names, cells in re.findall(r"^\| (`[A-Z]+-\d.*?) \| (.*)$", section(page, heading), re.MULTILINE):
        words = re.findall(r"`(\w+)`", cells)
        outcome: Object = {"next": words[0]}
        if cells[0].isdigit():
            outcome = {"status": int(cells[:3]), "code": words[0], "next": words[1]}
        for family, first, last in re.findall(r"`([A-Z]+)-(\d+)`(?: to `[A-Z]+-(\d+)`)?", names):
            for number in range(int(first), int(last or first) + 1):
                refusals[f"{family}-{number}"] = outcome | {"rule": f"{family}-{number}"}
    return refusals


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
HANDOFF = refusals_in("handoff.md", "Refusals")
AUDIT = refusals_in("lockout.md", "Refusals")
RISK = refusals_in("risk.md", "Rules")
FINDINGS = set(re.findall(r"\*\*`(\w+)`\*\*", _page("findings.md")))
CONTRACT: Object = json.loads(_page("contract.json"))
