"""Turning hunks into line ranges, which are numbered as in a later version of the file if there is one."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

from workreg.checkout.git.diffs import FileEdit, Hunk, applied, digest
from workreg_contracts.areas import ANCHOR_DIGITS

# No line holds a line feed, so these two are unlike any other.
_TOP, _BOTTOM = b"\ntop", b"\nbottom"
# The text beside a range is more likely to differ between versions than the text within it.
_NAMES_AT_AN_END, _NAMES_WITHIN = 2, 1
# A file with more changed lines than this gets no anchors, as they would crowd other areas out of the list.
_MOST_LINES_ANCHORED = 5_000


class Anchors:
    """Names a place between two lines by the text around it, so that the name outlasts changes to the file.

    Two changes conflict when they share such a place. A place is named by a line that occurs only once in the
    file, its distance from that line, and its own neighbour on that side. It gets names from above and from
    below, so that a change to the file on one side of it leaves a name that both versions have.
    """

    def __init__(self, lines: Sequence[bytes]) -> None:
        self._lines = [_TOP, *lines, _BOTTOM]
        counts = Counter(self._lines)
        self._unique = [number for number, line in enumerate(self._lines) if counts[line] == 1]

    def of(self, start: int, end: int) -> str:
        """Returns the anchors of every place from above the line `start` to above the line `end`, joined."""
        return "".join(
            name
            for place in range(start, min(end + 1, len(self._lines) - 1))
            for name in self._names(place, _NAMES_AT_AN_END if place in (start, end) else _NAMES_WITHIN)
        )

    def _names(self, place: int, each_way: int) -> Iterator[str]:
        index = bisect_right(self._unique, place)
        for unique in self._unique[max(0, index - each_way) : index + each_way]:
            neighbour = self._lines[place + (unique > place)]
            text = b"%d\n%b\n%b" % (place - unique, self._lines[unique], neighbour)
            yield blake2b(text, digest_size=ANCHOR_DIGITS // 2).hexdigest()


class Range(NamedTuple):
    """`first` and `length` are as in a diff. `anchors` is empty if the file has too many changed lines."""

    first: int
    length: int
    digest: str
    anchors: str


class LineMapping:
    """`upstream` has the changes since the base. A range that meets one of them grows to cover it."""

    def __init__(self, upstream: Sequence[Hunk] = ()) -> None:
        self._starts = [hunk.start for hunk in upstream]
        self._ends = [hunk.end for hunk in upstream]
        self._shifts = [0, *accumulate(len(hunk.added) - (hunk.end - hunk.start) for hunk in upstream)]

    def span(self, hunk: Hunk) -> tuple[int, int]:
        """Returns the hunk's start and end in the later version."""
        return self._start(hunk.start), self._end(hunk.end)

    def _start(self, line: int) -> int:
        index = bisect_left(self._ends, line)
        return min([line, *self._starts[index : index + 1]]) + self._shifts[index]

    def _end(self, line: int) -> int:
        index = bisect_right(self._starts, line)
        return max([line, *self._ends[index - 1 : index]]) + self._shifts[index]


def ranges_of(edit: FileEdit, base: Sequence[bytes], upstream: Sequence[Hunk]) -> dict[int, Range]:
    """Returns the range of each hunk, by the hunk's start. Hunks that grow into each other have one range."""
    mapping = LineMapping(upstream)
    spans: list[tuple[int, int]] = []
    members: list[dict[int, str]] = []
    for hunk, own in zip(edit.hunks, edit.digests, strict=True):
        start, end = mapping.span(hunk)
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], end
            members[-1][hunk.start] = own
        else:
            spans.append((start, end))
            members.append({hunk.start: own})
    is_small = sum(end - start + 1 for start, end in spans) <= _MOST_LINES_ANCHORED
    anchors = Anchors(applied(base, upstream)[0]) if is_small else None
    found: dict[int, Range] = {}
    for (start, end), digests in zip(spans, members, strict=True):
        joined = digest(*map(str.encode, digests.values()))
        whole = Range(start + (end > start), end - start, joined, anchors.of(start, end) if anchors else "")
        found |= dict.fromkeys(digests, whole)
    return found
