"""Asking git whether two branches can both be merged. It touches no worktree, index or ref."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from workreg.checkout.git import forks
from workreg.checkout.git.command import GitError, git, git_bytes
from workreg.checkout.git.file_areas import may_open
from workreg.checkout.git.repository import Repository
from workreg_contracts.views import HostPolicy

_IDENTITY = ("user.name=workreg", "user.email=workreg@localhost")


class MergeSide(NamedTuple):
    """A branch's last commit, the commit at which its own work begins, and where it will land."""

    head: str | None
    base: str | None
    target: str | None


@dataclass(frozen=True)
class MergeVerdict:
    """`conflicts` has the files that git cannot merge. If git did not try, `obstacle` says why."""

    conflicts: tuple[str, ...] = ()
    obstacle: str | None = None


DIFFERENT_TARGETS = MergeVerdict(obstacle="they have different targets")
NOT_FETCHED = MergeVerdict(obstacle="their commits could not be fetched")
# Git found no conflict between the two, but one has to be brought up to date before either result counts.
OUT_OF_DATE = MergeVerdict(obstacle="one of them conflicts with the target already")
_SENSITIVE = "(a sensitive file)"


class _Merge(NamedTuple):
    tree: str
    conflicts: tuple[str, ...]


class TrialMerges:
    """Each side is first merged into the target, and then the two results are merged.

    Merging the two heads directly would blame the pair for conflicts with the target's own later commits.
    For the same reason, the branches on which the sides are stacked are merged into the target before them.
    """

    def __init__(self, repository: Repository, policy: HostPolicy) -> None:
        self._repository = repository
        self._policy = policy
        self._commit = cache(lambda name: repository.commit(name) if name else None)
        self._landed: dict[tuple[str, str], tuple[str, bool]] = {}
        self._verdicts: dict[frozenset[MergeSide], MergeVerdict] = {}

    async def of_overlaps(self, pairs: Mapping[str, tuple[MergeSide, MergeSide]]) -> dict[str, MergeVerdict]:
        """Returns the verdict for each overlap's id. A run of `sync` or `gate` passes its overlaps here."""
        return await asyncio.to_thread(lambda: {id_: self.verdict(*sides) for id_, sides in pairs.items()})

    def verdict(self, one: MergeSide, other: MergeSide) -> MergeVerdict:
        pair = frozenset((one, other))
        if pair not in self._verdicts:
            try:
                self._verdicts[pair] = self._unnamed(self._try(*sorted((one, other), key=repr)))
            except GitError:
                self._verdicts[pair] = MergeVerdict(obstacle="it needs both histories, and git 2.39 or later")
        return self._verdicts[pair]

    def _unnamed(self, verdict: MergeVerdict) -> MergeVerdict:
        files = (file if may_open(file, self._policy) else _SENSITIVE for file in verdict.conflicts)
        return replace(verdict, conflicts=tuple(dict.fromkeys(files)))

    def _try(self, one: MergeSide, other: MergeSide) -> MergeVerdict:
        if one.target and other.target and one.target != other.target:
            return DIFFERENT_TARGETS
        mine, theirs = self._commit(one.head), self._commit(other.head)
        bases = list(filter(None, (self._commit(one.base), self._commit(other.base))))
        # Without a known target, the two bases together are as much of it as the pair has seen.
        ground = forks.newest_on(self._repository, one.target or other.target) or next(iter(bases), None)
        if not (mine and theirs and ground):
            return NOT_FETCHED
        for base in bases:
            ground, _ = self._land(base, ground)
        (first, is_first_clean), (second, is_second_clean) = (
            self._land(each, ground) for each in (mine, theirs)
        )
        conflicts = self._merge(first, second).conflicts
        if is_first_clean and is_second_clean:
            return MergeVerdict(conflicts)
        # Conflict markers can clash with each other, so the two heads must conflict in the file as well.
        direct = self._merge(mine, theirs).conflicts if conflicts else ()
        conflicts = tuple(file for file in conflicts if file in direct)
        return MergeVerdict(conflicts) if conflicts else OUT_OF_DATE

    def _land(self, head: str, target: str) -> tuple[str, bool]:
        """Returns a commit of the head merged into the target, and whether it is free of conflict markers."""
        if (head, target) not in self._landed:
            shared = self._repository.git("merge-base", head, target)
            if shared in (head, target):
                self._landed[head, target] = target if shared == head else head, True
            else:
                tree, conflicts = self._merge(target, head)
                command = ("commit-tree", "--no-gpg-sign", "-p", target, "-p", head, "-m", "Trial", tree)
                self._landed[head, target] = (
                    git(self._repository.folder, *command, settings=_IDENTITY),
                    not conflicts,
                )
        return self._landed[head, target]

    def _merge(self, one: str, other: str) -> _Merge:
        # With --stdin, a conflict is reported in the output and not as a failure.
        command = ("merge-tree", "--write-tree", "--stdin", "--name-only", "--no-messages")
        output = git_bytes(self._repository.folder, *command, stdin=f"{one} {other}\n".encode())
        is_clean, tree, *files = output.decode(errors="replace").split("\0")
        return _Merge(tree, () if is_clean == "1" else tuple(filter(None, files)) or (".",))
