"""The shapes of contract.json: judgement.md."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from encoding import ID, Object
from refusals import SPEC

CONTRACT: Object = json.loads((SPEC / "contract.json").read_bytes())

TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "text": (str,),
    "list": (list,),
    "object": (dict,),
    "map": (dict,),
    "record": (dict,),
}
FORMATS = {
    "hex": "[0-9a-f]*",
    "base64url": "[A-Za-z0-9_-]*",
    "id": ID,
    "package": r"[A-Za-z][A-Za-z0-9_]*(\.[A-Za-z0-9_]+)*",
}


def member_faults(value: Object, required: Object, optional: Object) -> Iterator[str]:
    if any(name not in value for name in required):
        yield "member_missing"
    for name, shape in (required | optional).items():
        if name in value:
            yield from faults(value[name], shape)


def faults(value: Any, shape: Object) -> Iterator[str]:
    if shape["type"] != "any" and type(value) not in TYPES[shape["type"]]:
        yield "wrong_type"
        return
    match shape["type"]:
        case "integer" | "number":
            if not _in_bounds(value, shape):
                yield "out_of_range"
        case "text":
            if not _in_bounds(len(value), shape):
                yield "wrong_length"
            elif "format" in shape and not re.fullmatch(FORMATS[shape["format"]], value):
                yield "wrong_format"
            elif "choices" in shape and value not in shape["choices"]:
                yield "unknown_value"
        case "list":
            if not _in_bounds(len(value), shape):
                yield "too_many_items"
            elif found := [fault for entry in value for fault in faults(entry, shape["of"])]:
                yield from found
            elif shape.get("distinct") and len(set(value)) < len(value):
                yield "repeated_item"
            elif (by := shape.get("ascending_by")) and any(a[by] >= b[by] for a, b in pairwise(value)):
                yield "out_of_order"  # Python orders text by code point, which is the order of its UTF-8
        case "map":
            if not _in_bounds(len(value), shape):
                yield "too_many_items"
            for name, member in value.items():
                yield from faults(name, shape["names"])
                yield from faults(member, shape["values"])
        case "record":
            if found := list(member_faults(value, shape["required"], shape["optional"])):
                yield from found
            elif value.keys() - shape["required"].keys() - shape["optional"].keys():
                yield "unexpected_member"


def _in_bounds(size: float, shape: Object) -> bool:
    return bool(shape.get("least", size) <= size <= shape.get("most", size))
