"""Telling long-lived branches from unmerged work, and finding the one in which a commit will land.

Work is not compared with work that has another target. So wherever there is doubt, there is no target.
"""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

from workreg.checkout.git.command import git
from workreg.checkout.git.repository import Repository

_WORD = r"(?:releases?|rel|stable|maint|maintenance|support|lts)"
_SERIES = r"v?\d+\.(?:\d+|x)(?:\.[xy])?"
_RELEASE = re.compile(rf"(?:{_WORD}[-_/]?)?{_SERIES}|v?\d+[-._]\d+[-_]{_WORD}(?:-ee)?", re.IGNORECASE)
# These are as often the names of a branch that prepares one release, and is then merged.
_PERHAPS_A_RELEASE = re.compile(rf"{_WORD}(?:[-_/]?v?\d[\d.x_-]*)?|v\d+", re.IGNORECASE)
# These live long, but what lands in one of them is usually merged on into another.
INTEGRATION = ("main", "master", "trunk", "develop", "development", "dev", "next", "staging", "production")


def is_target(repository: Repository, name: str) -> bool:
    """Returns whether work that is merged into this branch has arrived."""
    return (
        name == repository.default_branch
        or _RELEASE.fullmatch(name) is not None
        or any(fnmatchcase(name, glob) for glob in repository.long_lived)
    )


def is_target_if_aimed_at(repository: Repository, name: str) -> bool:
    """A pull request that is aimed at a branch shows that the branch does not just prepare a release."""
    return is_target(repository, name) or _PERHAPS_A_RELEASE.fullmatch(name) is not None


def may_live_long(repository: Repository, name: str) -> bool:
    return name in INTEGRATION or is_target_if_aimed_at(repository, name)


def target_of(repository: Repository, tip: str, created_from: str | None = None) -> str | None:
    """Returns the long-lived branch that the commit's history left, or `None` if history cannot tell.

    `created_from` decides between branches that all have the commit at which it left.
    """
    default = repository.default_branch
    trunk = tuple(repository.refs_of(default).values())
    if default is None or not trunk or not repository.tracks_every_branch:
        return None
    others = tuple(
        (name, ref, commit)
        for name in sorted(repository.branch_names - {default})
        if may_live_long(repository, name)
        for ref, commit in repository.refs_of(name).items()
    )
    if not others:
        return default
    holders, is_on_trunk, is_in_doubt = _holders(repository.folder, tip, trunk, others)
    candidates = {*holders, default} if is_on_trunk else set(holders)
    if created_from in candidates:
        found = created_from
    elif is_in_doubt:
        return None
    else:
        found = default if is_on_trunk else holders[0]
    return found if found and is_target(repository, found) else None


@lru_cache(maxsize=256)
def _holders(
    folder: Path, tip: str, trunk: tuple[str, ...], others: tuple[tuple[str, str, str], ...]
) -> tuple[list[str], bool, bool]:
    """Finds the last commit that `tip` shares with any long-lived branch.

    It returns the other branches that have that commit, whether the default branch has it too, and whether
    that leaves a doubt about the branch that `tip` left.
    """

    def bases(*commits: str) -> list[str]:
        return git(folder, "merge-base", "--all", *commits, may_fail=True).split()

    shared = bases(tip, *trunk, *(commit for _, _, commit in others))
    if len(shared) != 1:  # It has merged one long-lived branch into another.
        return [], False, True
    [fork] = shared
    refs = git(
        folder, "for-each-ref", "--format=%(refname)", f"--contains={fork}", *(ref for _, ref, _ in others)
    ).split("\n")
    holders = [(name, commit) for name, ref, commit in others if ref in refs]
    names = sorted({name for name, _ in holders})
    if not holders or bases(fork, *trunk) != [fork]:
        return names, not holders, len(names) > 1
    releases = {commit for name, commit in holders if name not in INTEGRATION}
    if not releases or fork in trunk:
        return names, True, fork in releases
    # The commit may be the one at which a release was cut, or one of a release that was merged back.
    later = git(folder, "rev-list", "--first-parent", "--parents", f"{fork}..{trunk[0]}").rpartition("\n")[2]
    was_merged_in = bool(later) and later.split()[1:2] != [fork]
    return names, True, was_merged_in or any(bases(commit, *trunk) == [fork] for commit in releases)
