#!/usr/bin/env python3
"""Shows that the library reads JSON as Python's `json` does, on generated documents of which half are then spoilt.

Usage: compare_with_python_json.py PATH_OF_FUZZER [DOCUMENTS]

Python is given strict UTF-8. The two may disagree only in the ways that `Difference` names, and each has to occur.
"""

import json
import math
import random
import re
import subprocess
import sys
from collections import Counter
from enum import Enum
from typing import Any

Json = Any

DEEPEST = 32
SURROGATE = re.compile("[\ud800-\udfff]")
SPACES = ["", "", "", " ", "\t", "\r\n"]
WORDS = ["true", "false", "null"]
NUMBERS = [
    *(str(sign * 2**63 + step) for sign in (1, -1) for step in (-1, 0, 1)),
    *["-0", "-0.0", "0e0", "1E+2", "5e-324", "2e-324", "1.7976931348623157e308", "1.7976931348623159e308", "9" * 310],
]
PIECES = [*"ab /\x7f\u00e9\u212a\u2028\ufeff\uffff\U0001f600", "e\u0301", *(f"\\{letter}" for letter in '"\\/bfnrt')]
CODE_UNITS = [0x0000, 0x001F, 0x0061, 0x00E9, 0xD7FF, 0xD800, 0xD83D, 0xDBFF, 0xDC00, 0xDE00, 0xDFFF, 0xE000]
STRAYS = [
    *(bytes([byte]) for byte in b'"\\{}[],:+-.0eEu \n\x00\x0b\x0c\x1f\x80\xff'),
    *[b"NaN", b"Infinity", b"-Infinity", b"//", b"\xef\xbb\xbf", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"],
]


class Difference(Enum):
    """Where the library departs from Python on purpose: whether it then refuses, and why."""

    NOT_FINITE = True, "NaN, Infinity, or a number too large for a 64-bit float"
    REPEATED_NAME = True, "a member is named twice"
    TOO_DEEP = True, f"nesting deeper than {DEEPEST}"
    HALF_A_PAIR = False, "half a surrogate pair reads as U+FFFD"
    LARGE_INTEGER = False, "an integer beyond 64 bits reads as a real"

    def __init__(self, refuses: bool, reason: str) -> None:
        self.refuses = refuses
        self.reason = reason


class Members(list[tuple[str, Json]]):
    """An object as it was written, with any repeated names."""


def number(dice: random.Random) -> str:
    if dice.random() < 0.2:
        return dice.choice(NUMBERS)
    fraction = dice.choice(["", f".{dice.randrange(10**20):020}"[: dice.randint(2, 21)]])
    exponent = dice.choice(["", "", f"{dice.choice('eE')}{dice.choice(['', '+', '-'])}{dice.randrange(330):02}"])
    return f"{dice.choice(['', '-'])}{dice.randrange(10 ** dice.randint(1, 20))}{fraction}{exponent}"


def string(dice: random.Random) -> str:
    def piece() -> str:
        return dice.choice(PIECES) if dice.random() < 0.7 else f"\\u{dice.choice(CODE_UNITS):04{dice.choice('xX')}}"

    return '"' + "".join(piece() for _ in range(dice.randrange(5))) + '"'


def value(dice: random.Random, levels: int) -> str:
    size = range(dice.randrange(5))
    match dice.randrange(6 if levels else 3):
        case 0:
            text = dice.choice(WORDS)
        case 1:
            text = number(dice)
        case 2:
            text = string(dice)
        case 3:
            text = "[" + ",".join(value(dice, levels - 1) for _ in size) + "]"
        case _:
            text = "{" + ",".join(f"{string(dice)}{dice.choice(SPACES)}:{value(dice, levels - 1)}" for _ in size) + "}"
    return dice.choice(SPACES) + text + dice.choice(SPACES)


def document(dice: random.Random) -> bytes:
    text = value(dice, levels=3)
    if dice.random() < 0.03:
        for _ in range(dice.randint(DEEPEST - 3, DEEPEST + 1)):
            text = dice.choice([f"[{text}]", f'{{"":{text}}}'])
    elif dice.random() < 0.01:
        # The reader looks for a repeated name in another way once an object is large.
        text = (
            "{" + "".join(f'"{name}":0,' for name in range(dice.randint(62, 66))) + f'"{dice.randrange(99)}":{text}}}'
        )
    data = text.encode()
    if dice.random() < 0.5:
        return data
    start = dice.randint(0, len(data))
    return data[:start] + dice.choice([b"", dice.choice(STRAYS)]) + data[start + dice.choice([0, 1, 1, 4]) :]


def expected(python: Json, differences: set[Difference], depth: int = 1) -> Json:
    """What the library should make of Python's reading. It adds the differences that it meets."""
    if isinstance(python, list) and depth > DEEPEST:
        differences.add(Difference.TOO_DEEP)
    if isinstance(python, Members):
        members = {expected(name, differences): expected(inner, differences, depth + 1) for name, inner in python}
        if len(members) < len(python):
            differences.add(Difference.REPEATED_NAME)
        return members
    if isinstance(python, list):
        return [expected(inner, differences, depth + 1) for inner in python]
    if isinstance(python, str) and SURROGATE.search(python):
        differences.add(Difference.HALF_A_PAIR)
        return SURROGATE.sub("\ufffd", python)
    if isinstance(python, int) and not -(2**63) <= python < 2**63:
        differences.add(Difference.LARGE_INTEGER)
        python = float(str(python))
    if isinstance(python, float) and not math.isfinite(python):
        differences.add(Difference.NOT_FINITE)
    return python


def main() -> int:
    dice = random.Random(0)
    documents = [document(dice) for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 20_000)]
    lines = "".join(f"{data.hex()}\n" for data in documents).encode()
    answers = subprocess.run([sys.argv[1], "read-json"], input=lines, stdout=subprocess.PIPE, check=True).stdout

    tally: Counter[str] = Counter()
    for data, answer in zip(documents, answers.splitlines(), strict=True):
        differences: set[Difference] = set()
        try:
            # As text, since == takes 1, 1.0 and True for the same.
            wanted = json.dumps(expected(json.loads(data.decode(), object_pairs_hook=Members), differences))
        except ValueError:
            wanted = None
        if refusals := {difference for difference in differences if difference.refuses}:
            wanted, differences = None, refusals
        read = json.dumps(json.loads(answer)) if answer else None
        if read != wanted:
            print(f"{data!r} is read as {read}, and should be {wanted}", file=sys.stderr)
            return 1
        tally.update([difference.reason for difference in differences] or ["both read" if read else "both refuse"])

    outcomes = ["both read", "both refuse", *(difference.reason for difference in Difference)]
    for outcome in outcomes:
        print(f"{tally[outcome]:8} {outcome}")
    return 0 if all(tally[outcome] for outcome in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
