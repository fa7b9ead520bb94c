"""Work whose commits are on this machine, so that git can say more about it than the registry can."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from workreg.git.command import GitError, git, records
from workreg.git.forks import Fork


@dataclass(frozen=True)
class LocalWork:
    """If `checked_out` is false, the folder `root` has the branch's commits but shows another branch."""

    root: Path
    fork: Fork | None
    files: frozenset[str]
    uncommitted: frozenset[str] = frozenset()
    untracked: frozenset[str] = frozenset()
    checked_out: bool = True


def already_contained(mine: LocalWork, theirs: LocalWork) -> tuple[frozenset[str], frozenset[str]]:
    """Returns the files of each side in which it has no change but what the other side's history has too."""
    if mine.fork and theirs.fork:
        for folder in (mine.root, theirs.root):  # Of two clones, only one may have both commits.
            with suppress(GitError):
                common = _merge_base(folder, mine.fork.tip, theirs.fork.tip)
                return (
                    mine.files - mine.uncommitted - _changed(folder, common, mine.fork.tip),
                    theirs.files - theirs.uncommitted - _changed(folder, common, theirs.fork.tip),
                )
    return frozenset(), frozenset()


@lru_cache(maxsize=256)
def _merge_base(folder: Path, one: str, other: str) -> str:
    return git(folder, "merge-base", one, other, may_fail=True)


@lru_cache(maxsize=256)
def _changed(folder: Path, old: str, new: str) -> frozenset[str]:
    if not old:
        raise GitError("the two commits have no common history here")
    return frozenset(records(git(folder, "diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new)))
