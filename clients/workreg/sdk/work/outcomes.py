"""Telling from git whether work that has nothing unmerged left was merged or dropped."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.file_areas import spelled
from workreg.checkout.git.forks import Fork
from workreg.checkout.git.repository import Repository
from workreg.sdk.work.unmerged import LeftBranch, is_stashed
from workreg_contracts.views import Outcome


def outcome_of(leftover: LeftBranch, files: Collection[str], since: float) -> Outcome | None:
    """Returns `None` if git cannot tell, since a wrong answer would mislead the other side.

    `files` are those that the work held, spelled as in areas, and `since` is a time before it ended.
    """
    with suppress(GitError):
        if leftover.fork and files:
            return _outcome(leftover, leftover.fork, set(files), since)
    return None


def _outcome(leftover: LeftBranch, fork: Fork, files: set[str], since: float) -> Outcome | None:
    repository = Repository(Path(os.fsdecode(leftover.common_dir)))
    targets = {
        *repository.refs_of(fork.target).values(),
        *repository.refs_of(repository.default_branch).values(),
    }

    def changed(old: str, new: str) -> set[str]:
        return files.intersection(map(spelled, repository.changed_files(old, new)))

    # The branch may have had more commits since it was last seen.
    for tip in {fork.tip, *repository.refs_of(leftover.branch).values()}:
        if changed(fork.base, tip) and any(
            forks.is_merged(repository, fork.base, tip, each) for each in targets
        ):
            return "merged"
    # A squash leaves no trace but in the files, if the target had changed them too.
    if any(changed(fork.base, target) == files for target in targets):
        return None
    holders = repository.git("for-each-ref", "--format=%(refname)", f"--contains={fork.tip}", "refs/heads")
    if fork.tip != fork.base and set(holders.split()) - {f"refs/heads/{leftover.branch}"}:
        return None
    with suppress(GitError):
        now = Checkout.at(os.fsdecode(leftover.root)).snapshot()
        if now.branch != leftover.branch and not files.isdisjoint(map(spelled, now.files)):
            return None
    return None if is_stashed(leftover, since) else "dropped"
