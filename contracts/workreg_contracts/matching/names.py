"""Comparing two lists of changed names as the registry does, for callers that have both."""

from collections.abc import Iterable
from typing import NamedTuple

from workreg_contracts.areas import parse
from workreg_contracts.matching.by_hash import ByHash
from workreg_contracts.matching.hashing import AreaHasher, HashedArea
from workreg_contracts.names import NameChange


class Clash(NamedTuple):
    mine: NameChange
    theirs: NameChange
    reason: str


def clashes(mine: Iterable[NameChange], theirs: Iterable[NameChange]) -> list[Clash]:
    own, others, index = _hashed(mine), _hashed(theirs), ByHash()
    for area in own:
        index.add(area)
    matches = (match for area in others for match in index.matches(area))
    return [Clash(own[match.mine], others[match.theirs], match.grade.reason) for match in matches]


def _hashed(names: Iterable[NameChange]) -> dict[HashedArea, NameChange]:
    hasher = AreaHasher(b"")
    return {hasher.name(name, parse(name.area, observed=True)): name for name in names}
