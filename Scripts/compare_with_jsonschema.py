#!/usr/bin/env python3
"""Shows that `necessary judge` refuses what the `jsonschema` package refuses under the SDK vendor's schema.

Usage: NECESSARY_OUTSIDE_DATA=FOLDER compare_with_jsonschema.py PATH_OF_NECESSARY

The vendor's samples are changed one place at a time. Places and bounds are read from the schema, so the comparison
shares nothing with the library's own table. The two may disagree only in the ways that `Difference` names, and each of
those has to occur.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

Json = Any
Schema = dict[str, Any]
Place = tuple[str | int, ...]

REMOVED = object()
FILES_PER_RUN = 500
ONE_OF_EACH_TYPE: list[Json] = [None, True, 7, 1.5, "text", [], {}]
STRAY_CHARACTERS = "A0g_-.+=/ \n\u00e9\u0663\u212a"


class Difference(Enum):
    """Where the library departs from the schema on purpose: whether it then refuses, and why."""

    REQUIRED_PROBE_MISSING = True, "a required probe is missing"
    INTEGER_AS_REAL = True, "an integer is written with a fraction"
    SPLITS_OUT_OF_ORDER = True, "split_apks is not strictly ascending by name"
    TIME_BEYOND_64_BITS = True, "collected_at is too large to be near any clock"
    FINAL_NEWLINE = True, "a patterned text ends in a newline, which only Python's $ lets through"
    UNKNOWN_MEASUREMENT = False, "enabled_measurements has an unknown name"
    UNREQUESTED_PERSONAL = False, "a malformed personal probe was not asked for, and is dropped"
    UPPER_CASE_ID = False, "an ID is in upper case"

    def __init__(self, refuses: bool, reason: str) -> None:
        self.refuses = refuses
        self.reason = reason


@dataclass(frozen=True)
class Change:
    """A new value for one place. With a `difference`, the two judges must disagree in just that way."""

    place: Place
    value: Json
    difference: Difference | None = None


@dataclass(frozen=True)
class Case:
    sample: str
    change: Change
    plan: Json
    report: Json

    def __str__(self) -> str:
        value = "removed" if self.change.value is REMOVED else json.dumps(self.change.value)[:70]
        return f"{self.sample}: {'.'.join(map(str, self.change.place))}: {value}"


def changed(document: Json, place: Place, value: Json) -> Json:
    """A copy of `document` with `value` at `place`."""
    if not place:
        return value
    copy = document.copy()
    if len(place) > 1:
        copy[place[0]] = changed(document[place[0]], place[1:], value)
    elif value is REMOVED:
        del copy[place[0]]
    else:
        copy[place[0]] = value
    return copy


def inlined(node: Json, definitions: Schema) -> Json:
    """`node` with each `$ref` replaced by what it names."""
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return inlined(definitions[node["$ref"].rsplit("/", 1)[1]], definitions)
    return {key: inlined(value, definitions) for key, value in node.items()}


def example(schema: Schema, index: int = 0) -> Json:
    """A value that `schema` accepts. Texts rise with `index`, so that lists of them are distinct and in order."""
    if "enum" in schema:
        return schema["enum"][0]
    match schema.get("type"):
        case "object":
            return {name: example(member, index) for name, member in schema.get("properties", {}).items()}
        case "array":
            return [example(schema.get("items", {}))]
        case "string":
            return f"{index:064x}" if "{64}" in schema.get("pattern", "") else f"a{index:03}"
        case "boolean":
            return False
        case _:
            return 1


def edges(schema: Schema, *keywords: str) -> list[Json]:
    """Each bound that `schema` has, and its two neighbours."""
    return [schema[keyword] + step for keyword in keywords if keyword in schema for step in (-1, 0, 1)]


def number_changes(schema: Schema, value: Json, place: Place) -> Iterator[Change]:
    for bound in edges(schema, "minimum", "maximum", "const"):
        yield Change(place, bound)
    if schema.get("type") == "number":
        for bound in (schema["minimum"] - 1e-6, schema["maximum"] + 1e-6, int(schema["maximum"])):
            yield Change(place, bound)
        return
    yield Change(place, float(value), Difference.INTEGER_AS_REAL)
    yield Change(place, 2**63 - 1)
    yield Change(place, 2**63, Difference.TIME_BEYOND_64_BITS if place == ("collected_at",) else None)


def text_changes(schema: Schema, value: str, place: Place) -> Iterator[Change]:
    for length in {0, 1000, *edges(schema, "minLength", "maxLength")} - {-1}:
        yield Change(place, "a" * length)
    for length in edges(schema, "maxLength"):
        yield Change(place, "\U0001f600" * length)
        yield Change(place, ("e\u0301" * length)[:length])
    if "pattern" not in schema:
        return
    is_id = place in {("installation_id",), ("challenge_id",)}
    yield Change(place, value + "\n", Difference.FINAL_NEWLINE)
    for text in (value[:-1], value + "0", value + ".b", value + "..b"):
        yield Change(place, text)
    for character in STRAY_CHARACTERS:
        difference = Difference.UPPER_CASE_ID if is_id and character == "A" else None
        yield Change(place, character + value[1:], difference)
        yield Change(place, value[:1] + character + value[2:], difference)
        if character != "\n":
            yield Change(place, value[:-1] + character, difference)


def list_changes(schema: Schema, place: Place) -> Iterator[Change]:
    items = schema.get("items", {})
    first, second = example(items, 0), example(items, 1)
    for count in {100, *edges(schema, "maxItems")}:
        yield Change(place, [example(items, index) for index in range(count)])
    yield Change(place, [first, first])
    if place[-1] == "split_apks":
        yield Change(place, [second, first], Difference.SPLITS_OUT_OF_ORDER)
        yield Change(place, [first, {**second, "name": first["name"]}], Difference.SPLITS_OUT_OF_ORDER)
    else:
        yield Change(place, [second, first])
    if schema.get("uniqueItems"):
        yield Change(place, ["\u00e9", "e\u0301"])
    for change in changes(items, first, (*place, 0)):
        value = changed([first], change.place[len(place) :], change.value)
        is_new_name = place == ("enabled_measurements",) and isinstance(change.value, str)
        is_new_name = is_new_name and change.value not in items["enum"]
        yield Change(place, value, Difference.UNKNOWN_MEASUREMENT if is_new_name else change.difference)


def object_changes(schema: Schema, value: Json, place: Place) -> Iterator[Change]:
    yield Change(place, {**value, "novelty": [1]})
    if "propertyNames" in schema:
        for count in edges(schema, "maxProperties"):
            yield Change(place, {f"part{index}": "why" for index in range(count)})
        for change in text_changes(schema["propertyNames"], "part", place):
            yield Change(place, {change.value: "why"})
        for change in changes(schema["additionalProperties"], "why", place):
            yield Change(place, {"part": change.value})
    for name, member in schema.get("properties", {}).items():
        if name in value:
            yield Change(place, changed(value, (name,), REMOVED))
        # What the sample lacks is added, so that every field of the schema is reached.
        whole = value if name in value else {**value, name: example(member)}
        for change in changes(member, whole[name], (*place, name)):
            yield replace(change, place=place, value=changed(whole, change.place[len(place) :], change.value))


def changes(schema: Schema, value: Json, place: Place) -> Iterator[Change]:
    """Every change to `value`, a valid value at `place`, and to what it holds."""
    for other in [value, *ONE_OF_EACH_TYPE]:
        yield Change(place, other)
    for choice in schema.get("enum", []):
        yield Change(place, choice)
        yield Change(place, choice.upper())
    kind = schema.get("type")
    if kind in {"integer", "number"} or "const" in schema:
        yield from number_changes(schema, value, place)
    elif kind == "string":
        yield from text_changes(schema, value, place)
    elif kind == "array":
        yield from list_changes(schema, place)
    elif kind == "object":
        yield from object_changes(schema, value, place)


def cases_of_every_sample(name: str, sample: Json) -> Iterator[Case]:
    """The sample as it is, and with each probe or field taken out."""
    report, plan = sample["report"], sample["plan"]
    yield Case(name, Change((), "unchanged"), plan, report)
    if sample["expect"] == "refused":
        return
    for probe, fields in report["probe_results"].items():
        difference = Difference.REQUIRED_PROBE_MISSING if probe in plan["required_probes"] else None
        removals = [Change(("probe_results", probe, field), REMOVED) for field in fields]
        for change in [Change(("probe_results", probe), REMOVED, difference), *removals]:
            yield Case(name, change, plan, changed(report, change.place, REMOVED))


def cases_from_schema(name: str, report: Json, schema: Schema) -> Iterator[Case]:
    """Every change that the schema suggests. Each report keeps only the probe that is changed, which is quicker."""
    envelope = {**report, "probe_results": {}}
    no_probes: Json = {"required_probes": [], "optional_probes": []}
    lowest = schema["x-contract"][report["platform"]]
    collectors = [Change(("collector_version",), version) for version in (lowest - 1, lowest)]
    for change in [*collectors, *object_changes(schema, envelope, ())]:
        yield Case(name, change, no_probes, changed(envelope, change.place, change.value))

    probes = inlined(schema["$defs"][f"{report['platform']}.probe_results"], schema["$defs"])["properties"]
    for probe, definition in probes.items():
        place = ("probe_results", probe)
        plan = {**no_probes, "required_probes": [probe]}
        for change in changes(definition, report["probe_results"].get(probe, {"status": "ok"}), place):
            yield Case(name, change, plan, changed(envelope, place, change.value))
        is_personal = definition["x-answered"].startswith("personal")
        unasked = Change(place, {"status": 7}, Difference.UNREQUESTED_PERSONAL if is_personal else None)
        yield Case(name, unasked, no_probes, changed(envelope, place, unasked.value))


def refusals(necessary: str, cases: list[Case]) -> list[bool]:
    """Whether the command refuses each case."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{index}.json")) for index in range(len(cases))]
        for path, case in zip(paths, cases, strict=True):
            Path(path).write_text(json.dumps({"plan": case.plan, "report": case.report}))
        output = subprocess.run([necessary, "judge", "--json", *paths], stdout=subprocess.PIPE, check=True).stdout
    judgements = {record["file"]: record["judgement"] for record in map(json.loads, output.splitlines())}
    return [judgements[path] == "refused" for path in paths]


def compare(necessary: str, schema: Schema, cases: list[Case]) -> int:
    """Prints the outcome, and returns the number of failures."""
    validator = Draft202012Validator(schema)
    batches = [cases[start : start + FILES_PER_RUN] for start in range(0, len(cases), FILES_PER_RUN)]
    ours = [refused for batch in batches for refused in refusals(necessary, batch)]
    passes: Counter[Difference | bool] = Counter()
    failures: list[str] = []
    for case, we_refuse in zip(cases, ours, strict=True):
        they_refuse = not validator.is_valid(case.report)
        difference = case.change.difference
        expected = (they_refuse, they_refuse) if difference is None else (difference.refuses, not difference.refuses)
        if (we_refuse, they_refuse) == expected:
            passes[difference or we_refuse] += 1
        else:
            failures.append(f"{case}: necessary refuses: {we_refuse}; jsonschema refuses: {they_refuse}")
    failures += [f"never seen: {difference.reason}" for difference in Difference if not passes[difference]]

    print(f"{passes[True]:6} refused by both\n{passes[False]:6} accepted by both")
    for difference in Difference:
        print(
            f"{passes[difference]:6} {'refused' if difference.refuses else 'accepted'} here only: {difference.reason}"
        )
    for failure in failures[:50]:
        print(f"FAILED {failure}")
    print(f"{passes.total()} passed, {len(failures)} failed")
    return len(failures)


def main() -> int:
    folder = Path(os.environ.get("NECESSARY_OUTSIDE_DATA", ""), "necessary")
    if len(sys.argv) != 2 or not (folder / "report.schema.json").is_file():
        print(__doc__, "FOLDER holds necessary/report.schema.json and necessary/samples.", sep="\n", file=sys.stderr)
        return 2
    schema = json.loads((folder / "report.schema.json").read_bytes())
    samples = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("samples/*.json"))}
    cases = [case for name, sample in samples.items() for case in cases_of_every_sample(name, sample)]
    for name in ("android-8-complete", "ios-5-complete"):
        cases += cases_from_schema(name, samples[name]["report"], schema)
    try:
        return 1 if compare(sys.argv[1], schema, cases) else 0
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"FAILED to run {sys.argv[1]}: {getattr(error, 'returncode', error)}\n0 passed, {len(cases)} failed")
        return 1


if __name__ == "__main__":
    sys.exit(main())
