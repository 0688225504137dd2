"""Comparing an outcome with what a vector expects: Vectors/README.md."""

import json

from encoding import Object
from refusals import Failure


def compare(expect: Object, outcome: Object | Failure | None) -> None:
    """The outcome is a call's answer, a failure, or None from a host's route that accepted the request."""
    got: Object
    if isinstance(outcome, Failure):
        got = {"status": outcome.status, "code": outcome.code, "next": outcome.next}
        if outcome.rule:
            got["rule"] = outcome.rule
        if "details" in expect:
            got["details"] = {name: outcome.details.get(name) for name in expect["details"]}
    else:
        got = {"accepted": True} if outcome is None else {"accepted": True, "answer": outcome}
    if _canonical(got) != _canonical(expect):
        raise AssertionError(f"expected {_canonical(expect)}, got {_canonical(got)}")


def compare_judgement(expect: Object, judgement: str, causes: set[str]) -> None:
    has_its_causes = judgement == "complete" or (expect.get("rule") in causes and expect.get("without") not in causes)
    if judgement != expect["judgement"] or not has_its_causes:
        raise AssertionError(f"expected {_canonical(expect)}, got {judgement} by {sorted(causes)}")


def _canonical(value: Object) -> str:
    """As text, in which 1 is not true. The only lists are of probes, whose order is free."""

    def ordered(each: object) -> object:
        if isinstance(each, dict):
            return {name: ordered(member) for name, member in each.items()}
        return sorted(each) if isinstance(each, list) else each

    return json.dumps(ordered(value), sort_keys=True)
