"""Area syntax: what a `{kind, value}` pair means."""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.paths.globs import ANY_DEPTH, Pattern, Segments, expand_braces

AreaKind = Literal["path", "directory", "glob", "symbol", "service", "crate"]
BY_NAME: tuple[AreaKind, ...] = ("service", "crate")
LineNumber = Annotated[int, Meta(ge=0, le=limits.LARGEST_LINE)]
Lines = tuple[tuple[LineNumber, LineNumber], ...]
"""As in a diff: the first changed line of the base, and how many. A count of 0 inserts after that line."""
FileChange = Literal["added", "deleted", "renamed", "edited", "replaced", "mode"]
"""What becomes of a file. It is `replaced` if git cannot merge its content, as with a binary file."""
FileKind = Literal["generated", "union"]

ANCHOR_DIGITS = 8

_BLOB_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_DIGEST = re.compile(r"[0-9a-f]{16}")
_HEXADECIMAL = re.compile(r"[0-9a-f]*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_WILDCARD = re.compile(r"[*?]|{[^{}]*,")
_FOLDER_NAME = re.compile(r"\.?[^*?.]+")  # A glob that ends in such a name also covers what is beneath it.
_ABSOLUTE = re.compile(r"/|[a-z]:/")
_SYMBOL_MARK = re.compile(r"(?<=[^/\\])#(?![/\\])")
_SYMBOL_MARK_AFTER_EXTENSION = re.compile(r"\.\w+#(?![/\\])")


class Area(Struct, frozen=True, order=True, cache_hash=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a repository, or a service. A symbol is written `path#Name`.

    A path or a symbol may have the `lines` that change in the git blob with the id `base`. Each range may
    have one of the `digests`, of its old and new text, and one of the `anchors`, which name its place in any
    version of the file. `result` is a digest of what the whole file becomes.
    A path or a directory is `rolledUp` if it stands for finer areas that did not fit in the list.
    """

    kind: AreaKind
    value: str
    base: str = ""
    lines: Lines = ()
    rolled_up: bool = field(default=False, name="rolledUp")
    digests: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    result: str = ""
    change: FileChange | None = None
    file_kind: FileKind | None = field(default=None, name="fileKind")

    @property
    def without_lines(self) -> "Area":
        """This area without all that follows the policy for line ranges."""
        if self.base or self.lines or self.digests or self.anchors or self.result:
            return replace(self, base="", lines=(), digests=(), anchors=(), result="")
        return self

    @property
    def file(self) -> str:
        """A symbol's file, and any other area's value."""
        return file_of(self.kind, self.value)

    @property
    def name_only(self) -> "Area":
        return Area(self.kind, self.value)


class Meaning(Struct, frozen=True):
    """An area with its spelling folded away.

    `place` is the file, the directory, or a glob's literal leading directories.
    `name` is a symbol's, a service's or a crate's.
    """

    kind: AreaKind
    place: Segments = ()
    name: str = ""
    patterns: tuple[Pattern, ...] = ()


def kind_meant(area: Area, *, observed: bool) -> AreaKind:
    """Git reports file names, in which a star is only a star. Anywhere else it makes a glob."""
    starred = area.kind == "directory" or (area.kind == "path" and not observed)
    return "glob" if starred and "*" in area.value else area.kind


def typed_path(text: str) -> Area:
    """A path as a person types it: a glob if it has a wildcard, and a directory if it ends in a slash."""
    return Area("glob" if _WILDCARD.search(text) else "directory" if text.endswith("/") else "path", text)


def parse(area: Area, *, observed: bool = False) -> Meaning:
    """Raises `WorkError`, which never quotes the value."""
    if len(area.value) > limits.AREA_VALUE_CHARS:
        raise WorkError(Code.TOO_LARGE, f"a value may have up to {limits.AREA_VALUE_CHARS} characters")
    if not area.value.strip():
        raise WorkError(Code.INVALID, "the value is empty")
    if _CONTROL.search(area.value):
        raise WorkError(Code.INVALID, "the value holds a line break or another control character")

    kind = kind_meant(area, observed=observed)
    if area.base or area.lines:
        _check_lines(area, kind)
    if area.digests or area.anchors or area.result or area.change or area.file_kind:
        _check_digests(area, kind)
    if area.rolled_up and area.kind not in ("path", "directory"):
        raise WorkError(Code.INVALID, "only a path or a directory can be rolled up")
    if kind == "service":
        return Meaning(kind, name=_fold(area.value.strip()))
    if kind == "crate":
        return Meaning(kind, name=_fold(area.value.strip()).replace("_", "-"))
    if kind == "glob":
        return _parse_glob(area.value + "/" if area.kind == "directory" else area.value)
    if kind == "symbol":
        file, name = split_symbol(area.value)
        place = _resolve(_fold_path(file))
        if not place or not name.strip():
            raise WorkError(Code.INVALID, "a symbol is written path#Name")
        return Meaning(kind, place, unicodedata.normalize("NFC", name.strip()))
    place = _resolve(_fold_path(area.value))
    return Meaning(kind if place else "directory", place)


def _check_lines(area: Area, kind: AreaKind) -> None:
    if kind not in ("path", "symbol"):
        raise WorkError(Code.INVALID, "only a path or a symbol has lines")
    if not (area.lines and _BLOB_ID.fullmatch(area.base)):
        raise WorkError(Code.INVALID, "lines and base go together, and base is a git blob's whole id")
    if any(count and not first for first, count in area.lines):
        raise WorkError(Code.INVALID, "lines count from 1; only an insertion at the top has 0")


def _check_digests(area: Area, kind: AreaKind) -> None:
    if kind not in ("path", "symbol"):
        raise WorkError(Code.INVALID, "only a path or a symbol has digests, a result, a change or a fileKind")
    if any(len(each) not in (0, len(area.lines)) for each in (area.digests, area.anchors)):
        raise WorkError(Code.INVALID, "digests and anchors have one entry for each range in lines")
    if not all(map(_DIGEST.fullmatch, (*area.digests, area.result) if area.result else area.digests)):
        raise WorkError(Code.INVALID, "a digest or a result has 16 hexadecimal digits in lower case")
    if any(len(each) % ANCHOR_DIGITS or not _HEXADECIMAL.fullmatch(each) for each in area.anchors):
        raise WorkError(Code.INVALID, f"an anchor has {ANCHOR_DIGITS} hexadecimal digits in lower case")


def file_of(kind: str, value: str) -> str:
    """A symbol's file, and any other area's value."""
    return split_symbol(value)[0] if kind == "symbol" else value


def split_symbol(value: str) -> tuple[str, str]:
    """The file and the name. Either may hold a `#` of its own: `C#/App.cs#Main`, `a.js#A.#b`."""
    mark = _SYMBOL_MARK_AFTER_EXTENSION.search(value) or _SYMBOL_MARK.search(value)
    return (value[: mark.end() - 1], value[mark.end() :]) if mark else (value, "")


def _parse_glob(value: str) -> Meaning:
    patterns = []
    for text in expand_braces(_fold_path(value)):
        segments = _resolve(text)
        if text.endswith("/") or not segments:
            segments = (*segments, ANY_DEPTH)
        elif "/" not in text:
            segments = (ANY_DEPTH, *segments)
        patterns.append(Pattern(segments))
        if _FOLDER_NAME.fullmatch(segments[-1]):
            patterns.append(Pattern((*segments, ANY_DEPTH)))
    anchors = [pattern.anchor for pattern in patterns]
    first, last = min(anchors), max(anchors)
    shared = next((n for n, part in enumerate(first) if part != last[n]), len(first))
    return Meaning("glob", first[:shared], patterns=tuple(patterns))


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())


def _fold_path(text: str) -> str:
    return _fold(text).replace("\\", "/")


def _resolve(path: str) -> Segments:
    if _ABSOLUTE.match(path):
        raise WorkError(Code.INVALID, "the path is absolute; give it relative to the repository's root")
    segments: list[str] = []
    for part in path.split("/"):
        if part == "..":
            if not segments:
                raise WorkError(Code.INVALID, "the path leads out of the repository")
            segments.pop()
        elif part not in ("", "."):
            segments.append(part)
    return tuple(segments)
