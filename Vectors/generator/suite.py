"""One file of vectors."""

import json
from collections.abc import Iterator, Sequence
from typing import TypeVar

from cast import ALICE, AccountSession, Phone
from scenario import Scenario
from wire import Json, Object

AnyScenario = TypeVar("AnyScenario", bound=Scenario)


def expected_rules(vector: Object) -> Iterator[str]:
    """The rules that a vector, or one of its steps, is expected to break."""
    if "rule" in vector.get("expect", {}):
        yield vector["expect"]["rule"]
    yield from vector.get("expect", {}).get("reasons", [])
    for step in vector.get("meanwhile", vector).get("steps", []):
        yield from expected_rules(step)


class Suite:
    def __init__(self, name: str) -> None:
        self.name = name
        self.kinds: dict[str, set[str]] = {}
        self._vectors: list[tuple[str, str | None, Scenario | Object]] = []

    def scenario(
        self, name: str, held: Sequence[Phone | AccountSession] = (ALICE,), near: str | None = None, **settings: Json
    ) -> Scenario:
        """A new sequence. One in which nothing is refused says which rule it comes `near` to breaking."""
        return self.sequence(name, Scenario(held, settings), near)

    def sequence(self, name: str, scenario: AnyScenario, near: str | None = None) -> AnyScenario:
        self._vectors.append((name, near, scenario))
        return scenario

    def add(self, name: str, members: Object, near: str | None = None) -> None:
        self._vectors.append((name, near, members))

    def declare(self, kind: str, rules: set[str]) -> None:
        """A kind of vector of an optional module. Each of `rules` must be broken by a vector with that `kind`."""
        self.kinds[kind] = rules

    def text(self) -> str:
        """One line for each member of a vector and for each step, so that a difference is easy to place."""
        vectors = []
        for name, near, content in self._vectors:
            members = content.json if isinstance(content, Scenario) else content
            rules = sorted({*expected_rules(members), *([near] if near else [])})
            vector = {"name": f"{self.name}: {name}", "rules": rules, **members}
            vectors.append("{" + ",\n ".join(f'"{name}":{_lines(name, value)}' for name, value in vector.items()) + "}")
        return '{"vectors":[\n' + ",\n\n".join(vectors) + "\n]}\n"


def _lines(name: str, value: Json) -> str:
    if name == "steps":
        return "[" + ",".join(f"\n  {_lines('', step)}" for step in value) + "]"
    return json.dumps(value, separators=(",", ":"))
