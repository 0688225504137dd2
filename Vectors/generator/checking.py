"""What `--check` asks of the files."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from suite import expected_rules
from wire import Object


def differences(made: dict[str, str], folder: Path) -> Iterator[str]:
    held = {path.name: path.read_bytes() for path in folder.glob("*.json")}
    for name in sorted(made.keys() | held.keys()):
        if name not in made:
            yield f"{name} is not made by the generator"
        elif held.get(name) != made[name].encode():
            yield f"{name} is not what the generator makes"


def misfits(files: dict[str, Object], schema: Path) -> Iterator[str]:
    validator = Draft202012Validator(json.loads(schema.read_bytes()))
    for name, file in files.items():
        if error := best_match(validator.iter_errors(file)):
            yield f"{name} does not fit the schema at {error.json_path}: {error.message[:200]}"


def gaps(vectors: list[Object], rules: dict[str | None, set[str]]) -> Iterator[str]:
    """`rules` has those of each kind of vector, and under `None` those of the protocol itself."""
    for name, count in Counter(vector["name"] for vector in vectors).items():
        if count > 1:
            yield f'{count} vectors are called "{name}"'
    for vector in vectors:
        if not vector["rules"]:
            yield f'"{vector["name"]}" names no rule'
        for rule in sorted(set(vector["rules"]) - rules.get(vector.get("kind"), set())):
            yield f'"{vector["name"]}" names {rule}, which the specification does not give its kind'
    for kind, wanted in rules.items():
        broken = (expected_rules(vector) for vector in vectors if vector.get("kind") == kind)
        for rule in sorted(wanted.difference(*broken)):
            yield f"no {kind or 'protocol'} vector breaks {rule}"
