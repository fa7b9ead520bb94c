"""The packages of lock files and requirement lists. A part's name has no version or checksum."""

import re
from functools import partial

from workreg.checkout.symbols.formats import ByLine
from workreg.checkout.symbols.languages.restructured_text import unless_prose
from workreg.checkout.symbols.names import Name
from workreg.checkout.symbols.outline import Part


def _packages(entry: str, lines: list[str]) -> list[Part]:
    """Returns a part for each entry, which ends at the next entry or at a blank line."""
    parts: list[Part] = []
    for number, line in enumerate(lines):
        if found := re.match(entry, line):
            parts.append(Part(Name.digest("key", found[1]), number, number + 1))
        elif parts and parts[-1].end == number and line.strip():
            parts[-1].end += 1
    return parts


GO_SUM = ByLine(partial(_packages, r"(\S+) "))
YARN = ByLine(partial(_packages, r'"?(@?[\w./-]+)@'))
TOML_LOCK = ByLine(partial(_packages, r'name = "(.+)"'))
REQUIREMENTS = ByLine(partial(_packages, r"(\w[\w.-]*)\s*(?:[\[<>=!~;@]|$)"))
MORE_REQUIREMENTS = unless_prose(REQUIREMENTS)
