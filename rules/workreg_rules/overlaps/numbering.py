"""Suggesting a free number to two items that have each added a file with the same one."""

from collections.abc import Callable, Iterable

from workreg_contracts.matching.hashing import HashedArea, number_of
from workreg_rules.items.area_index import AreaIndex, Holder, place_of
from workreg_rules.model import AreaList, ItemRow


def next_numbers(
    index: AreaIndex,
    mine: Iterable[HashedArea],
    matched: Iterable[HashedArea],
    is_visible: Callable[[ItemRow], bool],
) -> dict[bytes, int]:
    """Returns, for each sequence with a clash, the number after the highest in visible work or `mine`."""
    places = {area.hash: place_of(area) for area in matched if area.shape == "number"}
    found = dict.fromkeys(places, 0)
    taken = (
        area
        for place in places.values()
        for area, holders in index.at(place).items()
        if any(is_visible(holder.row) for holder in holders)
    )
    for area in (*mine, *taken) if places else ():
        if area.hash in found:
            found[area.hash] = max(found[area.hash], number_of(area).number + 1)
    return found


def clashing_holders(index: AreaIndex, unlisted: AreaList) -> set[Holder]:
    """Returns those with a clash in one of an item's sequences, whose suggestion it may have taken."""
    found: set[Holder] = set()
    for place in {place_of(area) for area in unlisted.slots.values() if area.shape == "number"}:
        titles: dict[int, set[str]] = {}
        members = [(number_of(area), holders) for area, holders in index.at(place).items()]
        for member, _ in members:
            titles.setdefault(member.number, set()).add(member.title)
        found.update(*(holders for member, holders in members if len(titles[member.number]) > 1))
    return found
