"""Reading what became of files that have no changed lines: those that are added, deleted, binary or huge."""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git import diffs
from workreg.checkout.git.command import GitError, git, git_bytes, literally, records

# Git takes a file for binary if it has a zero byte among its first 8,000.
_START_BYTES = 8_000
_LARGEST_READ = 8 * 2**20
_LINK, _SUBMODULE = "120000", "160000"


class TreeEntry(NamedTuple):
    """A file in a commit or the worktree. `id` is empty for a worktree's file that has not been hashed."""

    mode: str
    id: str
    size: int

    @property
    def is_regular(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_submodule(self) -> bool:
        return self.mode == _SUBMODULE


class WholeFile(NamedTuple):
    """`before` is `None` for an added file, and `after` for a deleted one. `start` is how `after` begins."""

    before: TreeEntry | None
    after: TreeEntry | None
    start: bytes = b""

    @property
    def is_binary(self) -> bool:
        return b"\0" in self.start


def read(folder: Path, old: str, new: str | None, files: Sequence[str], *, ids: bool) -> dict[str, WholeFile]:
    """Compares two commits, or a commit and the worktree, whose files are hashed only if `ids` is true.

    It leaves out the files that git cannot tell of, as in a partial clone that is offline.
    """
    found: dict[str, WholeFile] = {}
    for first in range(0, len(files), diffs.PATHS_AT_ONCE):
        some = files[first : first + diffs.PATHS_AT_ONCE]
        with suppress(GitError):
            before = _entries(folder, old, some)
            after = _in_commit(folder, new, some) if new else _in_worktree(folder, some, ids)
            found |= {file: WholeFile(before.get(file), *after.get(file, (None, b""))) for file in some}
    return found


def _entries(folder: Path, commit: str, files: Sequence[str]) -> dict[str, TreeEntry]:
    listing = git(folder, "ls-tree", "-z", "--long", "--full-tree", commit, "--", *literally(files))
    found = {}
    for record in records(listing):
        about, _, file = record.partition("\t")
        mode, kind, name, size = about.split()
        if kind != "tree":
            found[file] = TreeEntry(mode, name, int(size) if size.isdigit() else 0)
    return found


def _in_commit(folder: Path, commit: str, files: Sequence[str]) -> dict[str, tuple[TreeEntry, bytes]]:
    entries = _entries(folder, commit, files)
    wanted = [entry for entry in entries.values() if entry.is_regular and entry.size <= _LARGEST_READ]
    starts: dict[str, bytes] = {}
    with_totals = zip(wanted, accumulate(entry.size for entry in wanted), strict=True)
    for _, batch in groupby(with_totals, lambda each: each[1] // _LARGEST_READ):
        contents = diffs.blobs(folder, (entry.id for entry, _ in batch))
        starts |= {name: content[:_START_BYTES] for name, content in contents.items()}
    return {file: (entry, starts.get(entry.id, b"")) for file, entry in entries.items()}


def _in_worktree(folder: Path, files: Sequence[str], ids: bool) -> dict[str, tuple[TreeEntry, bytes]]:
    present = [file for file in files if os.path.lexists(folder / file)]
    found = {file: _on_disk(folder, file, ids) for file in present}
    small = [file for file, (entry, _) in found.items() if entry.is_regular and entry.size <= _LARGEST_READ]
    if ids and small:
        names = git(folder, "hash-object", "--", *small, may_fail=True).split()
        for file, name in zip(small, names, strict=False):
            found[file] = found[file][0]._replace(id=name), found[file][1]
    if left_out := diffs.outside_sparse_checkout(folder, set(files).difference(present)):
        found |= _in_commit(folder, "HEAD", left_out)
    return found


def _on_disk(folder: Path, file: str, ids: bool) -> tuple[TreeEntry, bytes]:
    """A folder, a pipe or an unreadable file is given the mode of a submodule, and is not compared."""
    with suppress(OSError):
        about = (folder / file).lstat()
        if stat.S_ISLNK(about.st_mode):
            target = os.readlink(os.fsencode(folder / file))  # noqa: PTH115  A `Path` would tidy the target.
            name = git_bytes(folder, "hash-object", "--stdin", stdin=target).decode().strip() if ids else ""
            return TreeEntry(_LINK, name, len(target)), b""
        if stat.S_ISREG(about.st_mode):
            mode = "100755" if about.st_mode & stat.S_IXUSR else "100644"
            with (folder / file).open("rb") as opened:
                return TreeEntry(mode, "", about.st_size), opened.read(_START_BYTES)
    return TreeEntry(_SUBMODULE, "", 0), b""
