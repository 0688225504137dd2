"""Fails if a relative link of the manual leads to no file or heading, or if nothing links to a page."""

import re
import sys
from collections import Counter
from pathlib import Path

from manual_pages import ROOT, pages, prose


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: a repeated heading gets a number."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{index}" if index else name for name, count in counts.items() for index in range(count)}


def relative_links(page: Path) -> list[tuple[int, str]]:
    return [
        (number, link)
        for number, line in enumerate(prose(page).splitlines(), 1)
        for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", line))
        if not re.match(r"\w+:", link)
    ]


def main() -> None:
    faults: list[str] = []
    unreached = set(pages()) - {ROOT / "README.md"}
    for page in pages():
        for number, link in relative_links(page):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not (target.exists() and target.is_relative_to(ROOT)):
                faults.append(f"{page.relative_to(ROOT)}:{number}: {link} is no file of the project")
            elif anchor and anchor not in anchors(target):
                faults.append(f"{page.relative_to(ROOT)}:{number}: {link} is no heading")
            if target != page:
                unreached.discard(target)
    faults += [f"{page.relative_to(ROOT)}: no page links to it" for page in sorted(unreached)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"The links of {len(pages())} pages hold.")


if __name__ == "__main__":
    main()
