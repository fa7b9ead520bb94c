"""Which of my areas one of theirs meets, at what level and risk. It compares keyed hashes."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from workreg_contracts.areas import Area, parse
from workreg_contracts.globs import Pattern
from workreg_contracts.views import LEVEL_RANK, RISK_RANK, Level, Risk
from workreg_store.rows import CodeUse, HashedArea
from workreg_workers.rules.hashing import PLACELESS, STEP, trail_of, trails_above
from workreg_workers.rules.lines import ChangedLines

# About two seconds of work on globs. Past it, a glob counts as its literal directory.
GLOB_WORK = 60_000_000
_FILES = ("path", "symbol")
_LEVEL_OF: dict[str, Level] = {"service": "service", "crate": "directory", "secret": "path"}


class Match(NamedTuple):
    """`place` is the trail of the shared file or directory, or the hash of the service or secret."""

    level: Level
    risk: Risk
    place: bytes
    mine: HashedArea
    theirs: HashedArea

    @property
    def strength(self) -> tuple[int, int]:
        return RISK_RANK[self.risk], LEVEL_RANK[self.level]

    @property
    def merely_neighbours(self) -> bool:
        return self.level == "directory" and self.risk == "low"


def spelling(area: HashedArea) -> tuple[str, ...]:
    """An order that is the same on both sides, for choosing among areas that would do equally."""
    return area.value or "", area.kind or "", area.shape, area.base or "", area.lines or ""


def blunted(area: HashedArea) -> HashedArea:
    """A glob as its literal leading directory."""
    return msgspec.structs.replace(area, shape="directory") if area.shape == "glob" else area


class Matcher:
    def __init__(self, mine: Iterable[HashedArea], uses: Iterable[CodeUse] = ()) -> None:
        """`uses` is the part of the code index that concerns my symbols."""
        self._by_hash: dict[bytes, list[HashedArea]] = {}
        self._by_trail: dict[bytes, list[HashedArea]] = {}
        self._first_file_in: dict[bytes, HashedArea] = {}
        self._patterns: dict[HashedArea, tuple[Pattern, ...]] = {}
        self._paths: dict[HashedArea, str] = {}
        self._work_left = GLOB_WORK
        with_lines: dict[tuple[bytes, str | None], list[HashedArea]] = {}
        for area in sorted(set(mine), key=spelling):
            _add_unless_alike(self._by_hash.setdefault(area.hash, []), area)
            if area.shape in PLACELESS:
                continue
            trail = trail_of(area.spot)
            here = self._by_trail.setdefault(trail, [])
            # One symbol stands for its file; the others matter only by their own hashes and lines.
            _add_unless_alike(here, area) if area.shape in _FILES else here.append(area)
            if area.base:
                with_lines.setdefault((trail, area.base), []).append(area)
            if area.shape in _FILES and len(trail) > STEP:
                self._first_file_in.setdefault(trail[:-STEP], area)
        self._trails = sorted(self._by_trail)
        self._lines = {blob: ChangedLines(areas) for blob, areas in with_lines.items()}
        self._linked: dict[bytes, list[tuple[HashedArea, bytes]]] = {}
        for use in uses:
            for own, other in ((use.user_hash, use.used_hash), (use.used_hash, use.user_hash)):
                for area in self._by_hash.get(own, [])[:1]:
                    self._linked.setdefault(other, []).append((area, trail_of(use.used_spot)))

    def matches(self, theirs: HashedArea) -> list[Match]:
        same = self._by_hash.get(theirs.hash, [])
        if theirs.shape in PLACELESS:
            return [Match(_LEVEL_OF[theirs.shape], "medium", theirs.hash, mine, theirs) for mine in same]

        trail = trail_of(theirs.spot)
        found = []
        for match in self._on_the_same_line(theirs, trail):
            found.append(match)
            if self._work_left <= 0:
                break
        if theirs.shape == "symbol":
            found += [
                Match("symbol", _by_lines(mine, theirs) or "high", trail, mine, theirs) for mine in same
            ]
            linked = self._linked.get(theirs.hash, ())
            found += [Match("dependency", "medium", place, mine, theirs) for mine, place in linked]
        if (lines := self._lines.get((trail, theirs.base))) and (touching := lines.touching(theirs)):
            found.append(Match("path", "high", trail, touching, theirs))
        if theirs.shape in _FILES and (neighbour := self._first_file_in.get(trail[:-STEP])):
            found.append(Match("directory", "low", trail[:-STEP], neighbour, theirs))
        return found

    def _on_the_same_line(self, theirs: HashedArea, trail: bytes) -> Iterator[Match]:
        """Matches with my areas at the same place, above it and beneath it."""
        for mine in self._by_trail.get(trail, ()):
            yield from _at_one_place(mine, theirs, trail)
            if mine.shape not in _FILES and theirs.shape not in _FILES and self._intersect(mine, theirs):
                yield Match("directory", "medium", trail, mine, theirs)
        for above in trails_above(trail):
            for mine in self._by_trail.get(above, ()):
                if level := self._covers(mine, theirs):
                    yield Match(level, "medium", trail, mine, theirs)
        if theirs.shape != "symbol":
            first, last = (bisect_left(self._trails, trail + end) for end in (b"\0", b"\xff"))
            for n in range(first, last):
                for mine in self._by_trail[self._trails[n]]:
                    if level := self._covers(theirs, mine):
                        yield Match(level, "medium", self._trails[n], mine, theirs)

    def _covers(self, outer: HashedArea, inner: HashedArea) -> Level | None:
        """The level at which an area meets one that lies beneath its place."""
        if outer.shape == "symbol":
            return None
        if inner.shape in _FILES:
            return "path" if outer.shape != "glob" or self._glob_matches(outer, inner) else None
        return "directory" if outer.shape == "path" or self._intersect(outer, inner) else None

    def _glob_matches(self, glob: HashedArea, file: HashedArea) -> bool:
        if self._work_left <= 0:
            return True
        path = self._paths.get(file) or self._paths.setdefault(file, "/".join(_place(file)))
        patterns = self._patterns_of(glob)
        self._work_left -= 20 + 2 * len(patterns)
        for pattern in patterns:
            if pattern.needle in path:
                segments = tuple(path.split("/"))
                self._work_left -= 150 + 10 * len(segments) * len(pattern.segments)
                if pattern.matches(segments):
                    return True
        return False

    def _intersect(self, left: HashedArea, right: HashedArea) -> bool:
        if "glob" not in (left.shape, right.shape):
            return True
        for mine in self._patterns_of(left):
            for theirs in self._patterns_of(right):
                self._work_left -= 150 + mine.weight * theirs.weight // 4
                if self._work_left <= 0 or mine.intersects(theirs):
                    return True
        return False

    def _patterns_of(self, area: HashedArea) -> tuple[Pattern, ...]:
        if area not in self._patterns:
            assert area.kind and area.value
            if area.shape == "glob":
                self._patterns[area] = parse(Area(area.kind, area.value)).patterns
            else:
                self._patterns[area] = (Pattern.beneath(_place(area)),)
        return self._patterns[area]


def _place(area: HashedArea) -> tuple[str, ...]:
    assert area.kind and area.value
    if not area.spot:
        return ()
    # Only a file's stars are literal: a directory here may be a blunted glob that was sent as a path.
    return parse(Area(area.kind, area.value), observed=area.shape in _FILES).place


def _add_unless_alike(areas: list[HashedArea], area: HashedArea) -> None:
    """Of each shape, two with different bases are enough for one to differ from any other side's."""
    bases = [other.base for other in areas if other.shape == area.shape]
    if area.base not in bases and len(bases) < 2:
        areas.append(area)


def _share_a_base(mine: HashedArea, theirs: HashedArea) -> bool:
    return mine.base is not None and mine.base == theirs.base


def _by_lines(mine: HashedArea, theirs: HashedArea) -> Risk | None:
    if not _share_a_base(mine, theirs):
        return None
    return "high" if ChangedLines([mine]).touching(theirs) else "low"


def _at_one_place(mine: HashedArea, theirs: HashedArea, trail: bytes) -> Iterator[Match]:
    """Two areas of one place, of which at least one is a file."""
    shapes = {mine.shape, theirs.shape}
    if shapes == {"symbol"}:
        yield Match("path", "low", trail, mine, theirs)
    elif shapes <= set(_FILES):
        yield Match("path", "low" if _share_a_base(mine, theirs) else "medium", trail, mine, theirs)
    elif "path" in shapes:  # the other area shows this path to be a directory
        yield Match("directory", "medium", trail, mine, theirs)
