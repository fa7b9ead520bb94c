"""Line ranges. Two ranges touch if they overlap or no line lies between them, which is when git conflicts."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from operator import itemgetter

from workreg_contracts.matching.hashing import HashedArea

_RANGES_COMPARED = 16


def _boundaries(area: HashedArea) -> Iterator[tuple[int, int]]:
    """Yields the top and bottom of each range. Boundary n is below line n; an insertion has only one."""
    return ((first - 1, first + count - 1) if count else (first, first) for first, count in area.ranges)


class ChangedLines:
    """The ranges that one side changes in one blob."""

    def __init__(self, areas: Iterable[HashedArea]) -> None:
        spans = [(*span, n, area) for n, area in enumerate(areas) for span in _boundaries(area)]
        self._spans = sorted(spans, key=itemgetter(0))
        self._tops = [top for top, *_ in self._spans]
        self._reaching_lowest = list(accumulate(self._spans, partial(max, key=itemgetter(1))))

    def touching(self, theirs: HashedArea) -> HashedArea | None:
        """Returns my first area that touches theirs. Where very many do, it may return a later one."""
        found = []
        for top, bottom in _boundaries(theirs):
            if (count := bisect_right(self._tops, bottom)) and self._reaching_lowest[count - 1][1] >= top:
                near = self._spans[max(0, count - _RANGES_COMPARED) : count]
                found += [self._reaching_lowest[count - 1], *(span for span in near if span[1] >= top)]
        return min(found, key=itemgetter(2))[3] if found else None
