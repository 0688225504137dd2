"""Fails if the built modules break the API that is recorded in API/.

Usage: check_api.py [--record] MODULE... -- FLAGS THAT FIND THEM
With --record, today's API is recorded once it has passed.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Node = dict[str, Any]

RECORDS = Path(__file__).parent.parent / "API"


def public_part(node: Node) -> Node:
    """The digester takes `package` for `public`, and so would miss a change from one to the other."""
    for key in ("children", "accessors"):
        if key in node:
            node[key] = [public_part(child) for child in node[key] if not child.get("isInternal")]
    return node


def growing_enums(node: Node) -> set[str]:
    own = {node["name"]} if "Nonexhaustive" in node.get("declAttributes", []) else set()
    prefix = "" if node["kind"] == "Root" else node["name"] + "."
    return own | {prefix + name for child in node.get("children", []) for name in growing_enums(child)}


def digest(*arguments: str) -> str:
    with tempfile.NamedTemporaryFile("r") as output:
        subprocess.run(["swift-api-digester", *arguments, "-o", output.name], check=True)
        return Path(output.name).read_text()


def built_api(module: str, flags: list[str]) -> Node:
    options = ["-avoid-location", "-avoid-tool-args", "-abort-on-module-fail"]
    return {"ABIRoot": public_part(json.loads(digest("-dump-sdk", "-module", module, *flags, *options))["ABIRoot"])}


def breaks(recorded: Node, built: Node) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.json"), Path(folder, "after.json")
        before.write_text(json.dumps(recorded))
        after.write_text(json.dumps(built))
        report = digest("-diagnose-sdk", "-input-paths", str(before), "-input-paths", str(after))
    growing = growing_enums(recorded["ABIRoot"])

    def is_allowed(line: str) -> bool:
        case = re.fullmatch(r"EnumElement (.+)\.\w+ has been added as a new enum case", line)
        return case is not None and case[1] in growing

    changes = [line for line in report.splitlines() if line and not line.startswith("/*") and not is_allowed(line)]
    return changes + [f"Enum {name} has lost @nonexhaustive" for name in growing - growing_enums(built["ABIRoot"])]


def main(arguments: list[str]) -> int:
    split = arguments.index("--")
    words, flags = arguments[:split], arguments[split + 1 :]
    built = {module: built_api(module, flags) for module in words if module != "--record"}
    recorded = {
        path.name.split(".")[0]: json.loads(gzip.decompress(path.read_bytes())) for path in RECORDS.glob("*.gz")
    }

    faults = [f"{module} is gone" for module in recorded if module not in built]
    for module, api in built.items():
        if module in recorded:
            faults += [f"{module}: {line}" for line in breaks(recorded[module], api)]
        elif "--record" not in words:
            faults.append(f"{module} has no record")
    if faults:
        print(*faults, sep="\n", file=sys.stderr)
        return 1

    changed = [module for module, api in built.items() if api != recorded.get(module)]
    if "--record" in words:
        RECORDS.mkdir(exist_ok=True)
        for module in changed:
            (RECORDS / f"{module}.json.gz").write_bytes(gzip.compress(json.dumps(built[module]).encode(), mtime=0))
    elif changed:
        print(f"Before a release, record what is new in {', '.join(changed)}: make api ARGS=--record")
    print(f"{len(built)} modules keep their API")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
