"""Choosing the parts of a file that need not be parsed, since parsing all of it is slower than git's diff.

In formatted code, the lines between two blank lines at one indentation are whole statements. That is only a
guess, so `syntax` checks it against the tree.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from workreg.checkout.git.diffs import Hunk

_LINES_WORTH_CUTTING = 24
_DEEPEST = 6
_MAY_SPAN_LINES = re.compile(rb'""".*?"""|/\*[*\s].*?\*/|`[^`]*`', re.DOTALL)
_BEGINS_A_STATEMENT = re.compile(rb"[ \t]*(?=[\w@#/\"])(?!(?:else|elif|except|finally|catch)\b)")


class Stretch(NamedTuple):
    """The lines from `start` up to but not including `end`."""

    start: int
    end: int
    indent: int


def skippable(lines: Sequence[bytes], hunks: Sequence[Hunk]) -> list[Stretch]:
    """Returns stretches whose removal leaves every hunk its neighbours and the blocks that enclose it."""
    if len(lines) < _LINES_WORTH_CUTTING:
        return []
    # Lines within a string or a comment get a dot, so that they neither look blank nor begin a statement.
    masked = _MAY_SPAN_LINES.sub(lambda text: text[0].replace(b"\n", b"\n."), b"\n".join(lines)).split(b"\n")
    beginnings = [
        (number, found.end())
        for number in (n for n, line in enumerate(masked[:-1], 1) if not line or line == b"\r")
        if (found := _BEGINS_A_STATEMENT.match(masked[number]))
    ]
    starts, ends = [hunk.start for hunk in hunks], [hunk.end for hunk in hunks]

    def within(start: int, end: int, depth: int) -> Iterator[Stretch]:
        inside = beginnings[bisect_left(beginnings, (start + 1,)) : bisect_left(beginnings, (end,))]
        if not inside or end - start < _LINES_WORTH_CUTTING or depth > _DEEPEST:
            return
        indent = min(each for _, each in inside)
        chunks = list(pairwise([start, *(number for number, each in inside if each == indent), end]))
        kept = {0, len(chunks) - 1} if indent else set()  # These hold the block's heading and its end.
        for index, chunk in enumerate(chunks):
            if touching := hunks[bisect_left(ends, chunk[0]) : bisect_right(starts, chunk[1])]:
                # A hunk at this indentation may be in a gap, and naming a gap takes the chunks on both sides.
                nearby = (line for h in touching for line in lines[max(0, h.start - 1) : h.end + 1])
                is_deep = all(not line[: indent + 1].strip() for line in nearby)
                kept |= {index} if is_deep else {max(0, index - 1), index, min(index + 1, len(chunks) - 1)}
        for index, following in pairwise([-1, *sorted(kept), len(chunks)]):
            if index >= 0:
                yield from within(*chunks[index], depth + 1)
            if index + 1 < following:
                stretch = Stretch(chunks[index + 1][0], chunks[following - 1][1], indent)
                if not _leaves_its_block(lines, stretch):
                    yield stretch

    return list(within(0, len(lines), 0))


def _leaves_its_block(lines: Sequence[bytes], stretch: Stretch) -> bool:
    if not stretch.indent:
        return False
    shallower = rb"\n[ \t]{0,%d}[^\s]" % (stretch.indent - 1)
    return re.search(shallower, b"\n".join(lines[stretch.start : stretch.end])) is not None
