"""Lists of areas as callers write them."""

from collections.abc import Iterable

from workreg_contracts.areas import Area

Areas = Iterable[Area | str]
"""A plain string stands for a path."""


def as_areas(areas: Areas) -> list[Area]:
    if isinstance(areas, str):
        raise TypeError("give a list of areas, not one string")
    return [Area("path", area) if isinstance(area, str) else area for area in areas]
