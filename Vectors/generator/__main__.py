"""Writes Vectors/cases. Every expected outcome is stated in suites/, from the specification."""

import argparse
import importlib
import json
import pkgutil
import sys
from pathlib import Path

import checking
import suites
from spec import RULES
from suite import Suite

VECTORS = Path(__file__).resolve().parents[1]
CASES = VECTORS / "cases"


def make() -> list[Suite]:
    """Each module of suites/ writes the file of its name."""
    made = []
    for module in pkgutil.iter_modules(suites.__path__):
        suite = Suite(module.name.replace("_", "-"))
        importlib.import_module(f"suites.{module.name}").write(suite)
        made.append(suite)
    return made


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    only_checks = parser.parse_args().check

    written = make()
    made = {f"{suite.name}.json": suite.text() for suite in written}
    rules: dict[str | None, set[str]] = {None: RULES}
    rules.update(kind for suite in written for kind in suite.kinds.items())
    if not only_checks:
        CASES.mkdir(exist_ok=True)
        for name, text in made.items():
            (CASES / name).write_bytes(text.encode())

    files = {name: json.loads(text) for name, text in made.items()}
    vectors = [vector for file in files.values() for vector in file["vectors"]]
    faults = [
        *checking.differences(made, CASES),
        *checking.misfits(files, VECTORS / "schema.json"),
        *checking.gaps(vectors, rules),
    ]
    print(
        *faults, f"{len(vectors)} vectors for {len(set().union(*rules.values()))} rules, {len(faults)} faults", sep="\n"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
