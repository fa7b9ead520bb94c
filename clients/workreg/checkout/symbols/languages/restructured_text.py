"""The headings of reStructuredText. A style's level is the order in which it first appears."""

import re
from collections.abc import Iterator

from workreg.checkout.symbols.formats import ByLine, sections

_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{2,}\s*")


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    styles: dict[tuple[str, bool], int] = {}
    for number, line in enumerate(lines):
        if number and _RULE.fullmatch(line) and (title := lines[number - 1].strip()):
            above = lines[number - 2].strip() if number > 1 else ""
            if above in ("", line.strip()) and not _RULE.fullmatch(title):
                yield number - 1 - bool(above), styles.setdefault((line[0], bool(above)), len(styles)), title


RESTRUCTURED_TEXT = ByLine(lambda lines: sections(lines, list(_headings(lines))))


def unless_prose(other: ByLine) -> ByLine:
    """Reads a `.txt` file by its headings if it has any, and otherwise as `other`."""
    return ByLine(lambda lines: RESTRUCTURED_TEXT.read(lines) or other.read(lines))
