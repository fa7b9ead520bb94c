"""The pull requests that were open in a mirror of a GitHub repository, and a judge of which of them conflict.

It uses nothing of workreg. The judge runs `git merge` in a worktree, and the mirror is never written to.
"""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_{field}": "judge" for role in ("AUTHOR", "COMMITTER") for field in ("NAME", "EMAIL")},
}


def git(folder: Path, *arguments: str | Path, stdin: str = "", check: bool = True) -> str:
    command = ["git", "-C", folder, *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=os.environ | _ENVIRONMENT)
    if check and done.returncode:
        raise OSError(f"git {arguments[0]}: {done.stderr.strip()}")
    return done.stdout.strip()


@dataclass(frozen=True)
class OpenPull:
    """`branch` is `None` for a fork's. `base` is the branch at which it is aimed."""

    number: int
    head: str
    branch: str | None
    base: str
    author: str


class Mirror:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.default = git(folder, "symbolic-ref", "--short", "HEAD")
        listing = git(folder, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        self.branches = dict(map(str.split, listing.splitlines()))
        self._trunk = set(git(folder, "rev-list", "--first-parent", self.default).split())

    def open_pulls(self, limit: int, skip: int) -> list[OpenPull]:
        """Returns the newest. GitHub keeps a trial merge for each, whose first parent is its base."""
        merges = git(self.folder, "for-each-ref", "--format=%(refname) %(parent)", "refs/pull/*/merge")
        bases = {ref.split("/")[2]: parent for ref, parent, *_ in map(str.split, merges.splitlines())}
        options = ("--sort=-committerdate", "--format=%(refname) %(objectname)")
        found: list[OpenPull] = []
        for ref, head in map(
            str.split, git(self.folder, "for-each-ref", *options, "refs/pull/*/head").splitlines()
        ):
            number = ref.split("/")[2]
            if len(found) < limit + skip and number in bases and (base := self._base(bases[number], head)):
                own = git(self.folder, "log", "--no-merges", "--format=%an", f"{self.branches[base]}..{head}")
                branch = next((name for name, commit in self.branches.items() if commit == head), None)
                if own:
                    login = re.sub(r"[^a-z0-9\[\]-]", "", own.splitlines()[-1].lower()) or "someone"
                    found.append(OpenPull(int(number), head, branch, base, login))
        return found[skip:]

    def _base(self, commit: str, head: str) -> str | None:
        """Returns the branch that has moved least since this commit."""
        if commit in self._trunk:
            return self.default
        holders = git(self.folder, "branch", "--format=%(refname:lstrip=2)", "--contains", commit).split()
        return min(
            (name for name in holders if self.branches[name] != head),
            key=lambda name: int(git(self.folder, "rev-list", "--count", f"{commit}..{self.branches[name]}")),
            default=None,
        )

    def copy(self, bare: Path, pulls: list[OpenPull]) -> None:
        """Makes a repository of all the branches and these pull requests, which borrows the objects."""
        git(bare.parent, "init", "--quiet", "--bare", f"--initial-branch={self.default}", bare)
        objects = git(self.folder, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        (bare / "objects/info/alternates").write_text(objects + "\n")
        refs = {f"refs/heads/{name}": commit for name, commit in self.branches.items()}
        refs |= {f"refs/pull/{pull.number}/head": pull.head for pull in pulls}
        git(bare, "update-ref", "--stdin", stdin="".join(f"create {ref} {to}\n" for ref, to in refs.items()))


class Judge:
    """Two pull requests conflict if, once each is brought up to date, git cannot merge one into the other.

    To bring one up to date, it is merged into the target and the branches beneath, which win any conflict.
    """

    def __init__(self, worktree: Path, mirror: Mirror) -> None:
        self._worktree, self._mirror = worktree, mirror
        self._landed, self._changes = cache(self._land), cache(self._read_changes)

    def target(self, pull: OpenPull) -> str:
        return pull.base if re.fullmatch(r"release-[\d.]+", pull.base) else self._mirror.default

    def conflict(self, one: OpenPull, other: OpenPull) -> bool:
        target = self.target(one)
        if target != self.target(other) or one.base == other.branch or other.base == one.branch:
            return False
        ground = self._mirror.branches[target]
        for base in sorted({one.base, other.base} - {target}):
            ground = self._landed(ground, self._mirror.branches[base])
        first, second = (self._landed(ground, pull.head) for pull in (one, other))
        (mine, i_delete), (theirs, they_delete) = (self._changes(ground, each) for each in (first, second))
        if mine.isdisjoint(theirs) and not (i_delete or they_delete):
            return False
        return not self._merges(first, second)

    def _land(self, ground: str, head: str) -> str:
        if not self._merges(ground, head, "--strategy-option=ours"):  # One side has deleted the file.
            git(self._worktree, "add", "--all", "--sparse")
            git(self._worktree, "commit", "--quiet", "--no-edit")
        return git(self._worktree, "rev-parse", "HEAD")

    def _merges(self, ours: str, theirs: str, *options: str) -> bool:
        git(self._worktree, "checkout", "--quiet", "--force", "--detach", ours)
        try:
            git(self._worktree, "merge", "--quiet", "--no-edit", "--no-stat", *options, theirs)
        except OSError:
            if not git(self._worktree, "rev-parse", "--verify", "MERGE_HEAD", check=False):
                raise
            return False
        return True

    def _read_changes(self, old: str, new: str) -> tuple[set[str], bool]:
        lines = git(self._worktree, "diff", "--name-status", "--no-renames", old, new).splitlines()
        return {line[2:] for line in lines}, any(line[0] == "D" for line in lines)
