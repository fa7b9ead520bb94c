"""Changed files as areas: by symbol where that can be told, and otherwise as whole paths."""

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
from workreg.symbols.formats import Touched, format_of, lines_of
from workreg.symbols.outline import Unreadable
from workreg.symbols.ranges import Restatement
from workreg_contracts.areas import Area, split_symbol
from workreg_contracts.sensitive import SensitivePaths
from workreg_contracts.views import HostPolicy

_SYMBOLS_OF_A_FILE = 500
_RENAME_CANDIDATES = 2_000
# A file written again within one tick of its clock can look unchanged, so until then its content counts.
_SETTLING_SECONDS = 2


@dataclass(frozen=True)
class Span:
    """From the commit `base` to `head`, or to the worktree. Lines are restated against `newest`."""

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
    """It remembers each file, so that reading again opens and parses only what has changed since."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, _File] = {}
        self._one_at_a_time = threading.Lock()

    def areas(self, files: Iterable[str], span: Span, policy: HostPolicy) -> list[Area]:
        """A sensitive file is not opened. Raises `GitError`."""
        ordered = sorted(files)
        opened = [
            file for file in ordered if (policy.line_ranges or format_of(file)) and _may_open(file, policy)
        ]
        with self._one_at_a_time:
            self._read(opened, span)
            if policy.line_ranges:
                self._read_upstream(opened, span)
            known = {file: self._files[file] for file in opened}
        ordered += sorted(set(self._renamed_upstream(ordered, span, policy)).difference(ordered))
        return [
            area for file in ordered for area in _areas(spelled(file), known.get(file), policy.line_ranges)
        ]

    def of_snapshot(self, snapshot: Snapshot, files: Iterable[str], policy: HostPolicy | None) -> list[Area]:
        """Some of a checkout's changed files. They are whole paths until the policy is known."""
        with suppress(GitError):
            if snapshot.fork and policy:
                return self.areas(files, Span(snapshot.fork.base, None, snapshot.fork.newest), policy)
        return file_areas(files)

    def local_name(self, value: str) -> str | None:
        """How the file spells a symbol that was sent as a digest."""
        path, sent = split_symbol(value)
        names = (
            name
            for file, known in list(self._files.items())
            if spelled(file) == path
            for name in known.touched
        )
        return next((name.local for name in names if name.sent == sent), None)

    def _renamed_upstream(self, files: list[str], span: Span, policy: HostPolicy) -> list[str]:
        """A change to a file that the default branch has since moved will land under the new name."""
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
            if abs(time.time() - found.st_ctime) > _SETTLING_SECONDS:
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
    with suppress(Unreadable, RecursionError):
        if (kind := format_of(file)) and len(
            found := kind.touched(lines_of(content), hunks)
        ) <= _SYMBOLS_OF_A_FILE:
            return found
    return {}


def _areas(path: str, known: _File | None, with_lines: bool) -> list[Area]:
    if known is None or known.edit is None:
        return [Area("path", path)]
    hunks_of = {Area("symbol", f"{path}#{name.sent}"): hunks for name, hunks in known.touched.items()}
    if not hunks_of or any(
        split_symbol(area.value)[0] != path for area in hunks_of
    ):  # a # in the file's name
        hunks_of = {Area("path", path): known.edit.hunks}
    if not with_lines:
        return list(hunks_of)
    base = known.upstream.result if known.upstream else known.edit.base
    restatement = Restatement(known.upstream.hunks if known.upstream else ())
    return [Area(area.kind, area.value, base, restatement.lines(hunks)) for area, hunks in hunks_of.items()]
