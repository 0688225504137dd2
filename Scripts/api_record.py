"""A module's public API as text: each type on a line, and below it, indented, all that it offers."""

import json
import re
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# The lines under each type's full name.
Record = dict[str, set[str]]

TYPES = {"swift.class", "swift.enum", "swift.protocol", "swift.struct", "swift.extension"}
# The compiler adds these by itself.
MARKERS = {"BitwiseCopyable", "Copyable", "Escapable", "SendableMetatype"}
TOP_LEVEL = "(top level)"
REQUIRED = "a conforming type needs "


def declaration(symbol: Json) -> str:
    """As a caller sees it: without the names that parameters have inside, and with what can be done to a property."""
    parts = [part["spelling"] for part in symbol["declarationFragments"] if part["kind"] != "internalParam"]
    text = re.sub(r" (?=: )", "", " ".join("".join(parts).split()))
    if re.search(r"\b(let|var) ", text.partition(":")[0]) and "{" not in text:
        text += " { get }" if "let " in text.partition(":")[0] else " { get set }"
    constraints = symbol.get("swiftExtension", {}).get("constraints", [])
    return re.sub(r"\blet ", "var ", text, count=1) + conditions(constraints, beyond=text)


def conditions(constraints: list[Json], beyond: str = "") -> str:
    written = [f"{c['lhs']}{' ==' if c['kind'] == 'sameType' else ':'} {c['rhs']}" for c in constraints]
    further = [condition for condition in written if condition not in beyond]
    return f" (where {', '.join(further)})" if further else ""


def owner(symbol: Json) -> str:
    path = symbol["pathComponents"]
    return ".".join(path if symbol["kind"]["identifier"] in TYPES else path[:-1]) or TOP_LEVEL


def from_symbol_graphs(folder: Path) -> Record:
    graphs = [json.loads(file.read_text()) for file in folder.glob("*.symbols.json")]
    symbols = {symbol["identifier"]["precise"]: symbol for graph in graphs for symbol in graph["symbols"]}
    links = [link for graph in graphs for link in graph["relationships"]]
    required = {link["source"] for link in links if link["kind"] == "requirementOf"}
    required -= {link["target"] for link in links if link["kind"] == "defaultImplementationOf"}

    record: Record = {}
    for name, symbol in symbols.items():
        if symbol["kind"]["identifier"] != "swift.extension":
            lines = record.setdefault(owner(symbol), set())
            lines.add((REQUIRED if name in required else "") + declaration(symbol))
    for link in links:
        if link["kind"] == "conformsTo" and link["source"] in symbols:
            target = symbols.get(link["target"])
            protocol = owner(target) if target else link["targetFallback"].partition(".")[2]
            if protocol not in MARKERS:
                line = f"conforms to {protocol}{conditions(link.get('swiftConstraints', []))}"
                record.setdefault(owner(symbols[link["source"]]), set()).add(line)
    return record


def is_type_declaration(line: str) -> bool:
    return re.match(r"(@\w+ |final |indirect )*(class|enum|protocol|struct) \w+(?![\w(]| var)", line) is not None


def to_text(record: Record) -> str:
    def order(line: str) -> tuple[bool, bool, str]:
        return not is_type_declaration(line), not line.startswith("conforms to"), line

    blocks = ["\n    ".join([name, *sorted(lines, key=order)]) for name, lines in sorted(record.items())]
    return "\n\n".join(blocks) + "\n"


def from_text(text: str) -> Record:
    blocks = [block.splitlines() for block in text.split("\n\n") if block.strip()]
    return {name: {line.strip() for line in lines} for name, *lines in blocks}
