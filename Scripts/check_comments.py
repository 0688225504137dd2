"""Fails if a public declaration has no doc comment.

Usage: check_comments.py FOLDER OF SYMBOL GRAPHS
One that only meets a protocol's requirement needs none, since the protocol says what it is.
"""

import json
import sys
from pathlib import Path
from typing import Any

Graph = dict[str, Any]


def written_symbols(graph: Graph) -> list[Graph]:
    """Those that stand in the source for their own sake."""
    witnesses = {link["source"] for link in graph["relationships"] if "sourceOrigin" in link}
    return [
        symbol
        for symbol in graph["symbols"]
        if "location" in symbol
        and symbol["kind"]["identifier"] != "swift.extension"
        and symbol["identifier"]["precise"] not in witnesses
    ]


def place(symbol: Graph) -> str:
    location = symbol["location"]
    file = location["uri"].rpartition("Sources/")[2]
    return f"Sources/{file}:{location['position']['line'] + 1}: {'.'.join(symbol['pathComponents'])}"


def main(folder: Path) -> None:
    symbols = [
        symbol for file in folder.rglob("*.symbols.json") for symbol in written_symbols(json.loads(file.read_text()))
    ]
    if not symbols:
        sys.exit(f"{folder} holds no declaration with a place in the source.")
    bare = sorted(place(symbol) for symbol in symbols if "docComment" not in symbol)
    if bare:
        sys.exit("\n".join(f"{line} has no doc comment" for line in bare))
    print(f"{len(symbols)} public declarations have a comment.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
