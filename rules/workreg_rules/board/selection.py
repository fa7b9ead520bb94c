"""The part of the inventories that one viewer may see, and how the filters narrow it."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from msgspec import Struct

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.views import RISK_RANK, Risk, assumed_risk
from workreg_rules.board.inventory import BriefEntry, BriefItem, BriefOverlap, Inventory
from workreg_rules.items import validation
from workreg_rules.model import SERVICES
from workreg_rules.organisation.organisation import Organisation, Principal
from workreg_rules.visibility import Authorship, may_see, owns


class SeenOverlap(Struct, frozen=True, gc=False):
    """An overlap with only what its viewer is shown, so that no count, filter or order tells more.

    `sides` begins with the viewer's own item, if there is one, and lacks the item that she may not see.
    Nobody is asked to acknowledge an overlap of low risk.
    """

    id: str
    sides: tuple[BriefItem, ...]
    risk: Risk
    shared_count: int
    sides_to_acknowledge: int
    awaits_viewer: bool

    @property
    def is_restricted(self) -> bool:
        return len(self.sides) == 1

    def rank(self) -> tuple[int, bool, int, int, str]:
        due = self.sides_to_acknowledge
        return -RISK_RANK[self.risk], not self.awaits_viewer, -due, -self.shared_count, self.id


class Selection(Struct, frozen=True):
    items: dict[str, BriefItem]
    overlaps: list[SeenOverlap]
    entries: list[BriefEntry]

    @property
    def repos(self) -> set[str]:
        return {item.repo for item in self.items.values()} | {entry.repo for entry in self.entries}

    def where(self, passes: Callable[[BriefItem | BriefEntry], bool]) -> "Selection":
        """An overlap stays if either of its sides does."""
        return Selection(
            {id_: item for id_, item in self.items.items() if passes(item)},
            [overlap for overlap in self.overlaps if passes(overlap.sides[0]) or passes(overlap.sides[-1])],
            list(filter(passes, self.entries)),
        )

    def only(self, item_ids: Collection[str], overlap_ids: Collection[str]) -> "Selection":
        """Handoffs and blockers name no files, so they all stay."""
        return Selection(
            {id_: item for id_, item in self.items.items() if id_ in item_ids},
            [overlap for overlap in self.overlaps if overlap.id in overlap_ids],
            [entry for entry in self.entries if entry.item_id is None or entry.item_id in item_ids],
        )


def visible(org: Organisation, viewer: Principal, inventories: Collection[Inventory]) -> Selection:
    sees = cache(lambda *authorship: may_see(org, viewer, Authorship(*authorship)))
    is_own = cache(lambda *authorship: owns(viewer, Authorship(*authorship)))
    every = [item for inventory in inventories for item in inventory.items]
    items = {item.id: item for item in every if sees(item.owner, item.declared_by, item.repo)}
    repo_of = {item.id: item.repo for item in every}
    own = {id_ for id_, item in items.items() if is_own(item.owner, item.declared_by, item.repo)}
    overlaps = [
        seen
        for inventory in inventories
        for overlap in _of_scope(inventory, repo_of)
        if (seen := _as_seen(overlap, items, own))
    ]
    entries = [
        entry
        for inventory in inventories
        for entry in inventory.entries
        if sees(entry.owner, entry.declared_by, entry.repo) and (not entry.item_id or entry.item_id in items)
    ]
    return Selection(items, overlaps, entries)


def _of_scope(inventory: Inventory, repo_of: dict[str, str]) -> Iterable[BriefOverlap]:
    """An overlap within one repository is taken from that repository's inventory alone."""
    if inventory.scope != SERVICES:
        return inventory.overlaps
    repos = ((overlap, set(map(repo_of.get, overlap.item_ids))) for overlap in inventory.overlaps)
    return (overlap for overlap, both in repos if len(both) == 2 and None not in both)


def _as_seen(overlap: BriefOverlap, items: dict[str, BriefItem], own: set[str]) -> SeenOverlap | None:
    (first, second), acknowledged = overlap.item_ids, overlap.acknowledged_by
    if second in own and (first not in own or first in acknowledged):
        first, second = second, first
    sides: tuple[BriefItem, ...]
    if first in items and second in items:
        sides, risk = (items[first], items[second]), overlap.risk
        due = 2 - len(acknowledged)
    elif first in own:
        sides, risk = (items[first],), assumed_risk(overlap.level)
        due = int(first not in acknowledged)
    else:
        return None
    matters = risk != "low"
    awaits_viewer = matters and first in own and first not in acknowledged
    return SeenOverlap(overlap.id, sides, risk, overlap.shared_count, due if matters else 0, awaits_viewer)


def by_people(org: Organisation, selection: Selection, team: str | None, owner: str | None) -> Selection:
    if not (team or owner):
        return selection
    owners = {
        id_ for id_ in ([owner] if owner else org.principals) if team in (None, org.principal(id_).team)
    }
    return selection.where(lambda each: each.owner in owners)


def repo_meant(org: Organisation, spelling: str, seen: Collection[str]) -> str:
    """A name with no owner stands for the one repository, among those seen, that ends in it."""
    if "/" in spelling.strip("/") or ":" in spelling:
        return validation.clean_repo(org, spelling)
    name = spelling.strip().strip("/").lower().removesuffix(".git")
    found = [repo for repo in seen if repo.rpartition("/")[2] == name]
    if len(found) != 1:
        problem = "several repositories have" if found else "no repository with work that you may see has"
        raise WorkError(Code.INVALID, f"repo: {problem} this name; write it as owner/name")
    return found[0]
