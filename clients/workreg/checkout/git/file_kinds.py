"""Recognising generated files and files that git merges in a special way, by attributes and by headers."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from workreg.checkout.git import diffs, scratch_index
from workreg.checkout.git.command import git, git_bytes, records
from workreg_contracts.areas import FileKind

ATTRIBUTES_FILE = ".gitattributes"
_HEADER_BYTES = 4_000
# A lock file has such a header too, but it records choices that generating it again would not repeat.
_LOCK_FILE = re.compile(
    r"[.-]lock(file|\.\w+)?$|(requirements|constraints)[^/]*(/[^/]*)?\.txt$", re.IGNORECASE
)
_LEADING_COMMENTS = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?:\s+|<\?php|<\?xml[^>]*>|<!DOCTYPE[^>]*>|["']use[ ]strict["'];?
    |/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\(\*.*?\*\)|\{-.*?-\}|\"\"\".*?(?:\"\"\"|\Z)
    |(?://|\#|--|;|%|\.\.[ ])[^\n]*)*""",
    re.DOTALL | re.VERBOSE,
)
_MARK = re.compile(rb"(?<![\w`\"'])@generated\b(?!-)|<auto-?generated\b")
_GENERATED = re.compile(rb"generated", re.IGNORECASE)
# A request that concerns only a part of the file does not count.
_DO_NOT_EDIT = re.compile(
    rb"(?:do not|don't) (?:edit|modify)\b(?![^\n.]*\b(?:above|below|between|section|block|lines?|without)\b)",
    re.IGNORECASE,
)


class Attributes(NamedTuple):
    """The values of `linguist-generated` and `merge`, as `git check-attr` prints them."""

    generated: str = "unspecified"
    merge: str = "unspecified"

    @property
    def forbid_merging(self) -> bool:
        return self.merge in ("unset", "binary")


def kind_of(file: str, attributes: Attributes, *starts: bytes) -> FileKind | None:
    """`starts` has the beginning of each version of the file. An attribute overrules their headers."""
    has_header = not _LOCK_FILE.search(file) and all(map(_has_generated_header, starts))
    if attributes.generated in ("set", "true") or (has_header and attributes.generated == "unspecified"):
        return "generated"
    return "union" if attributes.merge == "union" else None


def _has_generated_header(start: bytes) -> bool:
    """Looks only at the comments that begin the file, since a generator has the same words in its code."""
    comments = found[0] if (found := _LEADING_COMMENTS.match(start[:_HEADER_BYTES])) else b""
    request = _DO_NOT_EDIT.search(comments)
    return bool(_MARK.search(comments) or (request and (request[0].isupper() or _GENERATED.search(comments))))


def attributes(folder: Path, commit: str | None, files: Sequence[str]) -> dict[str, Attributes]:
    """Returns the files' attributes in a commit or the worktree. A file with none may be left out."""
    if commit is None:
        with scratch_index.of_entries(folder) as empty:  # The checkout's own index may be large.
            return _checked(folder, empty, files) if files else {}
    found: dict[str, Attributes] = {}
    for first in range(0, len(files), diffs.PATHS_AT_ONCE):
        some = files[first : first + diffs.PATHS_AT_ONCE]
        sources = {str(parent / ATTRIBUTES_FILE) for file in some for parent in PurePosixPath(file).parents}
        with scratch_index.holding(folder, commit, sorted(sources)) as index:
            if index:
                found |= _checked(_top(folder), index, some, "--cached")
    return found


def _top(folder: Path) -> Path:
    return folder if (folder / ".git").exists() else folder / git(folder, "rev-parse", "--show-cdup")


def _checked(top: Path, index: Path, files: Sequence[str], *options: str) -> dict[str, Attributes]:
    command = ("check-attr", *options, "-z", "--stdin", "linguist-generated", "merge")
    names = b"".join(os.fsencode(file) + b"\0" for file in files)
    output = git_bytes(
        top, *command, stdin=names, settings=scratch_index.SETTINGS, index=index, may_fail=True
    )
    fields = records(os.fsdecode(output))
    return dict(zip(fields[::6], map(Attributes, fields[2::6], fields[5::6]), strict=True))
