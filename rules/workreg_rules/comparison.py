"""My areas against everyone else's: each overlap's level, risk and shared areas."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.matching.hashing import SEGMENT_BYTES, CodeUse, HashedArea
from workreg_contracts.matching.matcher import NEIGHBOURS, Grade, Match, Matcher, spelling
from workreg_contracts.views import Level, Risk, SharedArea, ShownArea
from workreg_rules.model import ItemBrief

_strength = attrgetter("grade.strength")


class Shared(Struct, frozen=True):
    """`count` is of distinct files, directories and services. `areas` has the riskiest named ones."""

    level: Level
    risk: Risk
    count: int
    areas: list[SharedArea]

    def mirrored(self) -> "Shared":
        areas = [SharedArea(area.theirs, area.mine, area.level, area.risk) for area in self.areas]
        return Shared(self.level, self.risk, self.count, areas)


def may_overlap(mine: ItemBrief, theirs: ItemBrief) -> bool:
    """An agent tree does not warn itself, nor a branch item or a claim the work that it stands for."""
    if not theirs.live or mine.root_id == theirs.root_id:
        return False
    if (mine.repo, mine.branch) != (theirs.repo, theirs.branch) or mine.branch is None:
        return True
    kinds = (mine.kind, theirs.kind)
    return "branch" not in kinds and not ("claim" in kinds and mine.owner == theirs.owner)


class Comparison:
    """Each distinct area is matched once, however many items hold it."""

    def __init__(
        self,
        mine: Iterable[HashedArea],
        holders: Mapping[HashedArea, Sequence[str]],
        uses: Iterable[CodeUse] = (),
    ) -> None:
        matcher = Matcher(mine, uses)
        self.holders = holders
        self.matches = {area: found for area in holders if holders[area] and (found := matcher.matches(area))}
        self.strongest: dict[str, Grade] = {}
        self._areas_of: dict[str, list[HashedArea]] = {}
        self._shared: dict[tuple[tuple[HashedArea, ...], bool], Shared] = {}
        best = [found[0] if len(found) == 1 else max(found, key=_strength) for found in self.matches.values()]
        for match in sorted(best, key=_strength, reverse=True):
            for item_id in holders[match.theirs]:
                if item_id in self.strongest:
                    self._areas_of[item_id].append(match.theirs)
                else:
                    self.strongest[item_id], self._areas_of[item_id] = match.grade, [match.theirs]

    def shared_with(self, item_id: str, *, goes_first: bool = True) -> Shared:
        """For one of the items in `strongest`. Of two items that compare themselves, one `goes_first`."""
        areas = tuple(self._areas_of[item_id])
        if (shared := self._shared.get((areas, goes_first))) is None:
            matches = [match for area in areas for match in self.matches[area]]
            if len(matches) > 1:
                matches.sort(key=lambda match: _precedence(match, goes_first))
            shared = self._shared[areas, goes_first] = _summarise(matches)
        return shared


def _precedence(match: Match, goes_first: bool) -> tuple[object, ...]:
    """Riskiest first. Both sides arrive at the same order, so neither's recomputation undoes the other's."""
    one, other = spelling(match.mine), spelling(match.theirs)
    if swapped := other < one:
        one, other = other, one
    apart = match.mine.index_key != match.theirs.index_key
    return -match.grade.strength, apart, one, other, match.place, swapped == goes_first


def _summarise(matches: list[Match]) -> Shared:
    """Lists each place by its first match, and by every pair of symbols there."""
    pairs_at: dict[bytes, set[tuple[bytes, bytes]]] = {}
    holding_shared_files: set[bytes] = set()
    shown: list[SharedArea] = []
    for match in matches:
        grade, place, mine, theirs = match.grade, match.place, match.mine, match.theirs
        if grade.level != "directory":
            holding_shared_files.add(place[:-SEGMENT_BYTES])
        elif grade is NEIGHBOURS and place in holding_shared_files:
            continue
        if place not in pairs_at:
            pairs_at[place] = {(mine.hash, theirs.hash)}
        elif grade.level in ("symbol", "dependency") and (mine.hash, theirs.hash) not in pairs_at[place]:
            pairs_at[place].add((mine.hash, theirs.hash))
        else:
            continue
        if (
            mine.kind
            and mine.value
            and theirs.kind
            and theirs.value
            and len(shown) < limits.SHARED_AREAS_SHOWN
        ):
            sides = ShownArea(mine.kind, mine.value), ShownArea(theirs.kind, theirs.value)
            shown.append(SharedArea(*sides, grade.level, grade.risk))
    return Shared(matches[0].grade.level, matches[0].grade.risk, len(pairs_at), shown)
