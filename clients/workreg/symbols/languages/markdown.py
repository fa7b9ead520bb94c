"""The headings of Markdown."""

import re
from collections.abc import Iterator

from workreg.symbols.formats import ByLine, sections

_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_MARKED = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"(=+|-{2,})\s*")


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    fence = ""
    for number, line in enumerate(lines):
        if fence:
            fence = "" if line.strip().startswith(fence) and not line.strip(" \r`~") else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif marked := _MARKED.match(line):
            yield number, len(marked[1]), marked[2].rstrip("# \r")
        elif number and _UNDERLINE.fullmatch(line):
            title, stands_alone = lines[number - 1].strip(), number < 2 or not lines[number - 2].strip()
            if title and stands_alone and not _MARKED.match(title):
                yield number - 1, 1 if line[0] == "=" else 2, title


FORMATS = [ByLine((".md", ".markdown", ".mdx"), lambda lines: sections(lines, list(_headings(lines))))]
