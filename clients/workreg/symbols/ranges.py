"""Turning hunks into line ranges, which are numbered as in a later version of the file if there is one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from workreg.git.diffs import Hunk
from workreg_contracts.areas import Lines


class LineMapping:
    """`upstream` has the changes since the base. A range that meets one of them grows to cover it."""

    def __init__(self, upstream: Sequence[Hunk] = ()) -> None:
        self._starts = [hunk.start for hunk in upstream]
        self._ends = [hunk.end for hunk in upstream]
        self._shifts = [0, *accumulate(len(hunk.added) - (hunk.end - hunk.start) for hunk in upstream)]

    def lines(self, hunks: Sequence[Hunk]) -> Lines:
        spans = dict.fromkeys((self._start(hunk.start), self._end(hunk.end)) for hunk in hunks)
        return tuple((start + (end > start), end - start) for start, end in spans)

    def _start(self, line: int) -> int:
        index = bisect_left(self._ends, line)
        return min([line, *self._starts[index : index + 1]]) + self._shifts[index]

    def _end(self, line: int) -> int:
        index = bisect_right(self._starts, line)
        return max([line, *self._ends[index - 1 : index]]) + self._shifts[index]
