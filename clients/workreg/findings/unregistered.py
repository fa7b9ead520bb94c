"""Comparing work that the registry does not have with the registry's items, on this machine."""

from collections.abc import Iterable
from typing import Any

from workreg.checkout.git.file_areas import file_areas
from workreg.findings.sides import Side
from workreg_contracts.areas import Area
from workreg_contracts.matching import overlapping
from workreg_contracts.views import Advisory, ListedItem, OtherSide, SharedArea, ShownArea, known_areas


def shared_files(side: Side, items: Iterable[ListedItem]) -> list[Advisory]:
    """Compares whole files. The items must have been listed with their areas."""
    files, target, found = file_areas(side.files), side.fork.final_target, []
    for item in items:
        if len({item.target, target} - {None}) > 1 or side.branch in item.built_on:
            continue
        held = {
            Area("path", each.file) if each.kind == "symbol" else each
            for each in known_areas(item.areas or ())
        }
        shared = [
            SharedArea(
                ShownArea(mine.kind, mine.value), ShownArea(theirs.kind, theirs.value), "path", "medium"
            )
            for theirs, mine in overlapping(held, files, theirs_observed=True)
        ]
        about: dict[str, Any] = {name: getattr(item, name, None) for name in OtherSide.__struct_fields__} | {
            "item_id": item.id
        }
        if shared:
            found.append(
                Advisory(
                    restricted=False,
                    level="path",
                    shared_area_count=len(shared),
                    risk="medium",
                    other=OtherSide(**about),
                    shared_areas=shared,
                )
            )
    return found
