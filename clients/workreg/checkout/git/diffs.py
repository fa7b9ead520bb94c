"""Reading which lines of which files differ, and the content of blobs. Only the named files are opened."""

import codecs
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git import scratch_index, tree_changes
from workreg.checkout.git.command import GitError, git, git_bytes, literally, records

LARGEST_FILE = 2**20

PATHS_AT_ONCE = 200
# A merge aligns lines in this way, so these are the hunks that would conflict. Without a line of context,
# git would cut off the files' common ending first, which can move a hunk.
OPTIONS = (
    *("--patch", "--unified=1", "--histogram", "--no-indent-heuristic", "--inter-hunk-context=0"),
    *("--full-index", "--no-ext-diff", "--no-textconv", "--ignore-submodules"),
)
SETTINGS = (f"core.bigFileThreshold={LARGEST_FILE}",)
_ONLY_EDITS = ("--no-renames", "--diff-filter=M")
_EDITED = re.compile(rb"\nindex (\w+)\.\.(\w+)(?: 100\d+)?\n--- ")
_HUNK = re.compile(rb"\n@@ -(\d+)(,0)?[^\n]*")
_CHANGED_LINES = re.compile(rb"(\n[-+][^\n]*(?:\n[-+\\][^\n]*)*)")
_ADDED = re.compile(rb"\n\+([^\n]*)")


class Hunk(NamedTuple):
    """The base's lines from `start` up to but not including `end`, counted from 0, become `added`."""

    start: int
    end: int
    added: Sequence[bytes] = ()


class FileEdit(NamedTuple):
    """The hunks turn the blob with the id `base` into the one with the id `result`.

    `digests` has a digest of each hunk's old and new text, in the order of the hunks.
    """

    base: str
    result: str
    hunks: list[Hunk]
    digests: list[str]


def digest(*parts: bytes) -> str:
    return hashlib.blake2b(b"\0".join(parts), digest_size=8).hexdigest()


def edits(folder: Path, old: str, new: str | None, files: Sequence[str]) -> dict[str, FileEdit | None]:
    """Returns the edits to these files between two commits, or between a commit and the worktree.

    A file that is added, deleted, binary, huge or a link has no changed lines, and is `None` or left out.
    """
    found: dict[str, FileEdit | None] = {}
    for start in range(0, len(files), PATHS_AT_ONCE):
        patch = _patch(folder, old, new, files[start : start + PATHS_AT_ONCE])
        for section in patch.split(b"\ndiff --git ")[1:]:
            header = section.partition(b"\n")[0]  # It is `a/NAME b/NAME`, where git may have quoted both.
            found[unquoted(header[: len(header) // 2])[2:]] = edit_in(section)
    return found


def edit_in(section: bytes) -> FileEdit | None:
    """Reads the part of a patch that concerns one file."""
    if not (edited := _EDITED.search(section)):
        return None
    found = list(_hunks(section))
    return FileEdit(edited[1].decode(), edited[2].decode(), [h for h, _ in found], [d for _, d in found])


def unquoted(name: bytes) -> str:
    return os.fsdecode(codecs.escape_decode(name[1:-1])[0] if name.startswith(b'"') else name)


@lru_cache(maxsize=16)
def added_and_deleted(folder: Path, old: str, new: str) -> tuple[frozenset[str], frozenset[str]]:
    files = [each for each in tree_changes.between(folder, old, new) if not each.is_folder]
    added, deleted = (frozenset(each.path for each in files if each.status == wanted) for wanted in "AD")
    return added, deleted


def outside_sparse_checkout(folder: Path, absent: Iterable[str]) -> list[str]:
    """Returns those of the files, which the worktree lacks, that a sparse checkout omits."""
    pathspecs = literally(absent)
    listing = records(git(folder, "ls-files", "-z", "-t", "--", *pathspecs)) if pathspecs else []
    return [record[2:] for record in listing if record.startswith("S ")]


def _patch(folder: Path, old: str, new: str | None, files: Sequence[str]) -> bytes:
    """Leaves out any file whose content is unavailable, as in a partial clone that is offline."""
    try:
        return _between_commits(folder, old, new, files) if new else _to_worktree(folder, old, files)
    except GitError:
        if not (half := len(files) // 2):
            return b""
        return _patch(folder, old, new, files[:half]) + _patch(folder, old, new, files[half:])


def _between_commits(folder: Path, old: str, new: str, files: Sequence[str]) -> bytes:
    command = ("diff-tree", "-r", *OPTIONS, *_ONLY_EDITS, old, new, "--", *literally(files))
    return b"\n" + git_bytes(folder, *command, settings=SETTINGS).removesuffix(b"\n")


def _to_worktree(folder: Path, old: str, files: Sequence[str]) -> bytes:
    """Takes a file that a sparse checkout omits to be as it is in HEAD."""
    patch, present = b"", [file for file in files if os.path.lexists(folder / file)]
    if left_out := outside_sparse_checkout(folder, set(files).difference(present)):
        patch = _between_commits(folder, old, "HEAD", left_out)
    if present:
        with scratch_index.holding(folder, old, present) as index:
            if index:
                settings = SETTINGS + scratch_index.SETTINGS
                found = git_bytes(
                    folder, "diff-files", *OPTIONS, *_ONLY_EDITS, settings=settings, index=index
                )
                patch += b"\n" + found.removesuffix(b"\n")
    return patch


def _hunks(section: bytes) -> Iterator[tuple[Hunk, str]]:
    """Yields each run of changed lines with its digest, which also covers a missing final newline."""
    pieces = _HUNK.split(section)
    for first, is_empty, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        line, runs = int(first) - (not is_empty), _CHANGED_LINES.split(body)
        for context, changed in zip(runs[::2], runs[1::2], strict=False):
            start = line + context.count(b"\n")
            line = start + changed.count(b"\n-")
            yield Hunk(start, line, _ADDED.findall(changed)), digest(changed)


def blobs(folder: Path, ids: Iterable[str], settings: Sequence[str] = ()) -> dict[str, bytes]:
    """Returns each blob's content by its id. A missing blob is left out."""
    wanted = list(dict.fromkeys(ids))
    if not wanted:
        return {}
    output = git_bytes(
        folder, "cat-file", "--batch", stdin="\n".join([*wanted, ""]).encode(), settings=settings
    )
    return split_batch(output, wanted)


def split_batch(output: bytes, names: Sequence[str]) -> dict[str, bytes]:
    """Reads what `git cat-file --batch` has printed for these names."""
    found, position = {}, 0
    for name in names:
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
