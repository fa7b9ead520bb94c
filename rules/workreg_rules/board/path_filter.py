"""Which items and overlaps lie on a path. An item does if a `check` of the path would warn of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from workreg_contracts import limits
from workreg_contracts.areas import BY_NAME, Area
from workreg_contracts.ledger.entries import Scope
from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.matching.matcher import Matcher, without_guesses
from workreg_contracts.views import SharedArea, ShownArea
from workreg_rules.board.selection import SeenOverlap
from workreg_rules.items.area_index import Holders
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.visibility import guesses_count

# The two areas of such a pair may lie in different files, and either of them puts the overlap on the path.
_LEVELS_ACROSS_FILES = ("dependency", "symbol")


def typed_areas(text: str) -> list[Area]:
    """Reads a file, a directory, a glob, `file.ext#Symbol`, `service:NAME` or `crate:NAME`.

    There is no checkout here in which to look, so a name with no extension is both a file and a directory.
    """
    for kind in BY_NAME:
        if text.startswith(f"{kind}:"):
            return [Area(kind, text.removeprefix(f"{kind}:"))]
    [area] = Scope(paths=(text.strip().lstrip("/") or ".",)).areas
    may_be_a_directory = area.kind == "path" and "." not in area.value.rpartition("/")[2][1:]
    return [area, Area("directory", area.value)] if may_be_a_directory else [area]


class PathFilter:
    """`areas_of` has the areas by which each item meets the path."""

    def __init__(self, org: Organisation, wanted: Sequence[HashedArea]) -> None:
        self.wanted = wanted
        self.areas_of: dict[str, list[HashedArea]] = {}
        self._org = org
        self._met: set[tuple[str | None, str | None]] = set()

    def add(self, near: Mapping[HashedArea, Holders], seen: Collection[str]) -> None:
        """Takes the areas of one repository that are near the path, and keeps the holders in `seen`."""
        matcher = Matcher(self.wanted)

        def meets(area: HashedArea) -> bool:
            if area.shape == "mapped":
                return area.hash == self.wanted[0].hash
            return any(match.grade.risk != "low" for match in matcher.matches(area))

        for area, holders in near.items():
            rows = [holder.row for holder in holders if holder.row.id in seen]
            if rows and not meets(area):
                is_widened = area.shape == "glob" and meets(without_guesses(area))
                rows = [row for row in rows if is_widened and not guesses_count(self._org, row)]
            for row in rows:
                self.areas_of.setdefault(row.id, []).append(area)
                self._met.add((area.kind, area.value))

    def touching(self, overlaps: Iterable[SeenOverlap]) -> list[SeenOverlap]:
        """Returns the overlaps that have a side on the path. Only these can be on it."""
        met = self.areas_of
        return [each for each in overlaps if each.sides[0].id in met or each.sides[-1].id in met]

    def keeps(self, overlap: SeenOverlap, shared: Sequence[SharedArea]) -> bool:
        """Takes one of the overlaps from `touching`, with its stored areas.

        A restricted overlap stays, since leaving it out would tell where it is. So does one that has more
        shared areas than are stored, if both of its sides are on the path.
        """
        if overlap.is_restricted or any(self.has(overlap, area) for area in shared):
            return True
        is_cut = len(shared) >= limits.SHARED_AREAS_SHOWN
        return is_cut and all(side.id in self.areas_of for side in overlap.sides)

    def has(self, overlap: SeenOverlap, shared: SharedArea) -> bool:
        """A service is on the path if the organisation's file maps the path to it."""
        sides = self._is_met(shared.mine), self._is_met(shared.theirs)
        if shared.level != "service":
            return any(sides) if shared.level in _LEVELS_ACROSS_FILES else all(sides)
        return any(sides) or any(
            name.casefold() == shared.mine.value.casefold() and any(map(paths.meets, self.areas_of[side.id]))
            for side in overlap.sides
            if side.id in self.areas_of
            for name, paths in self._org.service_paths.get(side.repo, {}).items()
        )

    def _is_met(self, area: ShownArea) -> bool:
        return (area.kind, area.value) in self._met
