"""Pairs of concurrent changes in a repository's history, each with git's verdict. It writes nothing there."""

import gzip
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git.command import git
from workreg.checkout.git.repository import Repository

_MERGES_APART = 15


class Pair(NamedTuple):
    """`forks` has each head's merge base with `target`."""

    target: str
    heads: tuple[str, str]
    forks: tuple[str, str]
    conflicts: bool


class _Merged(NamedTuple):
    """A branch that was merged. `commits` has each one's id and time, the newest first."""

    files: set[str]
    commits: list[tuple[str, int]]


def mined(file: Path) -> Iterator[Pair]:
    """Reads gzipped lines of JSON with a `base`, the `sha` of the sides `a` and `b`, and any `conflicts`."""
    with gzip.open(file) as lines:
        for row in map(json.loads, lines):
            base, heads = row["base"], (row["a"]["sha"], row["b"]["sha"])
            yield Pair(base, heads, (base, base), bool(row["conflicts"]))


class History:
    def __init__(self, folder: Path) -> None:
        self._repository = Repository(folder)
        self._scratch = tempfile.TemporaryDirectory()
        objects = git(folder, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        self._environment = os.environ | {
            "GIT_OBJECT_DIRECTORY": self._scratch.name,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": objects,
        }

    def merges(self) -> Iterator[Pair]:
        """The two parents of each merge, newest first, if both have moved on from one base."""
        for _, left, right in self._merge_commits():
            base = self._base(left, right)
            if base and base not in (left, right) and (verdict := self._conflicts(left, right)) is not None:
                yield Pair(base, (left, right), (base, base), verdict)

    def concurrent_branches(self) -> Iterator[Pair]:
        """A branch as it was merged, and another that was then open, began elsewhere, and shares a file.

        They conflict if the second merged cleanly just before the first landed, and not just after.
        """
        later: list[_Merged] = []
        for merge, target, first in self._merge_commits("--first-parent"):
            own_fork = self._base(target, first)
            files = set(self._repository.changed_files(own_fork, first)) if own_fork else set()
            for branch in (each for each in later if files & each.files):
                second, fork = self._as_it_stood(branch, merge)
                if (
                    own_fork
                    and fork not in (None, own_fork, second)
                    and files.intersection(self._repository.changed_files(fork, second))
                    and self._conflicts(target, second) is False
                    and (verdict := self._conflicts(merge, second)) is not None
                ):
                    yield Pair(target, (first, second), (own_fork, fork), verdict)
            later = [_Merged(files, self._times("-50", f"{target}..{first}")), *later[: _MERGES_APART - 1]]

    def is_contested(self, pair: Pair) -> bool:
        """Whether the sides conflict or share a file."""
        left, right = map(self._repository.changed_files, pair.forks, pair.heads)
        return pair.conflicts or not set(left).isdisjoint(right)

    def _times(self, *revisions: str) -> list[tuple[str, int]]:
        listing = self._repository.git("log", "--first-parent", "--format=%H %ct", *revisions)
        return [(commit, int(time)) for commit, time in map(str.split, listing.splitlines())]

    def _as_it_stood(self, branch: _Merged, merge: str) -> tuple[str, str | None]:
        """A branch's last commit from before a merge, and where that had left the default branch."""
        [(_, merged_at)] = self._times("-1", merge)
        for commit, made_at in branch.commits:
            if made_at <= merged_at:
                fork = self._base(merge, commit)
                return commit, fork if fork == self._base(f"{merge}^", commit) else None
        return "", None

    def _merge_commits(self, *options: str) -> Iterator[list[str]]:
        listing = self._repository.git(
            "rev-list", "--min-parents=2", "--max-parents=2", "--parents", *options, "HEAD"
        )
        return map(str.split, listing.splitlines())

    def _base(self, left: str, right: str) -> str | None:
        bases = self._repository.git("merge-base", "--all", left, right, may_fail=True).split()
        return bases[0] if len(bases) == 1 else None

    def _conflicts(self, left: str, right: str) -> bool | None:
        """Returns `None` if git cannot tell, as when a blob is missing."""
        # A merge in a checkout follows the attributes there, such as `merge=union`. A bare clone has none.
        with tempfile.NamedTemporaryFile("w", errors="surrogateescape") as attributes:
            print(
                self._repository.git("show", f"{left}:.gitattributes", may_fail=True),
                file=attributes,
                flush=True,
            )
            git = ["git", "-C", str(self._repository.folder), "-c", f"core.attributesFile={attributes.name}"]
            command = [*git, "merge-tree", "--write-tree", left, right]
            done = subprocess.run(command, env=self._environment, capture_output=True)
        return {0: False, 1: True}.get(done.returncode)
