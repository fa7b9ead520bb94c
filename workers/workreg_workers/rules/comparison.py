"""My areas against everyone else's: each overlap's level, risk and shared areas."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.views import Level, Risk, SharedArea, ShownArea
from workreg_store.rows import CodeUse, HashedArea, ItemRow
from workreg_workers.rules.hashing import STEP
from workreg_workers.rules.matching import Match, Matcher, spelling


class Shared(Struct, frozen=True):
    """`count` is of distinct files, directories and services. `areas` has the riskiest named ones."""

    level: Level
    risk: Risk
    count: int
    areas: list[SharedArea]

    def mirrored(self) -> "Shared":
        areas = [SharedArea(area.theirs, area.mine, area.level, area.risk) for area in self.areas]
        return Shared(self.level, self.risk, self.count, areas)


def may_overlap(mine: ItemRow, theirs: ItemRow) -> bool:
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
        self.strongest: dict[str, Match] = {}
        self._areas_of: dict[str, list[HashedArea]] = {}
        self._shared: dict[frozenset[HashedArea], Shared] = {}
        best = [max(found, key=lambda match: match.strength) for found in self.matches.values()]
        for match in sorted(best, key=lambda match: match.strength):
            for item_id in holders[match.theirs]:
                self.strongest[item_id] = match
                self._areas_of.setdefault(item_id, []).append(match.theirs)

    def shared_with(self, item_id: str) -> Shared:
        """For one of the items in `strongest`."""
        areas = frozenset(self._areas_of[item_id])
        if areas not in self._shared:
            self._shared[areas] = _summarise(match for area in areas for match in self.matches[area])
        return self._shared[areas]


def _precedence(match: Match) -> tuple[object, ...]:
    """Riskiest first. Both sides arrive at the same order, so neither's recomputation undoes the other's."""
    risk, level = match.strength
    sides = sorted((spelling(match.mine), spelling(match.theirs)))
    return -risk, -level, match.mine.spot != match.theirs.spot, sides, match.place


def _summarise(matches: Iterable[Match]) -> Shared:
    by_place: dict[bytes, list[Match]] = {}
    for match in matches:
        by_place.setdefault(match.place, []).append(match)
    holding_shared_files = {
        place[:-STEP] for place, found in by_place.items() if any(m.level != "directory" for m in found)
    }

    listed: list[Match] = []
    count = 0
    for place, found in by_place.items():
        first, *rest = sorted(found, key=_precedence) if len(found) > 1 else found
        if first.merely_neighbours and place in holding_shared_files:
            continue
        count += 1
        pairs = {
            (match.mine.hash, match.theirs.hash): match
            for match in reversed([first, *rest])
            if match is first or match.level in ("symbol", "dependency")
        }
        listed += pairs.values()
    listed.sort(key=_precedence)

    named = (match for match in listed if match.mine.shape != "secret")
    shown = [
        SharedArea(_shown(match.mine), _shown(match.theirs), match.level, match.risk)
        for match, _ in zip(named, range(limits.SHARED_AREAS_SHOWN), strict=False)
    ]
    return Shared(listed[0].level, listed[0].risk, count, shown)


def _shown(area: HashedArea) -> ShownArea:
    assert area.kind is not None and area.value is not None
    return ShownArea(area.kind, area.value)
