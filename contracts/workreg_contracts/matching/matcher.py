"""Finding which of my areas overlap one of someone else's, and at what level and risk."""

import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator

import msgspec
from cachetools import LRUCache

from workreg_contracts import reasons
from workreg_contracts.areas import Area, parse
from workreg_contracts.matching import files
from workreg_contracts.matching.by_hash import ByHash
from workreg_contracts.matching.gaps import gaps_last
from workreg_contracts.matching.grades import Grade, Match
from workreg_contracts.matching.hashing import (
    MATCHED_BY_HASH,
    PARENT,
    CodeUse,
    HashedArea,
    hashed_path_of,
)
from workreg_contracts.matching.lines import ChangedLines, Meeting
from workreg_contracts.paths.globs import Pattern

# This budget is about two seconds of matching. Once it is spent, a glob counts as its directory, and each
# of their areas is matched with only one of mine.
MATCHING_WORK = 60_000_000
_WORK_OF_A_MATCH = 150
FILES = ("path", "symbol")
_MOST_GLOB_CHARS_KEPT = 400_000


NEIGHBOURS = Grade.of("directory", "low", reasons.NEIGHBOURING_FILES)
_DIRECTORY = Grade.of("directory", "medium", reasons.SAME_DIRECTORY)
_DEPENDENCY = Grade.of("dependency", "low", reasons.USED_SYMBOL)
_COVERED_FILE = Grade.of("path", "medium", reasons.COVERED_FILE)


def spelling(area: HashedArea) -> tuple[str, str, str, str, str, bool]:
    """Returns a sort key that both sides agree on, for choosing among areas that match equally well."""
    value = gaps_last(area.value or "")
    return value, area.kind or "", area.shape, area.base or "", area.lines or "", area.rolled_up


def without_guesses(area: HashedArea) -> HashedArea:
    """Returns an area as it counts from someone who may not read its repository.

    A pattern could spell out the names of files, and a digest could test a guess at their text. So a glob
    becomes the directory before its first wildcard, and digests are left out.
    """
    return msgspec.structs.replace(area, shape="directory") if area.shape == "glob" else area.without_digests


class Matcher:
    """An index of my areas, against which other people's areas are matched one at a time.

    Files that merely share a directory are not matched here. `first_file_in` has my first file in each one.
    """

    def __init__(
        self, mine: Iterable[HashedArea], uses: Iterable[CodeUse] = (), work: int = MATCHING_WORK
    ) -> None:
        """`uses` is the part of the code index that concerns my symbols, and `work` is the budget."""
        self._without_a_path = ByHash()
        self._by_hash: dict[bytes, list[HashedArea]] = {}
        self._by_path: dict[bytes, list[HashedArea]] = {}
        self.first_file_in: dict[bytes, HashedArea] = {}
        self._patterns: dict[HashedArea, tuple[Pattern, ...]] = {}
        self._spelled_paths: dict[HashedArea, str] = {}
        self._work_left = work
        self._with_lines: dict[bytes, list[HashedArea]] = {}
        self._lines: dict[bytes | HashedArea, ChangedLines] = {}
        for area in sorted(set(mine), key=spelling):
            shape = area.shape
            if shape in MATCHED_BY_HASH:
                self._without_a_path.add(area)
                continue
            if shape == "symbol":
                _add_unless_alike(self._by_hash.setdefault(area.hash, []), area)
            path = hashed_path_of(area.index_key)
            if path not in self._by_path:
                self._by_path[path] = [area]
            elif shape in FILES:
                # One symbol stands for its file; the others matter only by their own hashes and lines.
                _add_unless_alike(self._by_path[path], area)
            else:
                self._by_path[path].append(area)
            if shape in FILES:
                self.first_file_in.setdefault(path[PARENT], area)
            if area.base:
                self._with_lines.setdefault(path, []).append(area)
        self.first_file_in.pop(b"", None)
        self._sorted_paths = sorted(self._by_path)
        self._above: dict[bytes, list[HashedArea]] = {b"": self._by_path.get(b"", [])}
        self._linked: dict[bytes, list[tuple[HashedArea, bytes]]] = {}
        for use in uses:
            for own, other in ((use.user_hash, use.used_hash), (use.used_hash, use.user_hash)):
                for area in self._by_hash.get(own, [])[:1]:
                    self._linked.setdefault(other, []).append((area, hashed_path_of(use.used_key)))

    @property
    def is_exhausted(self) -> bool:
        return self._work_left <= 0

    def matches(self, theirs: HashedArea) -> list[Match]:
        if theirs.shape in MATCHED_BY_HASH:
            return self._without_a_path.matches(theirs)

        path = hashed_path_of(theirs.index_key)
        found, by_anchors = [], not self.is_exhausted
        for match in self._at_above_and_beneath(theirs, path, by_anchors):
            found.append(_at_its_worst(match) if theirs.rolled_up or match.mine.rolled_up else match)
            self._work_left -= _WORK_OF_A_MATCH
            if self._work_left <= 0:
                break
        if theirs.shape == "symbol":
            for mine in self._by_hash.get(theirs.hash, ()):
                found.append(Match(self._in_one_symbol(mine, theirs, by_anchors), path, mine, theirs))
            found += [
                Match(_DEPENDENCY, place, mine, theirs) for mine, place in self._linked.get(theirs.hash, ())
            ]
        if theirs.base and path in self._with_lines:
            conflicting, alike = self._meeting(path, self._with_lines[path], theirs, by_anchors)
            for grade, area in ((files.TOUCHING_LINES, conflicting), (files.SAME_CHANGE, alike)):
                if area:
                    found.append(Match(grade, path, area, theirs))
        return [files.by_kind(m) if theirs.file_kind or m.mine.file_kind else m for m in found]

    def _in_one_symbol(self, mine: HashedArea, theirs: HashedArea, by_anchors: bool) -> Grade:
        if grade := files.as_wholes(mine, theirs):
            return grade
        if not files.lines_compare(mine, theirs, by_anchors):
            return files.SAME_SYMBOL
        conflicting, alike = self._meeting(mine, [mine], theirs, by_anchors)
        if conflicting:
            return files.TOUCHING_LINES_OF_A_SYMBOL
        return files.SAME_CHANGE if alike else files.OTHER_LINES_OF_A_SYMBOL

    def _meeting(
        self, key: bytes | HashedArea, mine: list[HashedArea], theirs: HashedArea, by_anchors: bool
    ) -> Meeting:
        """Compares the ranges of some areas of mine with theirs. `key` names that list of areas."""
        lines = self._lines.get(key) or self._lines.setdefault(key, ChangedLines(mine))
        work_before = lines.work
        found = lines.meeting(theirs, by_anchors)
        self._work_left -= lines.work - work_before
        return found

    def _at_or_above(self, path: bytes) -> list[HashedArea]:
        if (areas := self._above.get(path)) is None:
            areas, own = self._at_or_above(path[PARENT]), self._by_path.get(path)
            areas = self._above[path] = areas + own if own else areas
        return areas

    def _at_above_and_beneath(self, theirs: HashedArea, path: bytes, by_anchors: bool) -> Iterator[Match]:
        """Yields matches with my areas at the same path, in its parents, and beneath it."""
        for mine in self._by_path.get(path, ()):
            if grade := self._at_one_place(mine, theirs, by_anchors):
                yield Match(grade, path, mine, theirs)
        for mine in self._at_or_above(path[PARENT]) if path else ():
            if grade := self._covers(mine, theirs):
                yield Match(grade, path, mine, theirs)
        if theirs.shape != "symbol":
            first = bisect_left(self._sorted_paths, path + b"\0")
            for beneath in self._sorted_paths[first : bisect_left(self._sorted_paths, path + b"\xff", first)]:
                for mine in self._by_path[beneath]:
                    if grade := self._covers(theirs, mine):
                        yield Match(grade, beneath, mine, theirs)

    def _at_one_place(self, mine: HashedArea, theirs: HashedArea, by_anchors: bool) -> Grade | None:
        if mine.shape in FILES and theirs.shape in FILES:
            return files.in_one_file(mine, theirs, by_anchors)
        if "path" in (mine.shape, theirs.shape):  # The other area shows that this path is a directory.
            return _DIRECTORY
        has_symbol = "symbol" in (mine.shape, theirs.shape)
        return _DIRECTORY if not has_symbol and self._intersect(mine, theirs) else None

    def _covers(self, outer: HashedArea, inner: HashedArea) -> Grade | None:
        """Returns the grade of an area against one that lies beneath its path, if they overlap."""
        if outer.shape == "symbol":
            return None
        if inner.shape in FILES:
            return _COVERED_FILE if outer.shape != "glob" or self._glob_matches(outer, inner) else None
        return _DIRECTORY if outer.shape == "path" or self._intersect(outer, inner) else None

    def _glob_matches(self, glob: HashedArea, file: HashedArea) -> bool:
        if self._work_left <= 0:
            return True
        path = self._spelled_paths.get(file) or self._spelled_paths.setdefault(file, "/".join(_place(file)))
        patterns = self._patterns_of(glob)
        self._work_left -= 20 + 2 * len(patterns)
        depth = path.count("/") + 1
        for pattern in patterns:
            if pattern.least_depth <= depth and pattern.needle in path:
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
                self._patterns[area] = self._parse_glob(Area(area.kind, area.value))
            else:
                self._patterns[area] = (Pattern.beneath(_place(area)),)
        return self._patterns[area]

    def _parse_glob(self, glob: Area) -> tuple[Pattern, ...]:
        """Only a glob that no matcher has lately parsed is charged to the budget."""
        with _parsed_globs_lock:
            patterns = _parsed_globs.get(glob)
        if patterns is None:
            patterns = parse(glob).patterns
            self._work_left -= 15 * _size(patterns)
            with _parsed_globs_lock:
                _parsed_globs[glob] = patterns
        return patterns


def _size(patterns: tuple[Pattern, ...]) -> int:
    return sum(20 + pattern.weight for pattern in patterns)


_parsed_globs: LRUCache[Area, tuple[Pattern, ...]] = LRUCache(_MOST_GLOB_CHARS_KEPT, _size)
_parsed_globs_lock = threading.Lock()


def _place(area: HashedArea) -> tuple[str, ...]:
    assert area.kind and area.value
    if not area.index_key:
        return ()
    # A star is literal only in a file's name. A directory here may come from `without_guesses`.
    return parse(Area(area.kind, area.value), observed=area.shape in FILES).place


def _add_unless_alike(areas: list[HashedArea], area: HashedArea) -> None:
    """Keeps at most two versions of each sort of area, which is enough for one to differ from any other."""
    versions = [(other.base, other.result) for other in areas if _sort_of(other) == _sort_of(area)]
    if (area.base, area.result) not in versions and len(versions) < 2:
        areas.append(area)


def _sort_of(area: HashedArea) -> tuple[object, ...]:
    return area.shape, area.rolled_up, area.change, area.file_kind, area.anchors is None


def _at_its_worst(match: Match) -> Match:
    """A rolled-up area may hide the very symbol or lines of the other side, so it counts as if it did."""
    if all(area.rolled_up or area.shape == "symbol" or area.base for area in (match.mine, match.theirs)):
        return Match(
            Grade.of(match.grade.level, "high", reasons.ROLLED_UP), match.place, match.mine, match.theirs
        )
    return match
