"""Line ranges. Two ranges touch if they overlap or no line lies between them.

Git finds a conflict in ranges that touch, unless they are one range with one new text. Ranges of one blob are
compared by their numbers. Ranges of different blobs touch if they share an anchor.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, repeat
from operator import attrgetter
from typing import NamedTuple

from workreg_contracts.matching.hashing import HashedArea

_RANGES_COMPARED = 16
# These are in the units of the matcher's budget.
_WORK_OF_A_RANGE, _WORK_OF_AN_ANCHOR = 40, 2


class Meeting(NamedTuple):
    """My first area with a range that conflicts with theirs, and my first with the very same change."""

    conflicting: HashedArea | None
    alike: HashedArea | None


class _Range(NamedTuple):
    """Boundary n is below line n, so an insertion's top is its bottom. `owner` is the index of its area."""

    top: int
    bottom: int
    digest: str
    owner: int


_Touching = Iterator[tuple[int, bool]]
"""For each range of mine that touches one of theirs: its owner, and whether the two are one change."""


class ChangedLines:
    """The ranges that one side changes in one file. `work` counts what comparing them has cost."""

    def __init__(self, areas: Sequence[HashedArea]) -> None:
        self.work = 0
        self._areas = areas
        self._numbered: dict[str | None, _Numbered] = {}
        self._owners: dict[str | None, list[int]] = {}
        for owner, area in enumerate(areas):
            self._owners.setdefault(area.base, []).append(owner)

    def meeting(self, theirs: HashedArea, by_anchors: bool) -> Meeting:
        """Where very many of my areas touch theirs, it may return a later one than the first."""
        found = set(self._by_number(theirs)) if theirs.base in self._owners else set()
        if by_anchors and theirs.anchors and len(self._owners) > (theirs.base in self._owners):
            found.update(self._by_anchor(theirs))
        first: dict[bool, HashedArea] = {}
        for owner, is_alike in sorted(found):
            mine = self._areas[owner]
            first.setdefault(is_alike or (mine.result is not None and mine.result == theirs.result), mine)
        return Meeting(first.get(False), first.get(True))

    def _by_number(self, theirs: HashedArea) -> _Touching:
        if theirs.base not in self._numbered:
            own = [each for n in self._owners[theirs.base] for each in _ranges(self._areas[n], n)]
            self._numbered[theirs.base] = _Numbered(own)
        for other in _ranges(theirs):
            for mine in self._numbered[theirs.base].touching(other):
                yield mine.owner, mine.digest != "" and mine[:3] == other[:3]

    def _by_anchor(self, theirs: HashedArea) -> _Touching:
        anchored = self._anchored
        for digest, anchors in self._anchors_of(theirs):
            for owner, own_digest in {anchored[anchor] for anchor in anchored.keys() & anchors}:
                if self._areas[owner].base != theirs.base:
                    yield owner, digest != "" and digest == own_digest

    @cached_property
    def _anchored(self) -> dict[int, tuple[int, str]]:
        """Has the first owner of each anchor, and the digest of the range."""
        found: dict[int, tuple[int, str]] = {}
        for owner in reversed(range(len(self._areas))):
            for digest, anchors in self._anchors_of(self._areas[owner]):
                found.update(zip(anchors, repeat((owner, digest))))
        return found

    def _anchors_of(self, area: HashedArea) -> Iterator[tuple[str, Iterable[int]]]:
        for digest, text in zip(
            _digests(area), area.anchors.split(" ") if area.anchors else (), strict=False
        ):
            anchors = memoryview(bytes.fromhex(text)).cast("I")
            self.work += _WORK_OF_A_RANGE + _WORK_OF_AN_ANCHOR * len(anchors)
            yield digest, anchors


class _Numbered:
    """Ranges of one blob, in order. A range that several areas have is kept for the first of them."""

    def __init__(self, ranges: Sequence[_Range]) -> None:
        self._ranges = sorted({each[:3]: each for each in reversed(ranges)}.values())
        self._tops = [each.top for each in self._ranges]
        self._reaching_lowest = list(accumulate(self._ranges, partial(max, key=attrgetter("bottom"))))

    def touching(self, other: _Range) -> list[_Range]:
        count = bisect_right(self._tops, other.bottom)
        if not count or self._reaching_lowest[count - 1].bottom < other.top:
            return []
        near = self._ranges[max(0, count - _RANGES_COMPARED) : count]
        return [self._reaching_lowest[count - 1], *(each for each in near if each.bottom >= other.top)]


def _digests(area: HashedArea) -> Iterable[str]:
    return area.digests.split() if area.digests else repeat("")


def _ranges(area: HashedArea, owner: int = 0) -> Iterator[_Range]:
    for (first, count), digest in zip(area.ranges, _digests(area), strict=False):
        top = first - 1 if count else first
        yield _Range(top, top + count, digest, owner)
