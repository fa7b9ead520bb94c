"""Which two items are compared at all."""

from typing import NamedTuple

from workreg_rules.model import ItemRow


class Lineage(NamedTuple):
    """Where some work is, where it will finally be merged, and which unmerged branches are beneath it."""

    repo: str
    branch: str | None
    target: str | None
    built_on: tuple[str, ...]


def may_overlap(mine: ItemRow, theirs: ItemRow) -> bool:
    """An agent tree does not warn itself, and a branch item or claim does not warn the work it stands for."""
    if theirs.ended_at or mine.root_id == theirs.root_id:
        return False
    if mine.branch != theirs.branch or mine.branch is None or mine.repo != theirs.repo:
        return will_be_merged(mine, theirs)
    kinds = (mine.kind, theirs.kind)
    return "branch" not in kinds and not ("claim" in kinds and mine.owner == theirs.owner)


def will_be_merged(mine: ItemRow | Lineage, theirs: ItemRow) -> bool:
    """Work never meets work with another target, and already contains the branches that it is built on."""
    if mine.repo != theirs.repo or (mine.branch == theirs.branch and mine.branch):
        return True
    if mine.target and theirs.target and mine.target != theirs.target:
        return False
    return theirs.branch not in mine.built_on and mine.branch not in theirs.built_on
