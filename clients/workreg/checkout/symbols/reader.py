"""Turning changed files into areas: symbols where the file can be parsed, and otherwise whole paths."""

import stat
import threading
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from workreg.checkout.git import diffs, file_kinds, renames, whole_files
from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.git.diffs import FileEdit
from workreg.checkout.git.file_areas import file_areas, may_open, spelled
from workreg.checkout.git.file_kinds import ATTRIBUTES_FILE, Attributes
from workreg.checkout.git.renames import Rename
from workreg.checkout.symbols import isolation
from workreg.checkout.symbols.changed_file import ChangedFile, renaming
from workreg.checkout.symbols.languages import format_of
from workreg_contracts.areas import Area, split_symbol
from workreg_contracts.views import HostPolicy

# A file that is written twice in one tick of its clock can look unchanged, so a recent file is also hashed.
_CLOCK_TICK_SECONDS = 2


@dataclass(frozen=True)
class CommitSpan:
    """The changes from the commit `base` to `head`, or to the worktree. Lines are numbered as in `newest`."""

    base: str
    head: str | None = None
    newest: str | None = None


class AreaReader:
    """A reader remembers each file, so that a later read opens and parses only what has changed since."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changes: _Changes | None = None
        self._local_names: dict[str, dict[str, str]] = {}
        self._lock = threading.Lock()

    def areas(self, files: Iterable[str], span: CommitSpan, policy: HostPolicy) -> list[Area]:
        """Returns the files' areas without opening any sensitive file. Raises `GitError`."""
        if ordered := sorted(files):
            isolation.prepare()  # The child starts while git finds the changes.
        folders = file_areas(file for file in ordered if file.endswith("/"))
        ordered = [file for file in ordered if not file.endswith("/")]
        with self._lock:
            if self._changes is None or (self._changes.span, self._changes.policy) != (span, policy):
                self._changes = _Changes(self._folder, span, policy, self._local_names)
            return folders + self._changes.areas(ordered)

    def of_snapshot(self, snapshot: Snapshot, files: Iterable[str], policy: HostPolicy | None) -> list[Area]:
        """Returns the areas of some of a checkout's changed files. With no policy, they are whole paths."""
        with suppress(GitError):
            if snapshot.fork and policy:
                # While git bisects, the worktree holds an older commit and not the branch's work.
                head = snapshot.fork.tip if snapshot.is_midway else None
                return self.areas(files, CommitSpan(snapshot.fork.base, head, snapshot.fork.newest), policy)
        return file_areas(files)

    def local_name(self, value: str) -> str | None:
        """Returns the name, as its file spells it, of a symbol that was sent as a digest."""
        path, sent = split_symbol(value)
        return self._local_names.get(path, {}).get(sent)


@dataclass
class _File:
    """`mode` is that of an added file. `version` changes whenever the file or its attributes may have."""

    version: object
    changed: ChangedFile
    areas: list[Area]
    mode: str = ""


class _Changes:
    """What has been read of the files of one span under one policy."""

    def __init__(
        self, folder: Path, span: CommitSpan, policy: HostPolicy, local_names: dict[str, dict[str, str]]
    ) -> None:
        self.span, self.policy = span, policy
        self._folder, self._local_names = folder, local_names
        self._may_open = partial(may_open, policy=policy)
        self._upstream = Upstream(folder, span.base, span.newest, self._may_open)
        self._files: dict[str, _File] = {}
        self._attributes: dict[str, Attributes] = {}
        self._attribute_files: dict[str, object] = {}
        self._renamed: dict[str, list[Area]] = {}
        self._renamed_among: dict[str, object] = {}

    def areas(self, files: list[str]) -> list[Area]:
        opened = list(filter(self._may_open, files))
        self._read_attributes(opened)
        versions = {file: (self._version(file), self._attributes[file]) for file in opened}
        known = self._files
        self._read({f: now for f, now in versions.items() if f not in known or known[f].version != now})
        renamed = self._read_renames([f for f in opened if known[f].changed.change in ("added", "deleted")])
        found = {file: known[file].areas for file in opened} | renamed
        return [area for file in files for area in found.get(file) or file_areas([file])]

    def _read_attributes(self, files: list[str]) -> None:
        sources = {*self._attribute_files, *(file for file in files if file.endswith(ATTRIBUTES_FILE))}
        if self._attribute_files != (versions := {file: self._version(file) for file in sources}):
            self._attributes, self._attribute_files = {}, versions
        unread = [file for file in files if file not in self._attributes]
        found = file_kinds.attributes(self._folder, self.span.head, unread)
        self._attributes |= {file: found.get(file, Attributes()) for file in unread}

    def _read(self, versions: Mapping[str, object]) -> None:
        span, with_lines = self.span, self.policy.line_ranges
        wanted = [file for file in versions if with_lines or format_of(file)]
        edited = self._edited(diffs.edits(self._folder, span.base, span.head, wanted))
        rest = [file for file in versions if file not in edited]
        wholes = whole_files.read(self._folder, span.base, span.head, rest, ids=with_lines)
        self._upstream.read_renames(versions)
        for file, version in versions.items():
            changed, mode = edited.get(file) or ChangedFile(), ""
            if whole := wholes.get(file):
                changed = ChangedFile.as_a_whole(file, whole, self._attributes[file])
                mode = whole.after.mode if whole.after else ""
            self._files[file] = _File(version, changed, self._areas_of(file, changed), mode)

    def _edited(self, edits: Mapping[str, FileEdit | None]) -> dict[str, ChangedFile]:
        contents = diffs.blobs(self._folder, (edit.base for edit in edits.values() if edit))
        readable = {file: edit for file, edit in edits.items() if edit and edit.base in contents}
        upstream = self._upstream.edits(readable) if self.policy.line_ranges else {}
        found = {}
        for file, edit in readable.items():
            found[file] = changed = ChangedFile.edited(
                file, edit, contents[edit.base], self._attributes[file]
            )
            if file in upstream:
                changed.find_ranges(contents[edit.base], upstream[file])
        return found

    def _areas_of(self, file: str, changed: ChangedFile) -> list[Area]:
        """A file that the default branch has moved also goes by its new name, where its changes will land."""
        paths = [spelled(name) for name in (file, self._upstream.new_name(file)) if name]
        for path in paths:
            self._local_names[path] = {name.sent: name.local for name in changed.touched}
        return [area for path in paths for area in changed.areas(path, self.policy.line_ranges)]

    def _read_renames(self, files: list[str]) -> dict[str, list[Area]]:
        """Takes added and deleted files. The changes within a renamed file go under its old name."""
        if self._renamed_among != (versions := {file: self._files[file].version for file in files}):
            found = self._renames(files)
            edited = self._edited({each.old: each.edit for each in found})
            self._renamed, self._renamed_among = {}, versions
            for old, new, _, is_exact in found:
                gone, arrived = renaming(spelled(old), spelled(new), self.policy.line_ranges)
                after = self._files[new].changed
                changed = edited.get(old) or ChangedFile("edited", after.result, after.kind)
                self._renamed[old] = [gone, *(() if is_exact else self._areas_of(old, changed))]
                self._renamed[new] = [arrived]
        return self._renamed

    def _renames(self, files: list[str]) -> list[Rename]:
        deleted = frozenset(file for file in files if self._files[file].changed.change == "deleted")
        added = {file: self._files[file].mode for file in files if file not in deleted}
        if self.span.head:
            return renames.between_commits(
                self._folder, self.span.base, self.span.head, deleted, frozenset(added)
            )
        return renames.to_worktree(self._folder, self.span.base, deleted, added)

    def _version(self, file: str) -> object:
        if self.span.head:
            return None
        try:
            found = (self._folder / file).lstat()
            stamp = found.st_ino, found.st_size, found.st_ctime_ns
            if abs(time.time() - found.st_ctime) > _CLOCK_TICK_SECONDS:
                return stamp
            is_plain = stat.S_ISREG(found.st_mode) and found.st_size <= diffs.LARGEST_FILE
            return stamp, is_plain and hash((self._folder / file).read_bytes())
        except OSError:
            return None


class Upstream:
    """The default branch's changes from `base` to `newest`. Each file is read once, if `may_open` allows."""

    def __init__(self, folder: Path, base: str, newest: str | None, may_open: Callable[[str], bool]) -> None:
        self._folder, self._base, self._may_open = folder, base, may_open
        self._newest = None if newest == base else newest
        self._edits: dict[str, FileEdit | None] = {}
        self._renames: dict[str, Rename | None] = {}

    def edits(self, files: Collection[str]) -> dict[str, FileEdit | None]:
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
