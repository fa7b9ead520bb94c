"""The packages of lock files and requirement lists. A part's name has no version or checksum."""

import re
from functools import partial

from workreg.symbols.formats import ByLine
from workreg.symbols.names import Name
from workreg.symbols.outline import Part


def _packages(entry: re.Pattern[str], lines: list[str]) -> list[Part]:
    """Returns a part for each entry, which ends at the next entry or at a blank line."""
    parts: list[Part] = []
    for number, line in enumerate(lines):
        if found := entry.match(line):
            parts.append(Part(Name.digest("key", found[1]), number, number + 1))
        elif parts and parts[-1].end == number and line.strip():
            parts[-1].end += 1
    return parts


FORMATS = [
    ByLine(files, partial(_packages, re.compile(entry)))
    for files, entry in (
        (("go.sum", "go.work.sum"), r"(\S+) "),
        (("requirements.txt", "constraints.txt"), r"(\w[\w.-]*)\s*(?:[\[<>=!~;@]|$)"),
        (("yarn.lock",), r'"?(@?[\w./-]+)@'),
        (("cargo.lock", "poetry.lock", "uv.lock"), r'name = "(.+)"'),
    )
]
