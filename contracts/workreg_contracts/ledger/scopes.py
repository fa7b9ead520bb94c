"""What a claim's scope means as areas, and where two scopes meet."""

from collections.abc import Iterator
from contextlib import suppress

from workreg_contracts.areas import Area, Meaning, parse, typed_path
from workreg_contracts.errors import WorkError
from workreg_contracts.globs import Pattern, Segments
from workreg_contracts.ledger.entries import Scope


def areas_of(scope: Scope) -> list[Area]:
    return [*map(typed_path, scope.paths), *(Area("crate", name) for name in scope.crates)]


def shared(mine: Scope, theirs: Scope) -> list[tuple[Area, Area]]:
    """For a ledger with no registry to ask. An area that is not valid meets nothing."""
    others = list(_meanings(theirs))
    return [(area, other) for area, one in _meanings(mine) for other, two in others if _meet(one, two)]


def _meanings(scope: Scope) -> Iterator[tuple[Area, Meaning]]:
    for area in areas_of(scope):
        with suppress(WorkError):
            yield area, parse(area)


def _meet(one: Meaning, two: Meaning) -> bool:
    if "crate" in (one.kind, two.kind):
        return one == two
    if one.kind == two.kind == "glob":
        return any(a.intersects(b) for a in one.patterns for b in two.patterns)
    if "glob" in (one.kind, two.kind):
        glob, path = (one, two) if one.kind == "glob" else (two, one)
        if path.kind == "directory":
            return any(each.intersects(Pattern.beneath(path.place)) for each in glob.patterns)
        return _is_within(glob.place, path.place) or any(each.matches(path.place) for each in glob.patterns)
    return _is_within(one.place, two.place) or _is_within(two.place, one.place)


def _is_within(inner: Segments, outer: Segments) -> bool:
    return inner[: len(outer)] == outer
