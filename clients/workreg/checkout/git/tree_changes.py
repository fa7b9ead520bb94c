"""Listing the files and folders that differ between two commits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from workreg.checkout.git.command import git, records

_CHANGES_KEPT = 20_000


class Change(NamedTuple):
    """`old` and `new` are ids. What is absent on one side has zeros there, for its mode too."""

    path: str
    old_mode: str
    mode: str
    old: str
    new: str
    status: str

    @property
    def is_folder(self) -> bool:
        return "040000" in (self.old_mode, self.mode)


def listed_by(run: Callable[..., str], old: str, new: str) -> list[Change]:
    """`run` takes git's arguments. A renamed file is listed under both names."""
    options = ("-r", "-t", "-z", "--no-renames", "--ignore-submodules=none")
    fields = records(run("diff-tree", *options, old, new)) if old != new else []
    return [Change(path, *about[1:].split()) for about, path in zip(fields[::2], fields[1::2], strict=True)]


@cached(LRUCache(_CHANGES_KEPT, lambda found: 1 + len(found)), lock=Lock())
def between(folder: Path, old: str, new: str) -> list[Change]:
    """Takes the ids of two commits, by which it keeps its answer. Raises `GitError`."""
    return listed_by(partial(git, folder), old, new)
