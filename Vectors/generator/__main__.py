"""Writes Vectors/cases. Every expected outcome is stated in suites/, from the specification."""

import argparse
import json
import sys
from pathlib import Path

import checking
from spec import RULES
from suite import Suite
from suites import (
    actions,
    calls,
    judgement,
    limits,
    pin,
    pin_proofs,
    possession,
    reenrolment,
    registration,
    reports,
    request_proofs,
    requirements,
    sessions,
    step_up,
)

VECTORS = Path(__file__).resolve().parents[1]
CASES = VECTORS / "cases"
SUITES = {
    "calls": calls.write,
    "registration": registration.write,
    "possession": possession.write,
    "sessions": sessions.write,
    "request-proofs": request_proofs.write,
    "step-up": step_up.write,
    "reenrolment": reenrolment.write,
    "reports": reports.write,
    "actions": actions.write,
    "pin": pin.write,
    "pin-proofs": pin_proofs.write,
    "requirements": requirements.write,
    "limits": limits.write,
    "judgement": judgement.write,
}


def make() -> dict[str, str]:
    files = {}
    for name, write in SUITES.items():
        suite = Suite(name)
        write(suite)
        files[f"{name}.json"] = suite.text()
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    only_checks = parser.parse_args().check

    made = make()
    if not only_checks:
        CASES.mkdir(exist_ok=True)
        for name, text in made.items():
            (CASES / name).write_bytes(text.encode())

    files = {name: json.loads(text) for name, text in made.items()}
    vectors = [vector for file in files.values() for vector in file["vectors"]]
    faults = [
        *checking.differences(made, CASES),
        *checking.misfits(files, VECTORS / "schema.json"),
        *checking.gaps(vectors),
    ]
    print(*faults, f"{len(vectors)} vectors for {len(RULES)} rules, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
