"""Dividing a file into named parts and the gaps between them, and finding those that a hunk touches."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.names import IMPORTS, TOP, Name

DEEPEST = 8


class Unreadable(Exception):
    """The file has no parts, or does not parse near the change."""


class NotRead(Exception):
    """The answer depends on these lines, some of which were not read."""

    def __init__(self, lines: range) -> None:
        self.lines = lines


@dataclass
class Part:
    """A part covers the lines from `start` up to but not including `end`. Its own parts are read on demand.

    `left_out` has the first line of each stretch of the file that was not read. A whole file also lists the
    lines that are `damaged` by syntax errors.
    """

    name: Name
    start: int
    end: int
    read_parts: Callable[[], list["Part"]] | None = None
    left_out: Sequence[int] = ()
    damaged: Sequence[range] = ()

    @classmethod
    def file(cls, read_parts: Callable[[], list["Part"]], left_out: Sequence[int] = ()) -> "Part":
        return cls(TOP, -1, 2**31, read_parts, left_out)

    @cached_property
    def parts(self) -> list["Part"]:
        """Lists the parts within this one in order. Several may share a line."""
        return self.read_parts() if self.read_parts else []

    @cached_property
    def _ends(self) -> list[int]:
        return [part.end for part in self.parts]

    def defined_in(self, hunk: Hunk) -> Iterator[Name]:
        """Yields the innermost parts on the hunk's lines, and any others that begin there."""
        for part in self.on_lines(hunk.start, hunk.end):
            if part.start >= hunk.start or not part.parts:
                yield part.name
            yield from part.defined_in(hunk)

    def touched_by(self, hunk: Hunk) -> Iterator[Name]:
        """Yields names such that two hunks which conflict in git, even by adjoining, always share one."""
        if hunk.start == hunk.end:
            yield from self._at_boundary(hunk.start, inserting=True)
            return
        yield from self._on_every_line(hunk.start, hunk.end)
        yield from self._at_boundary(hunk.start, inserting=False)
        yield from self._at_boundary(hunk.end, inserting=False)

    def require_sound(self, hunks: Sequence[Hunk]) -> None:
        """Raises `Unreadable` if a hunk is in or next to a damaged part, or in a gap that may be in one."""
        for lines in self.damaged:
            start, end = self._start_of_part_at(lines.start), self._start_of_part_after(lines.stop - 1)
            for hunk in hunks:
                if start <= hunk.end and (hunk.start <= lines.stop or min(hunk.start, hunk.end - 1) < end):
                    raise Unreadable

    def _start_of_part_at(self, line: int) -> int:
        """Returns the first line of the innermost part at the line, or the second line of the gap there."""
        if part := next(self.on_lines(line, line + 1), None):
            return part._start_of_part_at(line)
        above = bisect_right(self._ends, line)
        return min(line, self._ends[above - 1] + 1 if above else self.start)

    def _start_of_part_after(self, line: int) -> int:
        index = bisect_right(self._ends, line)
        if index < len(self.parts) and self.parts[index].start <= line:
            part = self.parts[index]
            if (inner := part._start_of_part_after(line)) < part.end or part.parts:
                return inner
            index += 1
        return self.parts[index].start if index < len(self.parts) else self.end

    def on_lines(self, start: int, end: int) -> Iterator["Part"]:
        for index in range(bisect_right(self._ends, start), len(self.parts) if start < end else 0):
            if self.parts[index].start >= end:
                return
            yield self.parts[index]

    def _on_every_line(self, start: int, end: int) -> Iterator[Name]:
        line = start
        for part in self.on_lines(start, end):
            if start < part.start and line <= part.start:  # Someone may insert even into a gap of no lines.
                yield self._gap_at(line)
            yield from part._on_every_line(max(start, part.start), min(end, part.end))
            line = part.end
        if line < end:
            yield self._gap_at(line)

    def _at_boundary(self, line: int, *, inserting: bool) -> Iterator[Name]:
        """Yields the names at the boundary between this line and the one above it."""
        index = bisect_right(self._ends, line)
        below = self.parts[index] if index < len(self.parts) else None
        if below and below.start < line:
            yield from below._at_boundary(line, inserting=inserting)
            return
        gap = self._gap_at(line)
        at_end = index > 0 and self._ends[index - 1] == line
        if inserting or at_end:
            yield gap
        # A part's top has its own name, or edits of two definitions would meet across the gap between them.
        if below and below.start == line and not at_end and gap != below.name:
            yield below.name.beside("before")

    def _gap_at(self, line: int) -> Name:
        """Names a gap after the part above it. There is no gap above the first part or among imports."""
        index = bisect_right(self._ends, line)
        if index == 0:
            if self.read_parts:
                self._require_read(self.start, line)
            return self.name
        above = self.parts[index - 1]
        self._require_read(above.end, line)
        if above.name == IMPORTS:
            below = self.parts[index] if index < len(self.parts) else None
            self._require_read(line, below.start if below else self.end)
            if below and below.name == IMPORTS:
                return IMPORTS
        return above.name.beside("after")

    def _require_read(self, start: int, end: int) -> None:
        if bisect_left(self.left_out, start) != bisect_left(self.left_out, end):
            raise NotRead(range(start, end))
