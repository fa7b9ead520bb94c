"""Grouping overlaps by the other side's owner and branch, so that one person's items give one warning."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from workreg_contracts.matching.gaps import is_gap_of_one
from workreg_contracts.paths.branches import name_in_fork
from workreg_contracts.views import RISK_RANK, Advisory, OtherSide, Overlap, Owner, SharedArea, known_risk


class OwnerBranch(NamedTuple):
    """Work without a branch is told apart by its item. A session and its fork's pull request are one."""

    owner: Owner
    repo: str
    branch: str | None
    item_id: str | None


def owner_branch(other: OtherSide) -> OwnerBranch:
    return OwnerBranch(
        other.owner, other.repo, name_in_fork(other.branch), None if other.branch else other.item_id
    )


@dataclass(frozen=True)
class OverlapGroup:
    """`members` has the strongest first. A restricted overlap has no owner, and is a group of its own."""

    members: list[Advisory]

    @property
    def keys(self) -> set[OwnerBranch]:
        return {owner_branch(member.other) for member in self.members if member.other}

    @property
    def strongest(self) -> Advisory:
        return self.members[0]

    @property
    def all_areas(self) -> list[SharedArea]:
        return [area for member in self.members for area in member.shared_areas or ()]

    @property
    def unnamed(self) -> int:
        """Counts the shared areas that the registry did not list."""
        return max(0, *(m.shared_area_count - len(m.shared_areas or ()) for m in self.members))

    @property
    def stored(self) -> list[Overlap]:
        return [member for member in self.members if isinstance(member, Overlap)]


def grouped(advisories: Iterable[Advisory]) -> list[OverlapGroup]:
    """Returns the groups with the strongest first."""
    groups: dict[OwnerBranch | int, OverlapGroup] = {}
    for number, advisory in enumerate(sorted(advisories, key=lambda each: each.strength, reverse=True)):
        key = owner_branch(advisory.other) if advisory.other else None
        groups.setdefault(key or number, OverlapGroup([])).members.append(advisory)
    return list(groups.values())


def riskiest(areas: Iterable[SharedArea]) -> list[SharedArea]:
    """Lists the riskiest first, without low risks beside higher ones or gaps beside their definition."""
    found: dict[object, SharedArea] = {}
    for area in sorted(areas, key=lambda area: -RISK_RANK[known_risk(area.risk)]):
        found.setdefault((area.mine, area.theirs), area)
    ordered = [area for area in found.values() if area.risk != "low"] or list(found.values())
    values = {area.mine.value for area in ordered}
    return [area for area in ordered if not is_gap_of_one(area.mine.value, values)]
