"""Reading which lines of which files differ, and the content of blobs. Only the named files are opened."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workreg.git import scratch_index
from workreg.git.command import GitError, git, git_bytes, literally, records

LARGEST_FILE = 2**20

_PATHS_AT_ONCE = 200
# A merge aligns lines in this way, so these are the hunks that would conflict.
_OPTIONS = (
    *("--patch", "--unified=0", "--histogram", "--no-indent-heuristic", "--inter-hunk-context=0"),
    *("--full-index", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules"),
)
_SETTINGS = (f"core.bigFileThreshold={LARGEST_FILE}",)
_EDITED = re.compile(rb"\n(?:old mode 100\d+\nnew mode 100\d+\n)?index (\w+)\.\.(\w+)(?: 100\d+)?\n--- ")
_HUNK = re.compile(rb"\n@@ -(\d+)(?:,(\d+))? ")
_ADDED = re.compile(rb"\n\+([^\n]*)")


class Hunk(NamedTuple):
    """The base's lines from `start` up to but not including `end`, counted from 0, become `added`."""

    start: int
    end: int
    added: Sequence[bytes] = ()


class Edit(NamedTuple):
    """The hunks turn the blob with the id `base` into the one with the id `result`."""

    base: str
    result: str
    hunks: list[Hunk]


def edits(folder: Path, old: str, new: str | None, files: Sequence[str]) -> dict[str, Edit | None]:
    """Returns the edits to these files between two commits, or between a commit and the worktree.

    A file that is added, deleted, binary, huge or a link has no changed lines, and is `None` or left out.
    """
    found: dict[str, Edit | None] = {}
    for start in range(0, len(files), _PATHS_AT_ONCE):
        patch = _patch(folder, old, new, files[start : start + _PATHS_AT_ONCE])
        for section in patch.split(b"\ndiff --git ")[1:]:
            header_end = len(section.partition(b"\n")[0])
            edited = _EDITED.match(section, header_end)
            found[_file_in(section[:header_end])] = edited and Edit(
                edited[1].decode(), edited[2].decode(), list(_hunks(section))
            )
    return found


@lru_cache(maxsize=16)
def added_and_deleted(folder: Path, old: str, new: str) -> tuple[frozenset[str], frozenset[str]]:
    fields = records(git(folder, "diff-tree", "-r", "-z", "--name-status", "--no-renames", old, new))
    added, deleted = (
        frozenset(file for how, file in zip(fields[::2], fields[1::2], strict=True) if how == wanted)
        for wanted in "AD"
    )
    return added, deleted


@lru_cache(maxsize=16)
def new_names(folder: Path, old: str, new: str, among: frozenset[str]) -> list[str]:
    """Returns those of the files that are the new name of another of them."""
    command = ("diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-only", old, new)
    return records(git(folder, *command, "--", *literally(among), may_fail=True))


def _patch(folder: Path, old: str, new: str | None, files: Sequence[str]) -> bytes:
    """Leaves out any file whose content is unavailable, as in a partial clone that is offline."""
    try:
        return _between_commits(folder, old, new, files) if new else _to_worktree(folder, old, files)
    except GitError:
        if not (half := len(files) // 2):
            return b""
        return _patch(folder, old, new, files[:half]) + _patch(folder, old, new, files[half:])


def _between_commits(folder: Path, old: str, new: str, files: Sequence[str]) -> bytes:
    command = ("diff-tree", "-r", *_OPTIONS, old, new, "--", *literally(files))
    return b"\n" + git_bytes(folder, *command, settings=_SETTINGS).removesuffix(b"\n")


def _to_worktree(folder: Path, old: str, files: Sequence[str]) -> bytes:
    """Takes a file that a sparse checkout omits to be as it is in HEAD."""
    patch, present = b"", [file for file in files if os.path.lexists(folder / file)]
    if absent := set(files).difference(present):
        listing = records(git(folder, "ls-files", "-z", "-t", "--", *literally(absent)))
        if left_out := [record[2:] for record in listing if record.startswith("S ")]:
            patch = _between_commits(folder, old, "HEAD", left_out)
    if present:
        with scratch_index.holding(folder, old, present) as index:
            if index:
                settings = _SETTINGS + scratch_index.SETTINGS
                found = git_bytes(folder, "diff-files", *_OPTIONS, settings=settings, index=index)
                patch += b"\n" + found.removesuffix(b"\n")
    return patch


def _file_in(header: bytes) -> str:
    """Returns the name in `a/NAME b/NAME`, where git may have quoted both."""
    name = header[: len(header) // 2]
    return os.fsdecode(codecs.escape_decode(name[3:-1])[0] if name.startswith(b'"') else name[2:])


def _hunks(section: bytes) -> Iterator[Hunk]:
    pieces = _HUNK.split(section)
    for first, count, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        removed = 1 if count is None else int(count)
        start = int(first) - bool(removed)
        yield Hunk(start, start + removed, _ADDED.findall(body))


def blobs(folder: Path, ids: Iterable[str]) -> dict[str, bytes]:
    """Returns each blob's content by its id. A missing blob is left out."""
    wanted = list(dict.fromkeys(ids))
    if not wanted:
        return {}
    output = git_bytes(folder, "cat-file", "--batch", stdin="\n".join([*wanted, ""]).encode())
    found, position = {}, 0
    for name in wanted:
        header_end = output.index(b"\n", position)
        size = output[position:header_end].rpartition(b" ")[2]
        position = header_end + 1
        if size.isdigit():
            found[name] = output[position : position + int(size)]
            position += int(size) + 1
    return found


def applied(lines: Sequence[bytes], hunks: Sequence[Hunk]) -> tuple[list[bytes], list[Hunk]]:
    """Returns the lines after the edit, and the position in them of each hunk's added lines."""
    result: list[bytes] = []
    places, done = [], 0
    for hunk in hunks:
        result += lines[done : hunk.start]
        places.append(Hunk(len(result), len(result) + len(hunk.added)))
        result += hunk.added
        done = hunk.end
    return [*result, *lines[done:]], places
