"""Finding which of my areas overlap one of someone else's, and at what level and risk."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import msgspec

from workreg_contracts import reasons
from workreg_contracts.areas import Area, parse
from workreg_contracts.globs import Pattern
from workreg_contracts.matching.by_hash import ByHash
from workreg_contracts.matching.grades import Grade, Match
from workreg_contracts.matching.hashing import (
    MATCHED_BY_HASH,
    SEGMENT_BYTES,
    CodeUse,
    HashedArea,
    hashed_path_of,
)
from workreg_contracts.matching.lines import ChangedLines

# This budget is about two seconds of matching. Once it is spent, a glob counts as its directory, and each
# of their areas is matched with only one of mine.
MATCHING_WORK = 60_000_000
_WORK_OF_A_MATCH = 150
FILES = ("path", "symbol")
_MOST_GLOB_CHARS_KEPT = 400_000


NEIGHBOURS = Grade.of("directory", "low", reasons.NEIGHBOURING_FILES)
_DIRECTORY = Grade.of("directory", "medium", reasons.SAME_DIRECTORY)
_DEPENDENCY = Grade.of("dependency", "medium", reasons.USED_SYMBOL)
_COVERED_FILE = Grade.of("path", "medium", reasons.COVERED_FILE)
_SAME_FILE = Grade.of("path", "medium", reasons.SAME_FILE)
_OTHER_PARTS_OF_A_FILE = Grade.of("path", "low", reasons.OTHER_PARTS_OF_A_FILE)
_TOUCHING_LINES = Grade.of("path", "high", reasons.LINES_CONFLICT)
_SAME_SYMBOL = Grade.of("symbol", "high", reasons.SAME_SYMBOL)
_TOUCHING_LINES_OF_A_SYMBOL = Grade.of("symbol", "high", reasons.LINES_CONFLICT)
_OTHER_LINES_OF_A_SYMBOL = Grade.of("symbol", "low", reasons.OTHER_LINES_OF_A_SYMBOL)


def spelling(area: HashedArea) -> tuple[str, str, str, str, str, bool]:
    """Returns a sort key that both sides agree on, for choosing among areas that match equally well."""
    return area.value or "", area.kind or "", area.shape, area.base or "", area.lines or "", area.rolled_up


def glob_as_directory(area: HashedArea) -> HashedArea:
    """Replaces a glob by the directory before its first wildcard. Other areas stay as they are."""
    return msgspec.structs.replace(area, shape="directory") if area.shape == "glob" else area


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
        with_lines: dict[tuple[bytes, str | None], list[HashedArea]] = {}
        for area in sorted(set(mine), key=spelling):
            if area.shape in MATCHED_BY_HASH:
                self._without_a_path.add(area)
                continue
            _add_unless_alike(self._by_hash, area.hash, area)
            path = hashed_path_of(area.index_key)
            if area.shape in FILES:
                # One symbol stands for its file; the others matter only by their own hashes and lines.
                _add_unless_alike(self._by_path, path, area)
                self.first_file_in.setdefault(path[:-SEGMENT_BYTES], area)
            else:
                self._by_path.setdefault(path, []).append(area)
            if area.base:
                with_lines.setdefault((path, area.base), []).append(area)
        self.first_file_in.pop(b"", None)
        self._sorted_paths = [*sorted(self._by_path), b"\xff"]
        self._above: dict[bytes, list[HashedArea]] = {b"": self._by_path.get(b"", [])}
        self._lines = {blob: ChangedLines(areas) for blob, areas in with_lines.items()}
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

        path, found = hashed_path_of(theirs.index_key), []
        for match in self._at_above_and_beneath(theirs, path):
            found.append(_at_its_worst(match) if theirs.rolled_up or match.mine.rolled_up else match)
            self._work_left -= _WORK_OF_A_MATCH
            if self._work_left <= 0:
                break
        if theirs.shape == "symbol":
            for mine in self._by_hash.get(theirs.hash, ()):
                found.append(Match(_in_one_symbol(mine, theirs), path, mine, theirs))
            found += [
                Match(_DEPENDENCY, place, mine, theirs) for mine, place in self._linked.get(theirs.hash, ())
            ]
        lines = self._lines.get((path, theirs.base)) if theirs.base else None
        if lines and (touching := lines.touching(theirs)):
            found.append(Match(_TOUCHING_LINES, path, touching, theirs))
        return found

    def _at_or_above(self, path: bytes) -> list[HashedArea]:
        if (areas := self._above.get(path)) is None:
            areas, own = self._at_or_above(path[:-SEGMENT_BYTES]), self._by_path.get(path)
            areas = self._above[path] = areas + own if own else areas
        return areas

    def _at_above_and_beneath(self, theirs: HashedArea, path: bytes) -> Iterator[Match]:
        """Yields matches with my areas at the same path, in its parents, and beneath it."""
        for mine in self._by_path.get(path, ()):
            if grade := self._at_one_place(mine, theirs):
                yield Match(grade, path, mine, theirs)
        for mine in self._at_or_above(path[:-SEGMENT_BYTES]) if path else ():
            if grade := self._covers(mine, theirs):
                yield Match(grade, path, mine, theirs)
        if theirs.shape != "symbol":
            first = bisect_left(self._sorted_paths, path + b"\0")
            for beneath in self._sorted_paths[first : bisect_left(self._sorted_paths, path + b"\xff", first)]:
                for mine in self._by_path[beneath]:
                    if grade := self._covers(theirs, mine):
                        yield Match(grade, beneath, mine, theirs)

    def _at_one_place(self, mine: HashedArea, theirs: HashedArea) -> Grade | None:
        if mine.shape in FILES and theirs.shape in FILES:
            are_apart = mine.shape == theirs.shape == "symbol" or _share_a_base(mine, theirs)
            return _OTHER_PARTS_OF_A_FILE if are_apart else _SAME_FILE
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
                self._patterns[area], cost = _parsed_globs.patterns_of(Area(area.kind, area.value))
                self._work_left -= cost
            else:
                self._patterns[area] = (Pattern.beneath(_place(area)),)
        return self._patterns[area]


class _ParsedGlobs:
    """Remembers the patterns of the globs that were lately matched, and forgets them all when it is full."""

    def __init__(self) -> None:
        self._patterns: dict[Area, tuple[Pattern, ...]] = {}
        self._chars = 0

    def patterns_of(self, glob: Area) -> tuple[tuple[Pattern, ...], int]:
        """Also returns how much work it took."""
        if patterns := self._patterns.get(glob):
            return patterns, 0
        patterns = parse(glob).patterns
        chars = sum(20 + pattern.weight for pattern in patterns)
        if self._chars + chars > _MOST_GLOB_CHARS_KEPT:
            self._patterns, self._chars = {}, 0
        self._patterns[glob] = patterns
        self._chars += chars
        return patterns, 15 * chars


_parsed_globs = _ParsedGlobs()


def _place(area: HashedArea) -> tuple[str, ...]:
    assert area.kind and area.value
    if not area.index_key:
        return ()
    # A star is literal only in a file's name. A directory here may come from `glob_as_directory`.
    return parse(Area(area.kind, area.value), observed=area.shape in FILES).place


def _add_unless_alike(lists: dict[bytes, list[HashedArea]], key: bytes, area: HashedArea) -> None:
    """Keeps at most two bases for each shape, which is enough for one to differ from any other base."""
    if key not in lists:
        lists[key] = [area]
        return
    bases = [
        other.base for other in lists[key] if (other.shape, other.rolled_up) == (area.shape, area.rolled_up)
    ]
    if area.base not in bases and len(bases) < 2:
        lists[key].append(area)


def _at_its_worst(match: Match) -> Match:
    """A rolled-up area may hide the very symbol or lines of the other side, so it counts as if it did."""
    if all(area.rolled_up or area.shape == "symbol" or area.base for area in (match.mine, match.theirs)):
        return Match(
            Grade.of(match.grade.level, "high", reasons.ROLLED_UP), match.place, match.mine, match.theirs
        )
    return match


def _share_a_base(mine: HashedArea, theirs: HashedArea) -> bool:
    return mine.base is not None and mine.base == theirs.base


def _in_one_symbol(mine: HashedArea, theirs: HashedArea) -> Grade:
    if not _share_a_base(mine, theirs):
        return _SAME_SYMBOL
    return _TOUCHING_LINES_OF_A_SYMBOL if ChangedLines([mine]).touching(theirs) else _OTHER_LINES_OF_A_SYMBOL
