"""Fails if the built modules break the API in API/released, or differ from today's record in API.

Usage: check_api.py [--record] FOLDER OF SYMBOL GRAPHS
With --record, today's record is written anew, unless that would hide a break.
"""

import re
import sys
from pathlib import Path

from api_record import REQUIRED, Record, from_symbol_graphs, from_text, is_type_declaration, to_text

RECORDS = Path(__file__).parent.parent / "API"


def without_defaults(line: str) -> tuple[str, set[int]]:
    """The declaration without its parameters' default values, and the places in that text where one stood."""
    text = ""
    places: set[int] = set()
    depth = 0
    in_default = False
    for token in re.findall(r'"[^"]*"| = |.', line):
        if depth == 1 and token in ",)":
            in_default = False
        elif depth == 1 and token == " = ":
            in_default = True
            places.add(len(text))
        depth += (token in "([{") - (token in ")]}")
        if not in_default:
            text += token
    return text, places


def promises(line: str) -> set[str]:
    """What a caller can rely on. A declaration may gain a default value, a setter or an attribute, and lose none."""
    attributes = re.findall(r"@(?:discardableResult|nonexhaustive)\b", line)
    bare = re.sub(
        r"@(?:discardableResult|nonexhaustive|inlinable) |^indirect |^convenience ", "", line.removeprefix(REQUIRED)
    )
    text, defaults = without_defaults(bare)
    read_only = text.replace("{ get set }", "{ get }")
    return {read_only, text, *(f"{name} {text}" for name in attributes), *(f"{at} {text}" for at in defaults)}


def is_breaking_addition(line: str, released: set[str]) -> bool:
    """Whether a line that a released type has gained breaks a switch over it, or a type that conforms to it."""
    kind = next(filter(is_type_declaration, released), "")
    if re.match(r"(indirect )?case ", line):
        return "@nonexhaustive" not in kind
    return "protocol " in kind and (line.startswith((REQUIRED, "conforms to")))


def breaks(released: Record, built: Record) -> list[str]:
    found = []
    for name, lines in sorted(released.items()):
        today = built.get(name, set())
        kept = {promise for line in today for promise in promises(line)}
        found += [f"{name} has lost: {line}" for line in sorted(lines) if not promises(line) <= kept]

        # A requirement that has lost its default is as new to a conforming type as any other.
        known = {re.sub(r"^indirect ", "", line) for line in lines}
        gained = sorted(line for line in today if re.sub(r"^indirect ", "", line) not in known)
        found += [f"{name} has gained: {line}" for line in gained if is_breaking_addition(line, lines)]
    return found


def main(arguments: list[str]) -> None:
    built = {folder.name: from_symbol_graphs(folder) for folder in sorted(Path(arguments[-1]).iterdir())}
    released = {file.stem: from_text(file.read_text()) for file in sorted(RECORDS.glob("released/*.txt"))}
    if not released:
        sys.exit("API/released holds no record.")
    faults = [f"{module}: {fault}" for module, api in released.items() for fault in breaks(api, built.get(module, {}))]
    if faults:
        sys.exit("\n".join(faults))

    for module, api in built.items():
        record = RECORDS / f"{module}.txt"
        if "--record" in arguments:
            record.write_text(to_text(api))
        elif not record.exists() or record.read_text() != to_text(api):
            faults.append(f"API/{record.name} is out of date: run make api ARGS=--record")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(built)} modules match their records, and keep all that was released.")


if __name__ == "__main__":
    main(sys.argv[1:])
