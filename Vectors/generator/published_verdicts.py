"""Seals Play Integrity verdicts that others published as classic tokens, and has `necessary attest` judge each.

Usage: NECESSARY_OUTSIDE_DATA=FOLDER published_verdicts.py PATH_OF_NECESSARY

What is expected follows from the study's own description of each phone and build, and not from the verdict.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from android import CHALLENGE
from attesting import b64
from play import KEYS, PARTS, Token, flip_a_bit, request_details
from script import START
from wire import Object

STUDY_PACKAGE = "com.exemplo.playintegritydemo"
STUDY_SIGNER = "lb2b6QTFS0u_Sj9E_H9Q5VRTKfmroGACLVS71i70gAk"


@dataclass(frozen=True)
class Case:
    kind: str
    capture: Object
    # The trust, or `refused`.
    outcomes: tuple[str, ...]


def _bytes(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def _capture(token: Token, signer: str) -> Object:
    request = token.verdict["requestDetails"]
    return {
        "kind": "play-integrity",
        "at": int(request["timestampMillis"]) // 1000 + 5,
        "token": token.text,
        "package": request["requestPackageName"],
        "signer": _bytes(signer).hex(),
        "challenge": b64(_bytes(request.get("nonce") or request["requestHash"])),
        **KEYS,
    }


def cases(folder: Path) -> Iterator[Case]:
    for row in json.loads((folder / "verdicts.json").read_bytes()):
        # The study cut the request off some verdicts.
        token = Token(verdict={"requestDetails": request_details(CHALLENGE, STUDY_PACKAGE, START)} | row["payload"])
        capture = _capture(token, STUDY_SIGNER)
        if "Reassinada" in row["app"]:
            yield Case("re-signed", capture, ("refused",))
        elif row["device"] != "Real não rooted":
            yield Case("rooted or emulated", capture, ("degraded", "refused"))
        else:
            yield Case("clean", capture, ("hardware",))
            for index, part in enumerate(PARTS):
                yield Case(
                    f"clean, its {part} altered",
                    _capture(token.with_part(index, flip_a_bit), STUDY_SIGNER),
                    ("refused",),
                )

    sideloaded = json.loads((folder / "pixel6a-sideloaded.json").read_bytes())["tokenPayloadExternal"]
    signer = sideloaded["appIntegrity"]["certificateSha256Digest"][0]
    yield Case("sideloaded under its own signer", _capture(Token(verdict=sideloaded), signer), ("degraded",))


def outcomes(necessary: str, captures: list[Object]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(captures))]
        for path, capture in zip(paths, captures, strict=True):
            path.write_text(json.dumps(capture))
        run = subprocess.run([necessary, "attest", "--json", *paths], check=True, stdout=subprocess.PIPE)
    return [record["trust"] if record["valid"] else "refused" for record in map(json.loads, run.stdout.splitlines())]


def main() -> int:
    every = list(cases(Path(os.environ["NECESSARY_OUTSIDE_DATA"], "play-integrity")))
    found = outcomes(sys.argv[1], [case.capture for case in every])
    tally = Counter((case.kind, outcome, outcome in case.outcomes) for case, outcome in zip(every, found, strict=True))
    for (kind, outcome, is_right), count in tally.items():
        print(f"{count:3} {kind}: {outcome}{'' if is_right else ', which is WRONG'}")
    return 0 if all(is_right for _, _, is_right in tally) else 1


if __name__ == "__main__":
    sys.exit(main())
