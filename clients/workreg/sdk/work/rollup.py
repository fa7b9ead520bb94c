"""Making a list of areas fit the registry's limits, by rolling files up into directories."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count

import msgspec
from msgspec.structs import replace

from workreg.checkout.git.file_areas import existing_file
from workreg_contracts import limits
from workreg_contracts.areas import BY_NAME, Area, Meaning, parse
from workreg_contracts.errors import WorkError


@dataclass
class _Node:
    """`area` stands for everything beneath the node. A `whole` node was itself in the list."""

    area: Area
    whole: bool = False
    members: int = 0
    children: dict[str, "_Node"] = field(default_factory=dict)


def fit(areas: Iterable[Area], *, observed: bool) -> tuple[list[Area], list[str]]:
    """Returns areas that the registry will take, and a note on each kind of change that this needed."""
    meanings: dict[Area, Meaning] = {}
    causes = []
    for area in dict.fromkeys(areas):
        if len(area.value) > limits.AREA_VALUE_CHARS and area.kind not in BY_NAME:
            area = Area("directory", area.value[: limits.AREA_VALUE_CHARS].rpartition("/")[0], rolled_up=True)
        try:
            area.value.encode()
            meanings[area] = parse(area, observed=observed)
        except (WorkError, UnicodeError) as error:
            causes.append(error.message if isinstance(error, WorkError) else "it is not valid Unicode")
    notes = [f"{len(causes)} of the areas were left out: {causes[0]}"] if causes else []
    fitted = list(meanings)
    too_many_globs = sum(meaning.kind == "glob" for meaning in meanings.values()) > limits.GLOBS_PER_LIST
    if any(area.lines or area.result for area in fitted) and not _Room().take(fitted):
        fitted, line_notes = _with_less_detail(fitted)
        fitted, more_notes = fit(fitted, observed=observed)
        return fitted, notes + line_notes + more_notes
    if too_many_globs or not _Room().take(fitted):
        fitted = _rolled_up(meanings)
        notes.append(
            f"{len(meanings)} areas are past the registry's limits, and were rolled up into {len(fitted)}"
        )
    elif whole := sum(area.rolled_up and area.kind == "path" for area in fitted):
        notes.append(f"the symbols of {whole} files are past the registry's limits, and were left out")
    return fitted, notes


def _with_less_detail(areas: list[Area]) -> tuple[list[Area], list[str]]:
    """Gives up anchors, then symbols, and line ranges last, since those decide whether two sides conflict."""
    for thin in (_without_anchors, _as_one_path):
        if _Room().take(thinned := _thinned(areas, thin)):
            return thinned, []
    thinned = _thinned(areas, lambda own: min(_as_one_path(own), _without_lines(own), key=_size))
    notes = ["line ranges are past the registry's limits, and were left out"]
    return thinned if _Room().take(thinned) else _without_lines(areas), notes


def _thinned(areas: list[Area], thin: Callable[[list[Area]], list[Area]]) -> list[Area]:
    """Applies `thin` to one file after another, those that save the most first, until the list fits."""
    files: dict[str, list[Area]] = {}
    for area in areas:
        files.setdefault(area.file, []).append(area)
    thinner = {file: thin(own) for file, own in files.items()}
    savings = {file: _size(own) - _size(thinner[file]) for file, own in files.items()}
    excess_bytes, excess_areas = _size(areas) - limits.AREA_LIST_BYTES, len(areas) - limits.AREAS_PER_LIST
    for file in sorted(savings, key=savings.__getitem__, reverse=True):
        if excess_bytes < 0 and excess_areas <= 0:
            break
        excess_bytes -= savings[file]
        excess_areas -= len(files[file]) - len(thinner[file])
        files[file] = thinner[file]
    return [area for own in files.values() for area in own]


def _without_anchors(areas: list[Area]) -> list[Area]:
    return [replace(area, anchors=()) for area in areas]


def _without_lines(areas: list[Area]) -> list[Area]:
    return [area.without_lines for area in areas]


def _as_one_path(areas: list[Area]) -> list[Area]:
    """Replaces a file's symbols with its path, which takes their ranges and digests but not their anchors."""
    symbols = [area for area in areas if area.kind == "symbol" and area.digests]
    versions = {(area.file, area.base, area.result) for area in symbols}
    if len(symbols) < 2 or len(versions) > 1 or "*" in min(versions)[0]:  # A star could make the path a glob.
        return _without_anchors(areas)
    [(file, base, result)] = versions
    ranges = {pair for area in symbols for pair in zip(area.lines, area.digests, strict=True)}
    lines, digests = zip(*sorted(ranges), strict=True)
    path = replace(existing_file(file), base=base, lines=lines, digests=digests, result=result)
    return [path, *_without_anchors([area for area in areas if area.kind != "symbol" or not area.digests])]


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))


class _Room:
    def __init__(self) -> None:
        self._areas, self._bytes = limits.AREAS_PER_LIST, limits.AREA_LIST_BYTES

    def take(self, areas: list[Area], instead_of: Area | None = None) -> bool:
        freed = [instead_of] if instead_of else []
        number = len(areas) - len(freed)
        size = _size(areas) - _size(freed) + 1
        if number > self._areas or size > self._bytes:
            return False
        self._areas, self._bytes = self._areas - number, self._bytes - size
        return True


def _rolled_up(meanings: dict[Area, Meaning]) -> list[Area]:
    """Opens the smallest directories first, so that a few real edits stay exact beside a generated tree."""
    root, room, order = _tree(meanings), _Room(), count()
    room.take([root.area])
    kept = [area for area, meaning in meanings.items() if meaning.kind in BY_NAME and room.take([area])]
    waiting = [(root.members, next(order), root)] if root.members else []
    while waiting:
        _, _, node = heapq.heappop(waiting)
        if node.whole or not room.take([child.area for child in node.children.values()], node.area):
            kept.append(node.area)
            continue
        for child in node.children.values():
            heapq.heappush(waiting, (child.members, next(order), child))
    return sorted(kept)


def _tree(meanings: dict[Area, Meaning]) -> _Node:
    root = _Node(Area("directory", ".", rolled_up=True))
    for area, meaning in meanings.items():
        if meaning.kind in BY_NAME:
            continue
        node = root
        node.members += 1
        for depth, name in enumerate(meaning.place, 1):
            if name not in node.children:
                is_file = meaning.kind == "symbol" and depth == len(meaning.place)
                node.children[name] = _Node(
                    Area("path" if is_file else "directory", "/".join(meaning.place[:depth]), rolled_up=True)
                )
            node = node.children[name]
            node.members += 1
        if meaning.kind == "symbol":
            node.children[f"#{meaning.name}"] = _Node(area, whole=True, members=1)
        else:
            node.whole = True
            node.area = node.area if meaning.kind == "glob" else area
    return root
