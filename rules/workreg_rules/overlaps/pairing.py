"""Which two items are compared at all.

Two items that are not compared because of their branches' names would tell each other those names. So a name
counts only between items whose owners may know it.
"""

from typing import NamedTuple

from workreg_contracts.paths.branches import is_pushed_as, name_in_fork
from workreg_contracts.views import ItemKind
from workreg_rules.model import ItemRow
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.visibility import may_read_repo, may_see, own_recipients


class Lineage(NamedTuple):
    """Whose some work is, where it will finally be merged, and which unmerged branches are beneath it."""

    owner: str
    declared_by: str
    repo: str
    branch: str | None
    target: str | None
    built_on: tuple[str, ...]
    kind: ItemKind = "work"


Work = ItemRow | Lineage


def may_overlap(org: Organisation, mine: ItemRow, theirs: ItemRow) -> bool:
    """An agent tree does not warn itself, and a branch item or claim does not warn the work it stands for."""
    if theirs.ended_at or mine.root_id == theirs.root_id:
        return False
    if mine.repo != theirs.repo:
        return True
    if not _share_a_branch(org, mine, theirs):
        return _meet_from_two_branches(org, mine, theirs)
    kinds = (mine.kind, theirs.kind)
    return "branch" not in kinds and not ("claim" in kinds and mine.owner == theirs.owner)


def will_be_merged(org: Organisation, mine: Work, theirs: Work) -> bool:
    return (
        mine.repo != theirs.repo
        or _share_a_branch(org, mine, theirs)
        or _meet_from_two_branches(org, mine, theirs)
    )


def _share_a_branch(org: Organisation, mine: Work, theirs: Work) -> bool:
    if mine.branch == theirs.branch:
        return bool(mine.branch) and _know_each_other(org, mine, theirs)
    local, pushed = (mine, theirs) if theirs.kind == "branch" else (theirs, mine)
    return pushed.kind == "branch" != local.kind and is_pushed_as(
        local.branch, pushed.branch, same_owner=mine.owner == theirs.owner
    )


def _meet_from_two_branches(org: Organisation, mine: Work, theirs: Work) -> bool:
    """Work never meets work with another target, and already contains the branches that it is built on."""
    if mine.target and theirs.target and mine.target != theirs.target:
        return False
    is_stacked = (mine.built_on and _is_built_on(mine, theirs)) or (
        theirs.built_on and _is_built_on(theirs, mine)
    )
    return not (is_stacked and _know_each_other(org, mine, theirs))


def _is_built_on(upper: Work, lower: Work) -> bool:
    is_own_fork = upper.owner == lower.owner and upper.kind != "branch"
    return lower.branch in upper.built_on or (is_own_fork and name_in_fork(lower.branch) in upper.built_on)


def _know_each_other(org: Organisation, one: Work, other: Work) -> bool:
    return _knows(org, one, other) and _knows(org, other, one)


def _knows(org: Organisation, asker: Work, other: Work) -> bool:
    """CI names only branches that exist, and whoever may read a repository can list its pushed branches."""
    return asker.kind == "branch" or all(
        may_see(org, viewer, other) or (other.kind == "branch" and may_read_repo(org, viewer, other.repo))
        for viewer in own_recipients(org, asker)
    )
