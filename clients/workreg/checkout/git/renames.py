"""Finding renamed files as git's merge does, by the likeness of a deleted file and an added one."""

import os
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git import diffs, scratch_index
from workreg.checkout.git.command import git_bytes, literally
from workreg.checkout.git.diffs import FileEdit

_MOST_CANDIDATES = 2_000
_OPTIONS = (*diffs.OPTIONS, "--find-renames", "--diff-filter=R")
_NAMES = re.compile(rb"\nrename from ([^\n]*)\nrename to ([^\n]*)")


class Rename(NamedTuple):
    """`edit` has the lines that changed along with the name. `is_exact` says that the content is the same."""

    old: str
    new: str
    edit: FileEdit | None
    is_exact: bool


@lru_cache(maxsize=16)
def between_commits(
    folder: Path, old: str, new: str, deleted: frozenset[str], added: frozenset[str]
) -> list[Rename]:
    if not _are_worth_comparing(deleted, added):
        return []
    command = ("diff-tree", "-r", *_OPTIONS, old, new, "--", *literally(deleted | added))
    return _renames(git_bytes(folder, *command, settings=diffs.SETTINGS, may_fail=True))


def to_worktree(folder: Path, old: str, deleted: Collection[str], added: Mapping[str, str]) -> list[Rename]:
    """`added` has each file's mode. The files need not be tracked, and the repository is not written to."""
    if not _are_worth_comparing(deleted, added):
        return []
    # An entry without a time looks changed, so git reads the file itself and never looks up this id.
    entries = (os.fsencode(f"{mode} {'1' * len(old)}\t{file}\0") for file, mode in added.items())
    with scratch_index.of_entries(folder, b"".join(entries)) as index:
        command = ("diff-index", *_OPTIONS, old, "--", *literally([*deleted, *added]))
        settings = diffs.SETTINGS + scratch_index.SETTINGS
        return _renames(git_bytes(folder, *command, settings=settings, index=index, may_fail=True))


def _are_worth_comparing(deleted: Collection[str], added: Collection[str]) -> bool:
    return bool(deleted and added) and len(deleted) + len(added) <= _MOST_CANDIDATES


def _renames(patch: bytes) -> list[Rename]:
    found = []
    for section in (b"\n" + patch.removesuffix(b"\n")).split(b"\ndiff --git ")[1:]:
        if names := _NAMES.search(section):
            old, new = map(diffs.unquoted, names.groups())
            found.append(Rename(old, new, diffs.edit_in(section), b"\nindex " not in section))
    return found
