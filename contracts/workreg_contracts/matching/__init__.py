"""Deciding whether two areas overlap. The registry and the commands that work without it both use this."""

from collections.abc import Iterable
from contextlib import suppress

from workreg_contracts.areas import Area, parse
from workreg_contracts.errors import WorkError
from workreg_contracts.matching.hashing import AreaHasher, HashedArea
from workreg_contracts.matching.matcher import Matcher


def overlapping(
    mine: Iterable[Area], theirs: Iterable[Area], *, theirs_observed: bool = False
) -> list[tuple[Area, Area]]:
    """Returns the pairs that share more than a parent directory. An invalid area overlaps nothing."""
    own, others = _hashed(mine, observed=False), _hashed(theirs, observed=theirs_observed)
    matcher = Matcher(own)
    matches = (match for area in others for match in matcher.matches(area))
    return list(dict.fromkeys((own[match.mine], others[match.theirs]) for match in matches))


def _hashed(areas: Iterable[Area], *, observed: bool) -> dict[HashedArea, Area]:
    hasher, found = AreaHasher(b""), {}
    for area in areas:
        with suppress(WorkError):
            found[hasher.area(area, parse(area, observed=observed))] = area
    return found
