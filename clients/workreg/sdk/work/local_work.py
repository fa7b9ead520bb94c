"""Work whose commits are on this machine, so that git can say more about it than the registry can."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from workreg.checkout.git.command import GitError, git
from workreg.checkout.git.file_areas import spelled
from workreg.checkout.git.forks import Fork
from workreg.checkout.git.repository import changed_files
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg_contracts.views import HostPolicy


@dataclass(frozen=True)
class LocalWork:
    """If `checked_out` is false, the folder `root` has the branch's commits but shows another branch."""

    root: Path
    fork: Fork | None
    files: frozenset[str]
    uncommitted: frozenset[str] = frozenset()
    untracked: frozenset[str] = frozenset()
    checked_out: bool = True

    @property
    def has_commits(self) -> bool:
        return self.fork is not None and self.fork.tip != self.fork.base


class Divergence:
    """What each of two pieces of work has changed since the last commit that both have.

    Each side's item holds all that the default branch lacks, which includes the commits that they share.
    """

    def __init__(self, mine: LocalWork, theirs: LocalWork) -> None:
        self._sides = mine, theirs
        self._folder, self._common = mine.root, ""
        for folder in (mine.root, theirs.root):  # Of two clones, only one may have both commits.
            if mine.fork and theirs.fork and not self._common:
                self._folder, self._common = folder, _merge_base(folder, mine.fork.tip, theirs.fork.tip)

    def is_only_inherited(self, side: LocalWork, path: str) -> bool:
        """Returns whether the side holds the file only for commits that the other side has too."""
        file = _file_at(side, path)
        with suppress(GitError):
            if file and file not in side.uncommitted and side.fork and self._is_unmerged(side.fork):
                return file not in _changed(self._folder, self._common, side.fork.tip)
        return False

    def are_apart(self, path: str, policy: HostPolicy | None) -> bool:
        """Returns whether the sides have changed different symbols of the file since their shared commits."""
        forks = [side.fork for side in self._sides if side.fork]
        is_new_enough = all(self._is_unmerged(fork) or self._common == fork.base for fork in forks)
        if not (policy and is_new_enough and any(map(self._is_unmerged, forks))):
            return False
        found = []
        for side in self._sides:
            if not (side.fork and (file := _file_at(side, path))):
                return False
            try:
                span = CommitSpan(self._common, None if side.checked_out else side.fork.tip)
                found.append({area.name_only for area in _reader(side.root).areas([file], span, policy)})
            except GitError:
                return False
        return all(area.kind == "symbol" for area in found[0] | found[1]) and found[0].isdisjoint(found[1])

    def _is_unmerged(self, fork: Fork) -> bool:
        """Returns whether the common commit is one of this side's own, which the default branch lacks."""
        if self._common in ("", fork.base):
            return False
        return not fork.base or _merge_base(self._folder, self._common, fork.base) == fork.base


def _file_at(side: LocalWork, path: str) -> str | None:
    """Returns git's name for one of the side's files, given as an area spells it."""
    return path if path in side.files else next((file for file in side.files if spelled(file) == path), None)


@lru_cache(maxsize=256)
def _merge_base(folder: Path, one: str, other: str) -> str:
    with suppress(GitError):
        return git(folder, "merge-base", one, other)
    return ""


@lru_cache(maxsize=256)
def _changed(folder: Path, old: str, new: str) -> frozenset[str]:
    return frozenset(changed_files(folder, old, new))


@lru_cache(maxsize=64)
def _reader(folder: Path) -> AreaReader:
    return AreaReader(folder)
