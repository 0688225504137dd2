"""What the generator reads from the specification: its rules, and the contract of a report."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from wire import Object

SPEC = Path(__file__).resolve().parents[2] / "docs" / "spec"

# By rule, or else by code, as the text under the table of refusals gives them.
_NEXT_IN_ADMISSION = {
    "ADMIT-6": "sign_in",
    "ADMIT-11": "stop",
    "ADMIT-21": "stop",
    "attestation_failed": "retry",
    "attestation_required": "attest",
    "attestation_key_unknown": "attest",
    "code_requests_limited": "wait",
    "development_sign_ins_limited": "wait",
    "degraded_sign_ins_limited": "wait",
    "rate_limited": "wait",
}


def _page(name: str) -> str:
    return (SPEC / name).read_text(encoding="utf-8")


def section(page: str, heading: str) -> str:
    """The text under a heading, as far as the next one."""
    return re.split(r"^#+ ", re.split(rf"^#+ {re.escape(heading)}\n", _page(page), flags=re.M)[1], flags=re.M)[0]


def rules_in(page: str, heading: str) -> set[str]:
    return set(re.findall(r"`([A-Z]+-\d+)`", section(page, heading)))


def _rows(page: str, heading: str) -> Iterator[tuple[list[str], str]]:
    """The rules that each row of a table names, with its other cells."""
    for names, cells in re.findall(r"^\| (`[A-Z]+-\d.*?) \| (.*)$", section(page, heading), re.MULTILINE):
        rules: list[str] = []
        for family, first, last in re.findall(r"`([A-Z]+)-(\d+)`(?: to `[A-Z]+-(\d+)`)?", names):
            rules += (f"{family}-{number}" for number in range(int(first), int(last or first) + 1))
        yield rules, cells


def refusals_in(page: str, heading: str) -> dict[str, Object]:
    """An optional module's table, whose rows may name several rules. One that the app applies has no status."""
    refusals: dict[str, Object] = {}
    for rules, cells in _rows(page, heading):
        words = re.findall(r"`(\w+)`", cells)
        outcome: Object = {"next": words[0]}
        if cells[0].isdigit():
            outcome = {"status": int(cells[:3]), "code": words[0], "next": words[1]}
        for rule in rules:
            refusals[rule] = outcome | {"rule": rule}
    return refusals


def _admission_refusals() -> dict[str, Object]:
    """This table has no `next`. Its last column gives the rules of a row a `reason` or a `missing` each."""
    refusals: dict[str, Object] = {}
    for rules, cells in _rows("attestation.md", "Refusals"):
        code, *words = re.findall(r"`(\w+)`", cells)
        details = dict(zip(rules, words, strict=False)) if "In order:" in cells else {}
        member = "reason" if code == "attestation_failed" else "missing"
        for rule in rules:
            next_step = _NEXT_IN_ADMISSION.get(rule) or _NEXT_IN_ADMISSION.get(code) or "stop"
            refusals[rule] = {"status": int(cells[:3]), "code": code, "next": next_step, "rule": rule}
            if rule in details:
                refusals[rule]["details"] = {member: details[rule]}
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
CONFIRM = refusals_in("confirmations.md", "Refusals")
ADMISSION = _admission_refusals()
FINDINGS = set(re.findall(r"\*\*`(\w+)`\*\*", _page("findings.md")))
CONTRACT: Object = json.loads(_page("contract.json"))
