"""Line ranges. Two touch if git would find them in conflict: they overlap, or nothing lies between."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from workreg_contracts.areas import Lines
from workreg_store.rows import HashedArea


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
        spans = sorted(
            ((*span, area) for area in areas for span in _boundaries(area)), key=lambda span: span[0]
        )
        self._tops = [top for top, _, _ in spans]
        self._reaching_lowest = spans[:1]
        for span in spans[1:]:
            self._reaching_lowest.append(
                span if span[1] > self._reaching_lowest[-1][1] else self._reaching_lowest[-1]
            )

    def touching(self, theirs: HashedArea) -> HashedArea | None:
        for top, bottom in _boundaries(theirs):
            if (count := bisect_right(self._tops, bottom)) and self._reaching_lowest[count - 1][1] >= top:
                return self._reaching_lowest[count - 1][2]
        return None
