"""The sections and keys of INI files. An indented line continues the key above it."""

import re

from workreg.checkout.symbols.formats import ByLine
from workreg.checkout.symbols.names import TOP, Name
from workreg.checkout.symbols.outline import Part

_SECTION = re.compile(r"\[([^]]+)]")
_KEY = re.compile(r"([\w.-]+)[ \t]*[=:]")


def _keys(lines: list[str]) -> list[Part]:
    parts: list[Part] = []
    section = TOP
    for number, line in enumerate(lines):
        if found := _SECTION.match(line):
            section = Name.digest("key", found[1])
            parts.append(Part(section, number, number + 1))
        elif found := _KEY.match(line):
            parts.append(Part(Name.digest("key", found[1]).within(section), number, number + 1))
        elif parts and line[:1].isspace() and line.strip():
            parts[-1].end = number + 1
    return parts


INI = ByLine(_keys)
