"""Work whose commits are on this machine, so that git can say more of it than the registry can."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from workreg.checkout.git import forks, stacks, tree_changes
from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.git.forks import Fork, Target
from workreg.checkout.git.repository import Repository, merge_base
from workreg.checkout.names.lists import ChangedNames

_PATHS_KEPT = 100_000


@dataclass(frozen=True, eq=False)
class Side:
    """A worktree with its uncommitted changes, or a branch's commits.

    Git listed the `uncommitted` files at the time `read_at`. `names` is `None` until they have been read.
    `item_ids` are the registry's items for this very work, which `has_plans` if they declare areas too.
    A side that is `as_fetched` may have moved on since.
    """

    repository: Repository
    branch: str | None
    fork: Fork
    target: Target | None
    files: frozenset[str]
    uncommitted: frozenset[str] = frozenset()
    untracked: frozenset[str] = frozenset()
    read_at: float = math.inf
    is_checked_out: bool = False
    is_midway: bool = False
    names: ChangedNames | None = None
    item_ids: frozenset[str] = frozenset()
    has_plans: bool = False
    as_fetched: bool = False
    alias: str | None = None

    @classmethod
    def of_worktree(cls, snapshot: Snapshot, read_at: float, names: ChangedNames | None) -> "Side | None":
        """Returns `None` before the first commit."""
        if snapshot.fork is None:
            return None
        return cls(
            snapshot.repository,
            snapshot.branch,
            snapshot.fork,
            snapshot.target,
            snapshot.files,
            snapshot.uncommitted | snapshot.untracked,
            snapshot.untracked,
            read_at,
            is_checked_out=True,
            is_midway=snapshot.is_midway,
            names=names,
        )

    @classmethod
    def of_commits(cls, repository: Repository, branch: str | None, fork: Fork) -> "Side":
        target = forks.find_target(repository, fork.final_target, fork.target)
        return cls(
            repository, branch, fork, target, Footprint.between(repository.folder, fork.base, fork.tip).files
        )

    @property
    def folder(self) -> Path:
        return self.repository.folder

    @property
    def name(self) -> str:
        """A side is called as the user named it, and a detached worktree by its folder."""
        return self.alias or self.branch or self.folder.name

    @property
    def key(self) -> str | Path:
        return self.key_of(self.branch, self.folder)

    def key_of(self, branch: str | None, folder: Path) -> str | Path:
        """Each clone has work of its own on the default branch, and so has each detached worktree."""
        return branch if branch and branch != self.repository.default_branch else folder

    @cached_property
    def unmerged_commits(self) -> frozenset[str]:
        """The commits that the target lacks, with those of the branches beneath. Raises `GitError`."""
        end = self.target.commit if self.target else self.fork.base
        return frozenset(
            stacks.authors_since(self.folder, self.fork.tip, frozenset([end])) if end != self.fork.tip else ()
        )

    @cached_property
    def parent(self) -> Target | None:
        """The unmerged branch that this one is stacked on."""
        name = self.fork.target
        copies = {} if self.target and name == self.target.name else self.repository.refs_of(name)
        refs = [ref for ref in reversed(copies) if ref.endswith(f"/{self.fork.onto or name}")]
        return Target(name, refs[0], copies[refs[0]]) if name and refs and name != self.branch else None

    @property
    def onto(self) -> Target | None:
        """The branch that has the commits beneath this one's own, if those have been rewritten."""
        return (self.parent or self.target) if self.fork.onto else None

    def is_built_on(self, other: "Side") -> bool:
        """Returns whether this side is stacked on the other, or has all its commits. Raises `GitError`."""
        is_parent = self.parent is not None and self.parent.name == other.branch
        return is_parent or (other.fork.tip != self.fork.tip and other.fork.tip in self.unmerged_commits)

    def gained_by(self, base: Target) -> "Footprint":
        """Returns what the base has changed since this side left it. Raises `GitError`."""
        if not (left := merge_base(self.folder, self.fork.tip, base.commit)):
            raise GitError("the two share no history")
        return Footprint.between(self.folder, left, base.commit)

    @cached_property
    def footprint(self) -> "Footprint":
        gone = (file for file in self.uncommitted - self.untracked if not (self.folder / file).exists())
        removed = Footprint.between(self.folder, self.fork.base, self.fork.tip).removed
        return Footprint.of(self.files, removed | _with_folders(frozenset(gone)))


class Footprint(NamedTuple):
    """Where a change is. `reach` has its files and their folders, and `removed` those that are gone."""

    files: frozenset[str]
    reach: frozenset[str]
    removed: frozenset[str]

    @classmethod
    def of(cls, files: frozenset[str], removed: frozenset[str]) -> "Footprint":
        return cls(files, _with_folders(files), removed)

    @staticmethod
    @cached(LRUCache(_PATHS_KEPT, lambda found: 1 + len(found.reach)), lock=Lock())
    def between(folder: Path, old: str, new: str) -> "Footprint":
        changes = tree_changes.between(folder, old, new)
        return Footprint.of(
            frozenset(each.path for each in changes if not each.is_folder),
            frozenset(each.path for each in changes if each.status == "D"),
        )

    def meets(self, other: "Footprint") -> bool:
        """Two changes conflict only in one file, a file in a folder's place, or a folder that has moved."""
        return not all(
            own.isdisjoint(each.reach)
            for one, each in ((self, other), (other, self))
            for own in (one.files, one.removed)
        )


@cached(LRUCache(_PATHS_KEPT, lambda found: 1 + len(found)), lock=Lock())
def _with_folders(files: frozenset[str]) -> frozenset[str]:
    parents = {file.rpartition("/")[0] for file in files}
    above = {str(each) for path in parents for each in PurePosixPath(path).parents}
    return (files | parents | above) - {"", "."}
