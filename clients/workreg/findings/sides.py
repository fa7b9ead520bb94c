"""Work whose commits are on this machine, so that git can say more of it than the registry can."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.command import git, records
from workreg.checkout.git.forks import Fork, Target
from workreg.checkout.git.repository import Repository
from workreg.checkout.names.lists import ChangedNames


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
        return cls(repository, branch, fork, target, frozenset(repository.changed_files(fork.base, fork.tip)))

    @property
    def folder(self) -> Path:
        return self.repository.folder

    @property
    def key(self) -> str | Path:
        """Each clone has work of its own on the default branch, and so has each detached worktree."""
        return self.branch if self.branch and self.branch != self.repository.default_branch else self.folder

    @property
    def onto(self) -> Target | None:
        """The branch that has the commits beneath this one's own, if those have been rewritten."""
        if self.fork.onto is None or (self.target and self.fork.target == self.target.name):
            return self.target if self.fork.onto else None
        copies = self.repository.refs_of(self.fork.target).items()
        found = (copy for copy in reversed(copies) if copy[0].endswith(f"/{self.fork.onto}"))
        return next((Target(self.fork.target or "", *copy) for copy in found), None)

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
    @lru_cache(maxsize=256)
    def between(folder: Path, old: str, new: str) -> "Footprint":
        options = ("-r", "-t", "-z", "--no-renames", "--ignore-submodules=none")
        fields = records(git(folder, "diff-tree", *options, old, new)) if old != new else []
        changes = list(zip(fields[::2], fields[1::2], strict=True))
        return Footprint.of(
            frozenset(path for change, path in changes if " 040000 " not in f" {change[1:]}"),
            frozenset(path for change, path in changes if change.endswith("D")),
        )

    def meets(self, other: "Footprint") -> bool:
        """Two changes conflict only in one file, a file in a folder's place, or a folder that has moved."""
        return not all(
            own.isdisjoint(each.reach)
            for one, each in ((self, other), (other, self))
            for own in (one.files, one.removed)
        )


@lru_cache(maxsize=256)
def _with_folders(files: frozenset[str]) -> frozenset[str]:
    parents = {file.rpartition("/")[0] for file in files}
    return files.union(parents, (str(each) for path in parents for each in PurePosixPath(path).parents)) - {
        "",
        ".",
    }
