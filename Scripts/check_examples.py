"""Compiles the Swift examples of the manual and the reference against the built modules.

Usage: check_examples.py FLAGS THAT FIND THEM
Each example becomes the body of two functions, one of them on the main actor. One that imports nothing has the
imports of the one above it, or in the reference its own module. ExampleContext.swift declares what they leave to
the reader.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from manual_pages import ROOT, Example, pages, reference_pages, swift_examples

IMPORT = re.compile(r"^import (\w+)$", re.MULTILINE)
# An example that imports one of these is left out.
FRAMEWORKS = {"Hummingbird", "PostgresNIO", "Security", "Vapor"}


def source(example: Example, imports: list[str]) -> str:
    lines = [f"import {module}" for module in imports]
    for function in ["private func offAnyActor", "@MainActor private func onTheMainActor"]:
        lines += [
            f"{function}() async throws -> Answer? {{",
            f'#sourceLocation(file: "{example.page}", line: {example.line})',
            IMPORT.sub("", example.code),
            "#sourceLocation()",
            "return nil",
            "}",
        ]
    return "\n".join(lines)


def sources(page: Path) -> list[str]:
    found: list[str] = []
    folders = page.relative_to(ROOT).parts
    imports = [folders[1]] if folders[0] == "Sources" else []
    for example in swift_examples(page):
        imports = IMPORT.findall(example.code) or imports
        if example.file_name is None and FRAMEWORKS.isdisjoint(imports):
            found.append(source(example, imports))
    return found


def main() -> None:
    texts = [text for page in pages() + reference_pages() for text in sources(page)]
    if not texts:
        sys.exit("No example was found.")
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"Example{index}.swift") for index in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        # As far as SIL, where data races are found. Warnings are off, since examples leave their results unused.
        flags = ["-emit-sil", "-wmo", "-o", f"{scratch}/out", "-swift-version", "6", "-suppress-warnings"]
        context = ROOT / "Scripts/ExampleContext.swift"
        if subprocess.run(["swiftc", *flags, "-module-name", "Manual", *sys.argv[1:], context, *files]).returncode:
            sys.exit("An example does not compile.")
    print(f"{len(texts)} examples compile.")


if __name__ == "__main__":
    main()
