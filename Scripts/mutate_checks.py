#!/usr/bin/env python3
"""Takes out each check of Sources/NecessaryProtocol in turn, and fails unless every one is noticed.

Usage: mutate_checks.py [FLAG_FOR_SWIFT_BUILD...]

A copy of the package is built once, with every check rewritten so that NECESSARY_MUTANT can switch it off. A check is
whatever leads to a `Refusal`. That leaves out configuration, what could not be checked, and the operator's calls, which
end in other errors.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MODULE = Path("Sources/NecessaryProtocol")

# The helpers that check. A dot stands for a receiver. `claiming` is one too, where its result is thrown away.
HELPERS = r"\.?require[A-Z]\w*|\.check|\.checkClaims|\.refuse|\.count|\.countFailure"

# No request can tell these from the original. The script fails if one is noticed after all, or is no longer there.
EQUIVALENT = {
    ("SignedClaims.swift", "signature.utf8.count <= SizeLimits.signature"): "it only saves decoding what is no DER",
    ("DeviceVerifier+Requests.swift", "let session = caller.accountSession"): "it only unwraps a checked value",
    ("RequirementCheck.swift", "Refusal(reason)"): "the decision that asked for the factor replaces this refusal",
}

# These guard a host's own use of a pure check, or what only the gate and its modules do. No vector reaches either.
NOTICED_BY_TESTS = {
    ("PINProof.swift", "proof.session.account != nil"): "PureCheckTests",
    ("PINProof.swift", "let token = try proof.request.singleHeader(Self.header)"): "PureCheckTests",
    ("RequestProofCheck.swift", "record.identity == installation"): "PureCheckTests",
    ("ActionScanCheck.swift", "try report.decision.requireApproving(report: report.id)"): "PureCheckTests",
    ("ReportCheck.swift", "challenge.id == report.challengeID"): "PureCheckTests",
    ("ScanMessages.swift", "try proof.session.requireMayApprove(operation)"): "PureCheckTests",
    ("Reenrolment.swift", "proof.session.account != nil"): "PureCheckTests",
    ("StepUpCheck.swift", "let sent"): "PureCheckTests",
    ("RequestProver.swift", "linksAtFirstRequest"): "NecessaryServerTests.SignInTests",
    ("RequirementCheck.swift", "let refusal = try await shortfall(request, enforcement)"): "InstallationTests",
    ("RequirementCheck.swift", "try decision.requireApproving(report: report.id)"): "NecessaryServerTests.Observing",
    ("RequirementCheck.swift", "Refusal(.pinProofMissing)"): "NecessaryRiskTests.SecondFactorTests",
}

SWITCH = """
import Foundation

private let mutant: Int? = ProcessInfo.processInfo.environment["NECESSARY_MUTANT"].flatMap { Int($0) }

func isOff(_ check: Int) -> Bool { check == mutant }

func reasonOf(_ check: Int, _ reason: RefusalReason) -> RefusalReason {
    isOff(check) ? RefusalReason("MUTANT", reason.code, next: reason.next, "another rule") : reason
}
"""


class Mutation(Enum):
    """How a check is taken out. A condition is still evaluated, since some spend a nonce or a report."""

    HOLDS = "(({code}) || isOff({number}))"
    FAILS = "(({code}) && !isOff({number}))"
    NOT_TAKEN = "{code}, !isOff({number})"
    NOT_CALLED = "(isOff({number}) ? nil : {code})"
    # Where there is no value to go on with, as after `guard let`, the types keep the check. Its rule is changed.
    OTHER_RULE = "reasonOf({number}, {code})"


Span = tuple[int, int]


@dataclass(frozen=True)
class Check:
    file: Path
    span: Span
    mutation: Mutation
    line: int
    shown: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.shown}"


@dataclass(frozen=True)
class Branch:
    """A `guard` or an `if`."""

    keyword: str
    condition: Span
    body: Span


class Source:
    """As much of a Swift file's structure as brackets give."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.text = (ROOT / file).read_text(encoding="utf-8")
        self.code = self._without_prose(self.text)
        self.closing: dict[int, int] = {}
        opened = []
        for bracket in re.finditer(r"[][(){}]", self.code):
            if bracket[0] in "([{":
                opened.append(bracket.start())
            else:
                self.closing[opened.pop()] = bracket.start()
        self.branches = [self._branch(keyword) for keyword in re.finditer(r"(?<![#\w])(guard|if) ", self.code)]

    @staticmethod
    def _without_prose(text: str) -> str:
        """Blanks out comments and strings, and moves nothing."""
        interpolation = r"\\\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
        prose = rf'//.*|"(?:{interpolation}|\\.|[^"\\\n])*"'
        return re.sub(prose, lambda found: ("_" if found[0][0] == '"' else " ") * len(found[0]), text)

    def outermost(self, pattern: str, span: Span) -> Iterator[re.Match[str]]:
        """The matches that no bracket within the span encloses."""
        position, end = span
        wanted = re.compile(pattern)
        while position < end:
            if found := wanted.match(self.code, position, end):
                yield found
            position = self.closing.get(position, position) + 1

    def split(self, separator: str, span: Span) -> list[Span]:
        cuts = [edge for found in self.outermost(separator, span) for edge in found.span()]
        edges = [span[0], *cuts, span[1]]
        return [self.trimmed(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def trimmed(self, start: int, end: int) -> Span:
        code = self.code[start:end]
        return start + len(code) - len(code.lstrip()), start + len(code.rstrip())

    def _branch(self, keyword: re.Match[str]) -> Branch:
        ending = r"\belse \{" if keyword[1] == "guard" else r"\{"
        found = next(self.outermost(ending, (keyword.end(), len(self.code))))
        brace = found.end() - 1
        return Branch(keyword[1], self.trimmed(keyword.end(), found.start()), (brace + 1, self.closing[brace]))

    def at(self, span: Span) -> str:
        return self.code[span[0] : span[1]]

    def check(self, span: Span, mutation: Mutation, shown: Span | None = None) -> Check:
        start, end = shown or span
        line = self.text.count("\n", 0, start) + 1
        return Check(self.file, span, mutation, line, " ".join(self.text[start:end].split()))


def conditions(source: Source, branch: Branch) -> list[Check]:
    """The ways to keep a branch's body from running: one for each condition of a guard that binds nothing."""
    if branch.keyword == "if":
        return [source.check(branch.condition, Mutation.NOT_TAKEN)]
    clauses = source.split(r",|&&", branch.condition)
    return [source.check(span, Mutation.HOLDS) for span in clauses if not re.match("(let|var|case) ", source.at(span))]


def exits(source: Source, guard: Branch) -> list[Check]:
    """The ways to make a guard leave early, and so miss the refusal that follows it."""
    last = source.split(",", guard.condition)[-1]
    if re.match("(let|var|case) ", source.at(last)):
        return [source.check(guard.condition, Mutation.NOT_TAKEN)]
    return [source.check(span, Mutation.FAILS) for span in source.split(r"\|\|", last)]


def refusals(source: Source) -> Iterator[Check]:
    """At least one check for every place that makes a refusal, or throws one that it was handed."""
    for found in re.finditer(r"\bRefusal\((?!\w+:)|\bthrow (?=[a-z]\w* \})", source.code):
        enclosing = [branch for branch in source.branches if branch.body[0] <= found.start() < branch.body[1]]
        preceding = [
            branch
            for branch in source.branches
            if re.fullmatch(r"\s*(continue|return nil)\s*", source.at(branch.body))
            and re.fullmatch(r"\}\s*(let .*\s*)?(throw|return) ", source.at((branch.body[1], found.start())))
        ]
        if preceding:
            yield from exits(source, preceding[0])
        elif enclosing and (checks := conditions(source, enclosing[-1])):
            yield from checks
        elif found[0] == "Refusal(":
            end = source.closing[found.end() - 1]
            shown = enclosing[-1].condition if enclosing else (found.start(), end + 1)
            yield source.check(source.split(",", (found.end(), end))[0], Mutation.OTHER_RULE, shown)


def forms(source: Source) -> Iterator[Check]:
    """The conditions under which a member of a message is read: `read(…) { … { condition ? value : nil } }`."""
    for call in re.finditer(r"\.read\(", source.code):
        closure = source.closing[call.end() - 1] + len(") ")
        for brace in range(closure + 1, source.closing.get(closure, 0)):
            inner = (brace + 1, source.closing.get(brace, brace))
            if source.at(inner).rstrip().endswith(": nil"):
                condition = source.split(r" \? ", inner)[0]
                yield from (source.check(span, Mutation.HOLDS) for span in source.split("&&", condition))


def calls(source: Source, unrefusing: set[str]) -> Iterator[Check]:
    """The calls of helpers that check, since one caller may be tested and another not."""
    for found in re.finditer(r"(?:^ +(_ = )?|\{ |append\()(?=try )", source.code, re.MULTILINE):
        end = next(source.outermost("[\n)}]", (found.end(), len(source.code)))).start()
        statement = source.trimmed(found.end(), end)
        names = [name[1] for name in source.outermost(r"([. ]\w+)\(", statement)]
        is_one_call = names and source.at(statement).endswith((")", "}"))
        name = names[-1].strip() if is_one_call else ""
        if re.fullmatch(HELPERS + (r"|\.claiming" if found[1] else ""), name) and name.lstrip(".") not in unrefusing:
            yield source.check(statement, Mutation.NOT_CALLED)


def find_checks() -> list[Check]:
    sources = [Source(file.relative_to(ROOT)) for file in sorted((ROOT / MODULE).rglob("*.swift"))]
    declared = r"func (\w+)\(.*\) throws\((?:ConfigurationError|CouldNotCheck)\)"
    unrefusing = {name for source in sources for name in re.findall(declared, source.code)}
    checks = {check for source in sources for check in (*refusals(source), *forms(source), *calls(source, unrefusing))}
    return sorted(checks, key=lambda check: (check.file, check.span))


def rewritten(text: str, checks: dict[int, Check]) -> str:
    insertions = []
    for number, check in checks.items():
        start, end = check.span
        before, after = check.mutation.value.format(number=number, code="\0").split("\0")
        # Where two checks begin or end together, the longer one goes outside.
        insertions += [(start, -end, before), (end, -start, after)]
    for position, _, insertion in sorted(insertions, reverse=True):
        text = text[:position] + insertion + text[position:]
    return text


def build(checks: list[Check], copy: Path, flags: list[str]) -> Path:
    shutil.copy(ROOT / "Package.swift", copy)
    for folder in "Sources", "Tests":
        shutil.copytree(ROOT / folder, copy / folder)
    for file in {check.file for check in checks}:
        own = {number: check for number, check in enumerate(checks) if check.file == file}
        (copy / file).write_text(rewritten((ROOT / file).read_text(encoding="utf-8"), own), encoding="utf-8")
    (copy / MODULE / "Mutant.swift").write_text(SWITCH, encoding="utf-8")
    command = ["swift", "build", "--quiet", "--build-tests", "-Xswiftc", "-suppress-warnings", *flags]
    subprocess.run(command, cwd=copy, check=True)
    return copy / ".build/debug/necessary"


def environment_of(mutant: int | None) -> dict[str, str]:
    return os.environ | {"NECESSARY_MUTANT": str(mutant), "SWIFT_BACKTRACE": "enable=no"}


def failing_suite(suite: str, mutant: int, copy: Path) -> str | None:
    """The suite, if it passes with every check in place and fails without this one."""

    def passes(mutant: int | None) -> bool:
        command = ["swift", "test", "--skip-build", "--filter", suite]
        return subprocess.run(command, cwd=copy, env=environment_of(mutant), capture_output=True).returncode == 0

    return suite if passes(None) and not passes(mutant) else None


class Vectors:
    def __init__(self, tool: Path) -> None:
        self.tool = tool
        self.files = sorted((ROOT / "Vectors/cases").glob("*.json"))

    def first_failure(self, mutant: int | None) -> str | None:
        environment = environment_of(mutant)
        for file in self.files:
            run = subprocess.run(
                [self.tool, "vectors", file], env=environment, capture_output=True, text=True, timeout=300
            )
            if run.returncode == 0:
                continue
            # Neighbouring checks tend to be noticed by the same file.
            self.files.insert(0, self.files.pop(self.files.index(file)))
            if run.stdout.startswith("FAIL "):
                return run.stdout.removeprefix("FAIL ").partition(": step ")[0]
            if run.returncode < 0:
                return f"{file.stem}: the library traps"
            sys.exit(f"the vectors could not be run: {run.stderr}")
        return None


def main() -> int:
    checks = find_checks()
    gone = (EQUIVALENT | NOTICED_BY_TESTS).keys() - {(check.file.name, check.shown) for check in checks}
    faults = [f"{code} is no longer in {name}" for name, code in sorted(gone)]
    noticed: Counter[Mutation] = Counter()
    noticed_by_tests = 0
    with tempfile.TemporaryDirectory() as copy:
        vectors = Vectors(build(checks, Path(copy), sys.argv[1:]))
        if failure := vectors.first_failure(None):
            sys.exit(f"a vector fails with every check in place: {failure}")
        for number, check in enumerate(checks):
            failure, excuse = vectors.first_failure(number), EQUIVALENT.get((check.file.name, check.shown))
            noticed[check.mutation] += bool(failure)
            if not failure and (suite := NOTICED_BY_TESTS.get((check.file.name, check.shown))):
                failure = failing_suite(suite, number, Path(copy))
                noticed_by_tests += bool(failure)
            print(f"{check}\n    {failure or (f'equivalent: {excuse}' if excuse else 'SURVIVED')}", flush=True)
            if bool(failure) == bool(excuse):
                faults.append(f"{check} {'is not equivalent' if failure else 'survived'}")
    relabelled = noticed[Mutation.OTHER_RULE]
    summary = (
        f"{len(checks)} checks: a vector noticed {noticed.total() - relabelled} taken out and {relabelled} given"
        f" another rule; a test noticed {noticed_by_tests}; {len(EQUIVALENT)} are equivalent; {len(faults)} faults"
    )
    print(*faults, summary, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
