"""The paths that an organisation's file names with globs, against which stored areas are tested."""

from collections.abc import Iterable
from functools import lru_cache

from workreg_contracts.areas import Area, Meaning, parse
from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.paths.globs import Pattern

# No pattern spells this name, so one that matches it matches any name in its place.
_ANY_NAME = "\0"


class PathSet:
    def __init__(self, globs: Iterable[str]) -> None:
        self._patterns = [pattern for glob in globs for pattern in parse(Area("glob", glob)).patterns]

    def covers(self, area: HashedArea) -> bool:
        """Whether all of the area is in the set."""
        if (meaning := _meaning(area)) is None:
            return False
        if meaning.kind in ("path", "symbol"):
            return self._has(meaning.place)
        return self._has((*meaning.place, _ANY_NAME)) and self._has((*meaning.place, _ANY_NAME, _ANY_NAME))

    def meets(self, area: HashedArea) -> bool:
        """Whether some of the area is in the set. A glob or directory that spans the whole root is not."""
        if (meaning := _meaning(area)) is None or not meaning.place:
            return False
        if meaning.kind in ("path", "symbol"):  # A path may name a directory.
            is_above = (
                meaning.kind == "path" and own.anchor[: len(meaning.place)] == meaning.place
                for own in self._patterns
            )
            return self._has(meaning.place) or any(is_above)
        patterns = meaning.patterns or (Pattern.beneath(meaning.place),)
        return any(own.intersects(pattern) for own in self._patterns for pattern in patterns)

    def has_file(self, path: str) -> bool:
        return self._has(_file(Area("path", path)).place)

    def _has(self, file: tuple[str, ...]) -> bool:
        return any(pattern.matches(file) for pattern in self._patterns)


def _meaning(area: HashedArea) -> Meaning | None:
    if not (area.kind and area.value) or area.kind in ("service", "crate"):
        return None
    plain = Area(area.kind, area.value)
    return parse(plain) if area.shape in ("glob", "directory") else _file(plain)


@lru_cache(maxsize=4_096)
def _file(area: Area) -> Meaning:
    return parse(area, observed=True)
