"""Overlaps grouped by the other side's owner and branch: one person's sessions are one warning."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from workreg.advice.area_names import part_beside
from workreg_contracts.views import RISK_RANK, Advisory, Overlap, SharedArea, known_risk


class Party(NamedTuple):
    owner: str
    repo: str
    branch: str | None


@dataclass(frozen=True)
class Group:
    """`members` has the strongest first. A restricted overlap has no party, and stands alone."""

    party: Party | None
    members: list[Advisory]

    @property
    def strongest(self) -> Advisory:
        return self.members[0]

    @property
    def areas(self) -> list[SharedArea]:
        """Riskiest first. Low risks are left out beside higher ones, and a part's edges beside the part."""
        found = {(area.mine, area.theirs): area for m in self.members for area in m.shared_areas or ()}
        areas = sorted(found.values(), key=lambda area: -RISK_RANK[known_risk(area.risk)])
        areas = [area for area in areas if area.risk != "low"] or areas
        values = {area.mine.value for area in areas}
        return [area for area in areas if values.isdisjoint(part_beside(area.mine))]

    @property
    def unnamed(self) -> int:
        """How many shared areas are past those listed, or hidden."""
        return max(0, *(m.shared_area_count - len(m.shared_areas or ()) for m in self.members))

    @property
    def stored(self) -> list[Overlap]:
        return [member for member in self.members if isinstance(member, Overlap)]


def grouped(advisories: Iterable[Advisory]) -> list[Group]:
    """The strongest first."""
    groups: dict[Party | int, Group] = {}
    for number, advisory in enumerate(sorted(advisories, key=lambda each: each.strength, reverse=True)):
        other = advisory.other
        party = Party(other.owner.id, other.repo, other.branch) if other else None
        groups.setdefault(party or number, Group(party, [])).members.append(advisory)
    return list(groups.values())
