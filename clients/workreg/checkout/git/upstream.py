"""What the default branch has done to some files since a branch left it."""

from collections.abc import Callable, Collection
from pathlib import Path

from workreg.checkout.git import diffs, renames
from workreg.checkout.git.diffs import Edit
from workreg.checkout.git.renames import Rename


class Upstream:
    """The changes from the commit `base` to `newest`. Each file is read once, if `may_open` allows."""

    def __init__(self, folder: Path, base: str, newest: str | None, may_open: Callable[[str], bool]) -> None:
        self._folder, self._base, self._may_open = folder, base, may_open
        self._newest = None if newest == base else newest
        self._edits: dict[str, Edit | None] = {}
        self._renames: dict[str, Rename | None] = {}

    def edits(self, files: Collection[str]) -> dict[str, Edit | None]:
        """Returns each file's changed lines, also where it has been renamed."""
        if self._newest and (unread := [file for file in files if file not in self._edits]):
            self.read_renames(unread)
            found = diffs.edits(self._folder, self._base, self._newest, unread)
            for file in unread:
                self._edits[file] = rename.edit if (rename := self._renames[file]) else found.get(file)
        return {file: self._edits.get(file) for file in files}

    def read_renames(self, files: Collection[str]) -> None:
        if self._newest and (unread := [file for file in files if file not in self._renames]):
            added, deleted = diffs.added_and_deleted(self._folder, self._base, self._newest)
            found = []
            if gone := deleted.intersection(unread):
                openable = frozenset(filter(self._may_open, added))
                found = renames.between_commits(self._folder, self._base, self._newest, gone, openable)
            self._renames |= dict.fromkeys(unread) | {each.old: each for each in found}

    def new_name(self, file: str) -> str | None:
        """Takes a file that has been through `read_renames`."""
        return rename.new if (rename := self._renames.get(file)) else None
