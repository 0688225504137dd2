"""Turns days of the Fraud Detection Handbook's simulated payments into a history for `necessary replay`.

The days are pickles of pandas tables, and a pickle can run any code. So this builds only inert stand-ins for what they
name, and reads the arrays' bytes itself.

    python3 Scripts/convert_handbook.py simulated-data-raw/data/2018-0[456]-*.pkl > history.jsonl
"""

import json
import pickle
import sys
from array import array
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

DISPUTE = timedelta(days=7)
ARRAY_TYPES = {"i8": "q", "M8": "q", "f8": "d"}


class Inert:
    """Stands for any class or function, and only keeps what it is given."""

    arguments: tuple[Any, ...]
    state: Any

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[Inert]:
        return Inert


def values(numpy_array: Inert) -> list[Any]:
    """Its rows, one after another."""
    _, shape, dtype, is_by_column, data = numpy_array.state
    flat = data if isinstance(data, list) else array(ARRAY_TYPES[dtype.arguments[0]], data).tolist()
    return [value for row in range(shape[0]) for value in flat[row :: shape[0]]] if is_by_column else flat


def columns(path: Path) -> dict[str, list[Any]]:
    with path.open("rb") as file:
        _, blocks, indexes, _ = InertUnpickler(file).load().state["_data"].state
    found: dict[str, list[Any]] = {}
    for block, index in zip(blocks, indexes, strict=True):
        names, cells = values(index.arguments[1]["data"]), values(block)
        length = len(cells) // len(names)
        found |= {name: cells[place * length : (place + 1) * length] for place, name in enumerate(names)}
    return found


def lines(path: Path) -> Iterator[dict[str, object]]:
    day = columns(path)
    names = "TX_DATETIME", "CUSTOMER_ID", "TERMINAL_ID", "TX_AMOUNT", "TX_FRAUD"
    for nanoseconds, customer, terminal, amount, is_fraud in zip(*(day[name] for name in names), strict=True):
        time = datetime.fromtimestamp(nanoseconds // 10**9, UTC)
        outcome = {"outcome": "fraud", "outcome_time": (time + DISPUTE).isoformat()} if is_fraud else {}
        payout = {"account": f"c{customer}", "amount": round(amount * 100), "counterparty": f"t{terminal}"}
        yield {"time": time.isoformat(), "kind": "payout"} | payout | outcome


if __name__ == "__main__":
    for argument in sorted(sys.argv[1:]):
        for line in lines(Path(argument)):
            print(json.dumps(line))
