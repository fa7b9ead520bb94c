"""Anchors, which name a place between two lines by the text around it, and so outlast changes to the file.

Two changes conflict when they share such a place. A place is named by a line that occurs only once in the
file, its distance from that line, and its own neighbour on that side. It gets names from above and from
below, so that a change to the file on one side of it leaves a name that both versions have.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from workreg_contracts.areas import ANCHOR_DIGITS

# No line holds a line feed, so these two are unlike any other.
_TOP, _BOTTOM = b"\ntop", b"\nbottom"
# The text beside a range is more likely to differ between versions than the text within it.
_NAMES_AT_AN_EDGE, _NAMES_WITHIN = 2, 1


class Anchors:
    def __init__(self, lines: Sequence[bytes]) -> None:
        self._lines = [_TOP, *lines, _BOTTOM]
        counts = Counter(self._lines)
        self._unique = [number for number, line in enumerate(self._lines) if counts[line] == 1]

    def of(self, start: int, end: int) -> str:
        """Returns the anchors of every place from above the line `start` to above the line `end`, joined."""
        return "".join(
            name
            for place in range(start, min(end + 1, len(self._lines) - 1))
            for name in self._names(place, _NAMES_AT_AN_EDGE if place in (start, end) else _NAMES_WITHIN)
        )

    def _names(self, place: int, each_way: int) -> Iterator[str]:
        index = bisect_right(self._unique, place)
        for unique in self._unique[max(0, index - each_way) : index + each_way]:
            neighbour = self._lines[place + (unique > place)]
            text = b"%d\n%b\n%b" % (place - unique, self._lines[unique], neighbour)
            yield blake2b(text, digest_size=ANCHOR_DIGITS // 2).hexdigest()
