"""Builds and runs the README's package as a host would, from the manual's own text.

Usage: check_consumer.py [FLAGS FOR swift build]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from manual_pages import ROOT, pages, swift_examples

EXPECTED = r"200\n401 proof_reused: REQUEST-14 .*\n401\n"
# All that a Swift program links without this package.
RUNTIME = r"ld-linux|libswift|lib(BlocksRuntime|FoundationEssentials|c|dispatch|gcc_s|m|stdc\+\+)\.so"


def write_package(folder: Path) -> None:
    for example in (example for page in pages() for example in swift_examples(page)):
        if example.file_name is not None and re.match("Package.swift|Sources/Bank/", example.file_name):
            file = folder / example.file_name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(example.code)


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check(program: Path) -> None:
    printed = output(program)
    if not re.fullmatch(EXPECTED, printed):
        sys.exit(f"The README's package printed:\n{printed}")
    linked = re.findall(r"\(NEEDED\).*\[(.*)\]", output("readelf", "--dynamic", program))
    libraries = [library for library in linked if not re.match(RUNTIME, library)]
    if libraries != ["libcrypto.so.3"]:
        sys.exit(f"The README's package should link OpenSSL alone, and links {libraries}.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "necessary-server").symlink_to(ROOT)
        package = Path(scratch, "bank")
        write_package(package)
        build = ["swift", "build", "--disable-index-store", "-debug-info-format", "none", *sys.argv[1:]]
        if subprocess.run(build, cwd=package).returncode:
            sys.exit("The README's package does not build.")
        check(package / ".build/debug/Bank")
    print("The README's package makes a payout, and links only OpenSSL.")


if __name__ == "__main__":
    main()
