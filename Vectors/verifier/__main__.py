"""Runs vectors against a second implementation, written from docs/spec alone as a worked example for ports.

    python Vectors/verifier Vectors/cases
    python Vectors/verifier --receipt FILE

It is no server: it has no HTTP, keeps everything in memory, and stores only what a later check reads.
Start reading at calls.py for the protocol, and at judgement.py for reports.
"""

import json
import sys
from pathlib import Path

from encoding import Object
from expectations import compare_judgement
from judgement import judge
from receipts import BrokenReceipt, check_receipt
from sequence import Sequence
from store import Plan


def outcome(receipt: Object) -> Object:
    try:
        return {"accepted": True} | check_receipt(receipt)
    except BrokenReceipt as error:
        return {"rule": error.args[0]}


def run(vector: Object) -> None:
    if "receipt" in vector:
        assert outcome(vector["receipt"]) == vector["expect"], outcome(vector["receipt"])
    elif "steps" in vector:
        Sequence(vector).run(vector["steps"])
    else:
        compare_judgement(vector["expect"], *judge(vector["report"].encode(), Plan(**vector["plan"])))


def main(path: Path) -> int:
    passed = failed = skipped = 0
    for file in [path] if path.is_file() else sorted(path.rglob("*.json")):
        for vector in json.loads(file.read_bytes())["vectors"]:
            if vector.get("kind", "receipt") != "receipt":  # Of an optional module
                skipped += 1
                continue
            try:
                run(vector)
                passed += 1
            except Exception as error:  # A crash fails its vector, and the rest still run
                print(f"{file.name}: {vector['name']}: {error if isinstance(error, AssertionError) else repr(error)}")
                failed += 1
    if not passed and not failed:
        print(f"No vectors in {path}")
    print(f"{passed} passed, {failed} failed, {skipped} of optional modules skipped")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--receipt":
        result = outcome(json.loads(Path(sys.argv[2]).read_bytes()))
        print(json.dumps(result))
        sys.exit("rule" in result)
    if len(sys.argv) != 2:
        sys.exit("usage: python Vectors/verifier FILE_OR_DIRECTORY, or --receipt FILE")
    sys.exit(main(Path(sys.argv[1])))
