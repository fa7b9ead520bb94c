"""Line ranges. Two touch if git would find them in conflict: they overlap, or nothing lies between."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from operator import itemgetter

from workreg_contracts.areas import Lines
from workreg_store.rows import HashedArea

_RANGES_COMPARED = 16


def written(lines: Lines) -> str:
    return " ".join(f"{first},{count}" for first, count in lines)


def read(area: HashedArea) -> Lines:
    pairs = (each.split(",") for each in (area.lines or "").split())
    return tuple((int(first), int(count)) for first, count in pairs)


def _boundaries(area: HashedArea) -> Iterator[tuple[int, int]]:
    """Boundary n is below line n, so an insertion has one and a changed line two."""
    return ((first - 1, first + count - 1) if count else (first, first) for first, count in read(area))


class ChangedLines:
    """One side's ranges in one blob."""

    def __init__(self, areas: Iterable[HashedArea]) -> None:
        spans = [(*span, n, area) for n, area in enumerate(areas) for span in _boundaries(area)]
        self._spans = sorted(spans, key=itemgetter(0))
        self._tops = [top for top, *_ in self._spans]
        self._reaching_lowest = list(accumulate(self._spans, partial(max, key=itemgetter(1))))

    def touching(self, theirs: HashedArea) -> HashedArea | None:
        """The first such area in the order given, unless very many ranges lie within one."""
        found = []
        for top, bottom in _boundaries(theirs):
            if (count := bisect_right(self._tops, bottom)) and self._reaching_lowest[count - 1][1] >= top:
                near = self._spans[max(0, count - _RANGES_COMPARED) : count]
                found += [self._reaching_lowest[count - 1], *(span for span in near if span[1] >= top)]
        return min(found, key=itemgetter(2))[3] if found else None
