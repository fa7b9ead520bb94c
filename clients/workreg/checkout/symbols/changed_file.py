"""What is known of one changed file, and the areas that stand for it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from workreg.checkout.git import file_kinds
from workreg.checkout.git.diffs import FileEdit, Hunk, applied, digest
from workreg.checkout.git.file_areas import has_a_number
from workreg.checkout.git.file_kinds import Attributes
from workreg.checkout.git.whole_files import TreeEntry, WholeFile
from workreg.checkout.symbols import isolation
from workreg.checkout.symbols.formats import Touched, lines_of
from workreg.checkout.symbols.languages import format_of, touched_in
from workreg.checkout.symbols.ranges import Range, ranges_of
from workreg_contracts.areas import Area, FileChange, FileKind, split_symbol
from workreg_contracts.matching.gaps import definition_of

RENAMED = "<renamed>"

_SYMBOLS_OF_A_FILE = 500
_HEADER_LINES = 100
# A long range may be in hundreds of symbols. Past this many digits in all, only the first has its anchors.
_REPEATED_ANCHOR_DIGITS = 2_000


@dataclass
class ChangedFile:
    """A file has an `edit` if git would merge its lines. Otherwise `change` may say what becomes of it.

    `ranges` are numbered as in the blob `base`, and `result` is a digest of the changed file.
    """

    change: FileChange | None = None
    result: str = ""
    kind: FileKind | None = None
    edit: FileEdit | None = None
    touched: Touched = field(default_factory=dict)
    base: str = ""
    ranges: dict[int, Range] = field(default_factory=dict)

    @classmethod
    def edited(
        cls, file: str, edit: FileEdit, content: bytes, attributes: Attributes, *, with_symbols: bool
    ) -> "ChangedFile":
        """`content` is from before the edit. A file counts as generated only if it was so already."""
        top = content.split(b"\n", _HEADER_LINES)[:_HEADER_LINES]
        new_top = applied(top, [hunk for hunk in edit.hunks if hunk.start < _HEADER_LINES])[0]
        kind = file_kinds.kind_of(file, attributes, b"\n".join(top), b"\n".join(new_top))
        result = digest(edit.result.encode())
        if kind or attributes.forbid_merging:
            return cls("replaced" if attributes.forbid_merging else "edited", result, kind)
        return cls("edited", result, None, edit, _touched(file, content, edit.hunks) if with_symbols else {})

    @classmethod
    def as_a_whole(cls, file: str, whole: WholeFile, attributes: Attributes) -> "ChangedFile":
        change = _change(whole, attributes)
        result = _result(whole.after, with_mode=change in ("added", "mode")) if change else ""
        kind = file_kinds.kind_of(file, attributes, whole.start)
        return cls(change, result, None if (kind, change) == ("union", "deleted") else kind)

    def find_ranges(self, content: bytes, upstream: FileEdit | None) -> None:
        """`content` is from before the edit. The lines are numbered as they are after `upstream`."""
        if self.edit:
            self.base = upstream.result if upstream else self.edit.base
            self.ranges = ranges_of(self.edit, lines_of(content), upstream.hunks if upstream else ())

    def areas(self, path: str, with_lines: bool) -> list[Area]:
        if self.edit is None:
            return [self._whole(path, with_lines)]
        hunks_of = {Area("symbol", f"{path}#{name.sent}"): hunks for name, hunks in self.touched.items()}
        if not hunks_of or not all(_is_in(path, symbol) for symbol in hunks_of):
            hunks_of = {self._whole(path, with_lines=False): self.edit.hunks}
        if not with_lines:
            return list(hunks_of)
        ranges = {
            area: list(dict.fromkeys(self.ranges[hunk.start] for hunk in hunks))
            for area, hunks in hunks_of.items()
        }
        return [
            replace(
                area,
                base=self.base,
                lines=tuple((each.first, each.length) for each in ranges[area]),
                digests=tuple(each.digest for each in ranges[area]),
                anchors=anchors,
                result=self.result,
            )
            for area, anchors in _anchors_by_area(ranges).items()
        ]

    def _whole(self, path: str, with_lines: bool) -> Area:
        """Without lines, a path tells its change only if it might pass for a new member of a sequence."""
        if with_lines:
            return Area("path", path, result=self.result, change=self.change, file_kind=self.kind)
        has_an_old_number = self.change != "added" and has_a_number(path)
        return Area("path", path, change=self.change if has_an_old_number else None, file_kind=self.kind)


def renaming(old: str, new: str, with_lines: bool) -> list[Area]:
    """Returns the areas for a file's old name and new one. Two sides that rename alike have equal ones."""
    result = digest(old.encode(), new.encode()) if with_lines else ""
    gone = Area("symbol", f"{old}#{RENAMED}", result=result, change="renamed")
    return [
        gone if _is_in(old, gone) else replace(gone, kind="path", value=old),
        Area("path", new, result=result, change="added" if with_lines else None),
    ]


def _is_in(path: str, symbol: Area) -> bool:
    """A `#` in a file's name can make its symbols ambiguous."""
    return split_symbol(symbol.value)[0] == path


def _result(entry: TreeEntry | None, *, with_mode: bool) -> str:
    """Returns a digest of what a file becomes. Two new files conflict even if only their modes differ."""
    if entry is None:
        return digest()
    return entry.id and digest(entry.id.encode(), *([entry.mode.encode()] if with_mode else []))


def _change(whole: WholeFile, attributes: Attributes) -> FileChange | None:
    """Returns `None` for a file that is as it was."""
    before, after = whole.before, whole.after
    if before is None or after is None:
        return "added" if after else "deleted" if before else None
    if before.id == after.id:
        return None if before.mode == after.mode else "mode"
    is_text = before.is_regular and after.is_regular and not whole.is_binary
    may_merge = after.is_submodule or (is_text and not attributes.forbid_merging)
    return "edited" if may_merge else "replaced"


def _anchors_by_area(ranges: dict[Area, list[Range]]) -> dict[Area, tuple[str, ...]]:
    """Gives a range's anchors to the first area that has it, and if they are few, to each definition."""
    holders = Counter(each for own in ranges.values() for each in own)
    found: dict[Area, tuple[str, ...]] = dict.fromkeys(ranges, ())
    if not all(each.anchors for each in holders):
        return found
    given: set[Range] = set()
    for is_gap, area in sorted((definition_of(area.value) != area.value, area) for area in ranges):
        most = 0 if is_gap else _REPEATED_ANCHOR_DIGITS
        found[area] = tuple(
            "" if each in given and len(each.anchors) * holders[each] > most else each.anchors
            for each in ranges[area]
        )
        given.update(ranges[area])
    return found


def _touched(file: str, content: bytes, hunks: list[Hunk]) -> Touched:
    size = len(content) + sum(len(line) for hunk in hunks for line in hunk.added)
    with suppress(isolation.Aborted):
        found = isolation.isolated(size, touched_in, file, content, hunks) if format_of(file) else {}
        if len(found) <= _SYMBOLS_OF_A_FILE:
            return found
    return {}
