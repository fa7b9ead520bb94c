"""Globs: `*`, `**`, `?` and `{a,b}`. Every test takes time polynomial in the pattern's length."""

import fnmatch
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError

Segments = tuple[str, ...]
ANY_DEPTH = "**"
_WILDCARDS = re.compile(r"[*?]")
_BRACE_SYNTAX = re.compile(r"[{,}]")


def has_wildcard(segment: str) -> bool:
    return "*" in segment or "?" in segment


def expand_braces(text: str) -> list[str]:
    """Every text that the braces stand for. Braces with no comma or no partner are literal."""
    if len(text) > limits.AREA_VALUE_CHARS:
        raise WorkError(Code.TOO_LARGE, f"a glob may have up to {limits.AREA_VALUE_CHARS} characters")
    done: list[str] = []
    waiting = [text]
    while waiting:
        pattern = waiting.pop()
        cuts = _outermost_group(pattern)
        if cuts is None:
            done.append(pattern)
            continue
        if len(done) + len(waiting) + len(cuts) - 1 > limits.GLOB_EXPANSIONS:
            raise WorkError(Code.TOO_LARGE, f"a glob may have up to {limits.GLOB_EXPANSIONS} expansions")
        before, after = pattern[: cuts[0]], pattern[cuts[-1] + 1 :]
        choices = [pattern[cuts[n] + 1 : cuts[n + 1]] for n in range(len(cuts) - 1)]
        waiting.extend(before + choice + after for choice in reversed(choices))
    return done


def _outermost_group(pattern: str) -> list[int] | None:
    """The positions of the opening brace, the commas and the closing brace of the first group."""
    first: list[int] | None = None
    open_groups: list[list[int]] = []
    for mark in _BRACE_SYNTAX.finditer(pattern):
        if mark.group() == "{":
            open_groups.append([mark.start()])
        elif open_groups:
            open_groups[-1].append(mark.start())
            if mark.group() == "}":
                group = open_groups.pop()
                if len(group) > 2 and (first is None or group[0] < first[0]):
                    first = group
    return first


class Pattern:
    """One expansion of a glob, as segments. It names files, so it never ends in `**`."""

    __slots__ = ("least_depth", "literal", "needle", "segments", "weight")

    def __init__(self, segments: Segments, *, literal: int = 0) -> None:
        """The first `literal` segments are names, whatever characters they hold."""
        if len(segments) > literal and segments[-1] == ANY_DEPTH:
            segments = (*segments, "*")
        self.segments = segments
        self.literal = literal
        self.weight = sum(map(len, segments))
        self.least_depth = len(segments) - segments[literal:].count(ANY_DEPTH)
        self.needle = max((run for part in segments for run in _WILDCARDS.split(part)), key=len)

    @classmethod
    def beneath(cls, directory: Segments) -> "Pattern":
        return cls((*directory, ANY_DEPTH), literal=len(directory))

    @property
    def anchor(self) -> Segments:
        """The leading directories that hold no wildcard."""
        count = self.literal
        while count < len(self.segments) - 1 and not has_wildcard(self.segments[count]):
            count += 1
        return self.segments[:count]

    def matches(self, path: Segments) -> bool:
        return self.intersects(Pattern(path, literal=len(path)))

    def intersects(self, other: "Pattern") -> bool:
        """Whether some path matches both."""
        mine, theirs = self.segments, other.segments

        def agree(i: int, j: int) -> bool:
            left_is_name = i < self.literal or not has_wildcard(mine[i])
            right_is_name = j < other.literal or not has_wildcard(theirs[j])
            if left_is_name and right_is_name:
                return mine[i] == theirs[j]
            if right_is_name:
                return _segment_regex(mine[i]).match(theirs[j]) is not None
            if left_is_name:
                return _segment_regex(theirs[j]).match(mine[i]) is not None
            return _segments_intersect(mine[i], theirs[j])

        return _can_align(self._repeats(), other._repeats(), agree)

    def _repeats(self) -> list[bool]:
        return [n >= self.literal and part == ANY_DEPTH for n, part in enumerate(self.segments)]


@lru_cache(maxsize=4_096)
def _segment_regex(segment: str) -> re.Pattern[str]:
    # fnmatch emits atomic groups, so stars do not backtrack into each other.
    return re.compile(fnmatch.translate(segment.replace("[", "[[]")))


@lru_cache(maxsize=4_096)
def _segments_intersect(left: str, right: str) -> bool:
    def agree(i: int, j: int) -> bool:
        return left[i] == right[j] or left[i] == "?" or right[j] == "?"

    return _can_align([c == "*" for c in left], [c == "*" for c in right], agree)


def _can_align(left: Sequence[bool], right: Sequence[bool], agree: Callable[[int, int], bool]) -> bool:
    """Whether two token sequences can spell one thing.

    A token marked true stands for any run of tokens; two others must `agree`. This serves both
    for `**` among segments and for `*` among characters.
    """
    if any(left) and any(right):
        # Each side's run can swallow the other's middle, so only the two ends constrain.
        head = min(left.index(True), right.index(True))
        tail = min(left[::-1].index(True), right[::-1].index(True))
        return all(agree(n, n) for n in range(head)) and all(
            agree(len(left) - n, len(right) - n) for n in range(1, tail + 1)
        )
    if any(right):
        return _can_align(right, left, lambda i, j: agree(j, i))
    # Only the latest run ever needs to grow: the earlier ones have already found their shortest fit.
    i = j = 0
    resume: tuple[int, int] | None = None
    while j < len(right):
        if i < len(left) and left[i]:
            i += 1
            resume = (i, j)
        elif i < len(left) and agree(i, j):
            i, j = i + 1, j + 1
        elif resume is None:
            return False
        else:
            i, j = resume = (resume[0], resume[1] + 1)
    return all(left[i:])
