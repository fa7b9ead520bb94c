"""Turning changed files into areas: symbols where the file can be parsed, and otherwise whole paths."""

import stat
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from workreg.git import diffs
from workreg.git.checkout import Snapshot
from workreg.git.command import GitError
from workreg.git.diffs import Edit, Hunk
from workreg.git.file_areas import file_areas, spelled
from workreg.symbols import isolation
from workreg.symbols.formats import Touched, format_of, touched_in
from workreg.symbols.ranges import LineMapping
from workreg_contracts.areas import Area, split_symbol
from workreg_contracts.sensitive import SensitivePaths
from workreg_contracts.views import HostPolicy

_SYMBOLS_OF_A_FILE = 500
_RENAME_CANDIDATES = 2_000
# A file that is written twice in one tick of its clock can look unchanged, so a recent file is also hashed.
_CLOCK_TICK_SECONDS = 2


@dataclass(frozen=True)
class Span:
    """The changes from the commit `base` to `head`, or to the worktree. Lines are numbered as in `newest`."""

    base: str
    head: str | None = None
    newest: str | None = None


@dataclass
class _File:
    version: object
    edit: Edit | None
    touched: Touched = field(default_factory=dict)
    upstream: Edit | None = None
    upstream_of: Span | None = None


class AreaReader:
    """A reader remembers each file, so that a later read opens and parses only what has changed since."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, _File] = {}
        self._lock = threading.Lock()

    def areas(self, files: Iterable[str], span: Span, policy: HostPolicy) -> list[Area]:
        """Returns the files' areas without opening any sensitive file. Raises `GitError`."""
        if ordered := sorted(files):
            isolation.prepare()  # The child starts while git finds the changes.
        folders = file_areas(file for file in ordered if file.endswith("/"))
        ordered = [file for file in ordered if not file.endswith("/")]
        wanted = ordered if policy.line_ranges else filter(format_of, ordered)
        opened = [file for file in wanted if _may_open(file, policy)]
        with self._lock:
            self._read(opened, span)
            if policy.line_ranges:
                self._read_upstream(opened, span)
            known = {file: self._files[file] for file in opened}
        ordered += sorted(set(self._renamed_upstream(ordered, span, policy)).difference(ordered))
        return folders + [
            area for file in ordered for area in _areas(spelled(file), known.get(file), policy.line_ranges)
        ]

    def of_snapshot(self, snapshot: Snapshot, files: Iterable[str], policy: HostPolicy | None) -> list[Area]:
        """Returns the areas of some of a checkout's changed files. With no policy, they are whole paths."""
        with suppress(GitError):
            if snapshot.fork and policy:
                # While git bisects, the worktree holds an older commit and not the branch's work.
                head = snapshot.fork.tip if snapshot.bisecting else None
                return self.areas(files, Span(snapshot.fork.base, head, snapshot.fork.newest), policy)
        return file_areas(files)

    def local_name(self, value: str) -> str | None:
        """Returns the name, as its file spells it, of a symbol that was sent as a digest."""
        path, sent = split_symbol(value)
        files = [known for file, known in list(self._files.items()) if spelled(file) == path]
        return next((name.local for known in files for name in known.touched if name.sent == sent), None)

    def _renamed_upstream(self, files: list[str], span: Span, policy: HostPolicy) -> list[str]:
        """Returns the new names of files that the default branch has moved, since changes will land there."""
        if span.newest is None or span.newest == span.base:
            return []
        added, deleted = diffs.added_and_deleted(self._folder, span.base, span.newest)
        gone = deleted.intersection(files)
        if not gone or len(added) + len(gone) > _RENAME_CANDIDATES:
            return []
        among = frozenset(file for file in added | gone if _may_open(file, policy))
        return diffs.new_names(self._folder, span.base, span.newest, among) if among else []

    def _read(self, files: list[str], span: Span) -> None:
        versions = {file: self._version(file, span) for file in files}
        before = {file: self._files.get(file) or _File(None, None) for file in files}
        stale = [file for file in files if versions[file] != before[file].version]
        edits = diffs.edits(self._folder, span.base, span.head, stale)
        unparsed = {
            file: edit
            for file in stale
            if (edit := edits.get(file)) and edit != before[file].edit and format_of(file)
        }
        contents = diffs.blobs(self._folder, (edit.base for edit in unparsed.values()))
        for file in stale:
            edit = edits.get(file)
            known = before[file] if edit == before[file].edit else _File(None, edit)
            if edit and file in unparsed and edit.base in contents:
                known.touched = _touched(file, contents[edit.base], edit.hunks)
            known.version, self._files[file] = versions[file], known

    def _version(self, file: str, span: Span) -> object:
        if span.head:
            return span.base, span.head
        try:
            found = (self._folder / file).lstat()
            stamp = span.base, found.st_ino, found.st_size, found.st_ctime_ns
            if abs(time.time() - found.st_ctime) > _CLOCK_TICK_SECONDS:
                return stamp
            is_plain = stat.S_ISREG(found.st_mode) and found.st_size <= diffs.LARGEST_FILE
            return stamp, is_plain and hash((self._folder / file).read_bytes())
        except OSError:
            return span.base, None

    def _read_upstream(self, files: list[str], span: Span) -> None:
        wanted = Span(span.base, span.newest)
        stale = [file for file in files if self._files[file].edit and self._files[file].upstream_of != wanted]
        has_moved = span.newest not in (None, span.base)
        edits = diffs.edits(self._folder, span.base, span.newest, stale) if has_moved else {}
        for file in stale:
            self._files[file].upstream, self._files[file].upstream_of = edits.get(file), wanted


def _may_open(file: str, policy: HostPolicy) -> bool:
    return _sensitive(policy.sensitive_paths).secret_in(Area("path", spelled(file)), observed=True) is None


@cache
def _sensitive(own_patterns: tuple[str, ...]) -> SensitivePaths:
    return SensitivePaths(own_patterns)


def _touched(file: str, content: bytes, hunks: list[Hunk]) -> Touched:
    size = len(content) + sum(len(line) for hunk in hunks for line in hunk.added)
    with suppress(isolation.Aborted):
        found = isolation.isolated(size, touched_in, file, content, hunks)
        if len(found) <= _SYMBOLS_OF_A_FILE:
            return found
    return {}


def _areas(path: str, known: _File | None, with_lines: bool) -> list[Area]:
    if known is None or known.edit is None:
        return [Area("path", path)]
    hunks_of = {Area("symbol", f"{path}#{name.sent}"): hunks for name, hunks in known.touched.items()}
    # A `#` in the file's name can make its symbols ambiguous.
    if not hunks_of or any(split_symbol(area.value)[0] != path for area in hunks_of):
        hunks_of = {Area("path", path): known.edit.hunks}
    if not with_lines:
        return list(hunks_of)
    base = known.upstream.result if known.upstream else known.edit.base
    mapping = LineMapping(known.upstream.hunks if known.upstream else ())
    return [Area(area.kind, area.value, base, mapping.lines(hunks)) for area, hunks in hunks_of.items()]
