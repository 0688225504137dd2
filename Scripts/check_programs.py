"""Builds the manual's whole programs from its own text, and runs each under its driver in Tests/Manual.

Usage: check_programs.py FOLDER OF THE BUILT MODULES, FLAGS THAT FIND THEM
NECESSARY_TEST_POSTGRES names a database for them.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from manual_pages import ROOT, Example, pages, swift_examples

DRIVERS = ROOT / "Tests/Manual"
# Each program, and the most lines that the manual says it has.
PROGRAMS = {"WholeBank": 60, "PureHost": None}


def example_of(program: str) -> Example:
    examples = [example for page in pages() for example in swift_examples(page)]
    (found,) = [example for example in examples if (example.file_name or "").startswith(f"Sources/{program}/")]
    return found


def objects(built: Path) -> list[str]:
    """Those of today's sources, since a build leaves the objects of removed files behind."""
    modules = [module for module in (ROOT / "Sources").iterdir() if module.name not in ("necessary", "NecessaryCLI")]
    sources = [(module, file) for module in modules for file in module.rglob("*") if file.suffix in (".swift", ".c")]
    return [str(built / f"{module.name}.build" / f"{file.name}.o") for module, file in sources]


def run(program: str, most_lines: int | None, built: Path, flags: list[str]) -> None:
    example = example_of(program)
    lines = len(example.code.splitlines()) - 1
    if most_lines is not None and lines > most_lines:
        sys.exit(f"{example.page} has {lines} lines of code, and says that it has at most {most_lines}.")
    with tempfile.TemporaryDirectory() as scratch:
        source, binary = Path(scratch, "Page.swift"), Path(scratch, program)
        source.write_text(f'#sourceLocation(file: "{example.page}", line: {example.line})\n{example.code}')
        files = [str(source), str(DRIVERS / f"{program}.swift"), str(DRIVERS / "Expectations.swift"), *objects(built)]
        strict = ["-swift-version", "6", "-warnings-as-errors", "-parse-as-library"]
        libraries = ["-lcrypto", "-lpq", "-lsqlite3"]
        if subprocess.run(["swiftc", *strict, *flags, *files, *libraries, "-o", binary]).returncode:
            sys.exit(f"{example.page} does not build.")
        if subprocess.run([binary], stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"{example.page} does not do what it says.")
    print(f"{example.page.name} runs, in {lines} lines.")


if __name__ == "__main__":
    for name, limit in PROGRAMS.items():
        run(name, limit, Path(sys.argv[1]), sys.argv[2:])
