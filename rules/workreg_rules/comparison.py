"""Comparing my areas with those of other items, to find each overlap's level, risk and shared areas."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.matching.hashing import SEGMENT_BYTES, CodeUse, HashedArea
from workreg_contracts.matching.matcher import MATCHING_WORK, NEIGHBOURS, Grade, Match, Matcher, spelling
from workreg_contracts.views import Level, Risk, SharedArea, ShownArea
from workreg_rules.area_index import Holder
from workreg_rules.model import ItemRow


class Shared(Struct, frozen=True, gc=False):
    """What two items share. `count` is of distinct files, directories and services.

    `areas` has the riskiest named ones, and `places` has the strongest match at each of them.
    """

    level: Level
    risk: Risk
    count: int
    areas: list[SharedArea]
    places: Mapping[bytes, Match] = {}

    def mirrored(self) -> "Shared":
        areas = [SharedArea(area.theirs, area.mine, area.level, area.risk) for area in self.areas]
        return Shared(self.level, self.risk, self.count, areas, self.places)


class _Listed(Struct, frozen=True, gc=False):
    """A match as an overlap lists it. It is worked out once, however many items hold the area.

    `order` puts the riskiest first. Both sides arrive at one order, so neither undoes the other's result.
    `files_directory` is the directory of the shared file, if the match is of a file.
    """

    order: tuple[object, ...]
    match: Match
    shown: SharedArea | None
    files_directory: bytes | None


_order = attrgetter("order")


def may_overlap(mine: ItemRow, theirs: ItemRow) -> bool:
    """An agent tree does not warn itself, and a branch item or claim does not warn the work it stands for."""
    if theirs.ended_at or mine.root_id == theirs.root_id:
        return False
    if mine.branch != theirs.branch or mine.branch is None or mine.repo != theirs.repo:
        return True
    kinds = (mine.kind, theirs.kind)
    return "branch" not in kinds and not ("claim" in kinds and mine.owner == theirs.owner)


def is_exact(match: Match) -> bool:
    """Whether both sides name the very place, as opposed to one of them covering it."""
    return match.mine.index_key == match.theirs.index_key


def rank_of(grade: Grade, exact: bool = False) -> int:
    """Orders matches by their grade, and puts exact ones first within a grade."""
    return 2 * grade.strength + exact


class Comparison:
    """Matches each distinct area once, however many items hold it.

    `best` has each holder's strongest match and `ranks` its rank, not counting files that merely share a
    directory. The constructor reads nothing that changes, so it may run in a thread.
    """

    def __init__(
        self,
        mine: Iterable[HashedArea],
        holders: Mapping[HashedArea, Sequence[Holder]],
        uses: Iterable[CodeUse] = (),
        work: int = MATCHING_WORK,
    ) -> None:
        matcher = Matcher(mine, uses, work)
        self.holders = holders
        self.matches = {area: found for area in holders if (found := matcher.matches(area))}
        self.is_exhausted = matcher.is_exhausted
        self.best: dict[Holder, Match] = {}
        self.ranks: dict[Holder, int] = {}
        self._first_file_in = matcher.first_file_in
        self._areas_of: dict[Holder, list[HashedArea]] = {}
        self._listed: dict[bool, dict[HashedArea, list[_Listed]]] = {True: {}, False: {}}
        self._listed_neighbours: dict[bool, dict[HashedArea, _Listed]] = {True: {}, False: {}}
        self.neighbours: dict[bytes, Mapping[Holder, HashedArea]] = {}
        strongest = [
            found[0] if len(found) == 1 else max(found, key=_rank) for found in self.matches.values()
        ]
        for match in sorted(strongest, key=_rank):
            area, of_area = match.theirs, dict.fromkeys(holders[match.theirs], match)
            self.best.update(of_area)
            self.ranks.update(dict.fromkeys(of_area, _rank(match)))
            for holder in of_area:
                self._areas_of.setdefault(holder, []).append(area)

    def add_neighbours(self, files_in: Mapping[bytes, Mapping[Holder, HashedArea]]) -> None:
        """Takes from an index the holders of files in the directories where I have files too."""
        self.neighbours = {place: files_in[place] for place in self._first_file_in if place in files_in}

    def neighbouring(self) -> set[Holder]:
        return set().union(*self.neighbours.values())

    def shared_with(self, holder: Holder, *, goes_first: bool = True) -> Shared | None:
        """Of two items that each compare themselves with the other, exactly one `goes_first`."""
        known = self._listed[goes_first]
        listed: list[_Listed] = []
        for area in self._areas_of.get(holder, ()):
            if area not in known:
                known[area] = [_listed(match, goes_first) for match in self.matches[area]]
            listed += known[area]
        with_a_shared_file = {each.files_directory for each in listed}
        known_neighbours = self._listed_neighbours[goes_first]
        for directory, first_files in self.neighbours.items():
            if (
                holder in first_files
                and directory not in with_a_shared_file
                and (theirs := first_files.get(holder))
            ):
                if theirs not in known_neighbours:
                    match = Match(NEIGHBOURS, directory, self._first_file_in[directory], theirs)
                    known_neighbours[theirs] = _listed(match, goes_first)
                listed.append(known_neighbours[theirs])
        listed.sort(key=_order)
        return _summarise(listed) if listed else None

    def match_count(self, holders: Collection[Holder]) -> int:
        """Returns about how many matches `shared_with` would go through for these holders."""
        areas = (area for holder in holders for area in self._areas_of.get(holder, ()))
        return sum(map(len, map(self.matches.__getitem__, areas)))


def _rank(match: Match) -> int:
    return rank_of(match.grade, is_exact(match))


def _listed(match: Match, goes_first: bool) -> _Listed:
    grade, mine, theirs = match.grade, match.mine, match.theirs
    one, other = spelling(mine), spelling(theirs)
    if swapped := other < one:
        one, other = other, one
    order = (
        -grade.strength,
        mine.index_key != theirs.index_key,
        one,
        other,
        match.place,
        swapped == goes_first,
    )
    shown = None
    if mine.kind and mine.value and theirs.kind and theirs.value:
        sides = ShownArea(mine.kind, mine.value), ShownArea(theirs.kind, theirs.value)
        shown = SharedArea(*sides, grade.level, grade.risk)
    return _Listed(order, match, shown, None if grade.level == "directory" else match.place[:-SEGMENT_BYTES])


def _summarise(listed: list[_Listed]) -> Shared:
    """Lists each place by its first match, and by every pair of symbols there."""
    places: dict[bytes, Match] = {}
    symbol_pairs: set[tuple[bytes, bytes]] = set()
    shown: list[SharedArea] = []
    for each in listed:
        match = each.match
        if first := places.get(match.place):
            pair = match.mine.hash, match.theirs.hash
            is_listed = pair in symbol_pairs or pair == (first.mine.hash, first.theirs.hash)
            if is_listed or match.grade.level not in ("symbol", "dependency"):
                continue
            symbol_pairs.add(pair)
        else:
            places[match.place] = match
        if each.shown:
            shown.append(each.shown)
    grade = listed[0].match.grade
    return Shared(grade.level, grade.risk, len(places), shown[: limits.SHARED_AREAS_SHOWN], places)
