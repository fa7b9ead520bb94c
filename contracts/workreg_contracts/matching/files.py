"""Grading two areas of one file, by what each side does to the file as a whole."""

from msgspec.structs import replace

from workreg_contracts import reasons
from workreg_contracts.areas import FileChange
from workreg_contracts.matching.grades import Grade, Match
from workreg_contracts.matching.hashing import HashedArea

SAME_CHANGE = Grade.of("path", "low", reasons.SAME_CHANGE)
OTHER_PARTS_OF_A_FILE = Grade.of("path", "low", reasons.OTHER_PARTS_OF_A_FILE)
TOUCHING_LINES = Grade.of("path", "high", reasons.LINES_CONFLICT)
SAME_SYMBOL = Grade.of("symbol", "high", reasons.SAME_SYMBOL)
TOUCHING_LINES_OF_A_SYMBOL = Grade.of("symbol", "high", reasons.LINES_CONFLICT)
OTHER_LINES_OF_A_SYMBOL = Grade.of("symbol", "low", reasons.OTHER_LINES_OF_A_SYMBOL)
SAME_FILE = Grade.of("path", "medium", reasons.SAME_FILE)
_DELETED = Grade.of("path", "high", reasons.DELETED_FILE)
_RENAMED = Grade.of("path", "low", reasons.RENAMED_FILE)
_UNMERGEABLE = Grade.of("path", "high", reasons.UNMERGEABLE_FILE)

_ONE_WAY: dict[tuple[FileChange, FileChange], Grade] = {
    ("added", "added"): Grade.of("path", "high", reasons.BOTH_ADD),
    ("deleted", "edited"): _DELETED,
    ("deleted", "mode"): _DELETED,
    ("deleted", "renamed"): _DELETED,
    ("deleted", "replaced"): _DELETED,
    ("renamed", "edited"): _RENAMED,
    ("renamed", "mode"): _RENAMED,
    ("renamed", "renamed"): Grade.of("path", "high", reasons.BOTH_RENAME),
    ("renamed", "replaced"): _RENAMED,
    ("replaced", "edited"): _UNMERGEABLE,
    ("replaced", "replaced"): _UNMERGEABLE,
    ("mode", "edited"): OTHER_PARTS_OF_A_FILE,
    ("mode", "replaced"): OTHER_PARTS_OF_A_FILE,
}
_BY_CHANGES: dict[tuple[str | None, ...], Grade] = {
    pair: grade for one_way, grade in _ONE_WAY.items() for pair in (one_way, one_way[::-1])
}
_REASONS = {"generated": reasons.GENERATED_FILE, "union": reasons.UNION_FILE}


def in_one_file(mine: HashedArea, theirs: HashedArea, by_anchors: bool) -> Grade:
    """Areas that can be told apart count as apart here. Their symbols and lines are compared separately."""
    if grade := as_wholes(mine, theirs):
        return grade
    are_apart = mine.shape == theirs.shape == "symbol" or lines_compare(mine, theirs, by_anchors)
    return OTHER_PARTS_OF_A_FILE if are_apart else SAME_FILE


def as_wholes(mine: HashedArea, theirs: HashedArea) -> Grade | None:
    """Returns a grade if what becomes of the file on each side is enough to decide it."""
    if mine.result and mine.result == theirs.result:
        return SAME_CHANGE
    return _BY_CHANGES.get((_change(mine), _change(theirs))) if mine.change or theirs.change else None


def lines_compare(mine: HashedArea, theirs: HashedArea, by_anchors: bool) -> bool:
    """Ranges are compared by their numbers on one base, and otherwise by their anchors."""
    if mine.base is None or theirs.base is None:
        return False
    return mine.base == theirs.base or (by_anchors and None not in (mine.anchors, theirs.anchors))


def by_kind(match: Match) -> Match:
    """Lowers the risk in a generated file, and in a union of lines unless one side deletes it."""
    mine, theirs = match.mine, match.theirs
    kind = min(filter(None, (mine.file_kind, theirs.file_kind)))
    if match.grade.risk == "low" or (kind == "union" and "deleted" in (mine.change, theirs.change)):
        return match
    return replace(match, grade=Grade.of("path", "low", _REASONS[kind]))


def _change(area: HashedArea) -> FileChange | None:
    """Without a result, two sides that add, delete or replace a file may well have done so alike."""
    if area.change and (area.result or area.change in ("renamed", "edited")):
        return area.change
    return "edited" if area.base or area.shape == "symbol" else None
