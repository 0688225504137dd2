"""The project's Markdown pages, split into prose and fenced code."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    code: str

    @property
    def file_name(self) -> str | None:
        """Its place in a package, if its first line gives one."""
        if self.code.startswith("// swift-tools-version"):
            return "Package.swift"
        named = re.match(r"// (Sources/\S+\.swift)\n", self.code)
        return named[1] if named else None


def pages() -> list[Path]:
    return sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("[A-Z]*/README.md")])


def reference_pages() -> list[Path]:
    """The files from which the reference is built."""
    return sorted([*ROOT.glob("Sources/*/*.docc/*.md"), *ROOT.glob("Sources/**/*.swift")])


def markdown(page: Path) -> str:
    """The page's text. Of a source file, that is its doc comments, each on its own line."""
    if page.suffix != ".swift":
        return page.read_text()
    comments = [re.fullmatch(r" */// ?(.*)", line) for line in page.read_text().splitlines()]
    return "\n".join(comment[1] if comment else "" for comment in comments)


def prose(page: Path) -> str:
    """The page with its fenced code blanked out, so that line numbers hold."""
    return FENCE.sub(lambda block: "\n" * block[0].count("\n"), page.read_text())


def swift_examples(page: Path) -> list[Example]:
    text = markdown(page)
    blocks = [block for block in FENCE.finditer(text) if block[1] == "swift"]
    return [Example(page, text.count("\n", 0, block.start(2)) + 1, block[2]) for block in blocks]
