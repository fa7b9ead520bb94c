"""Areas in words. The name behind a digest comes from the host's own files, if they have it."""

import re
from collections.abc import Callable

from workreg.advice.text import quoted
from workreg_contracts.areas import BY_NAME, split_symbol
from workreg_contracts.views import ShownArea

LocalNames = Callable[[str], str | None]
"""Given a symbol area's value, how its file spells the name."""

_SPECIAL = re.compile(
    r"<(?:(?P<side>after|before) )?"
    r"(?:(?P<whole>imports|top)|(?P<kind>key|heading|test|name) [0-9a-f]{8}|(?P<plain>[\w$#.]+))>"
)


def no_names(_: str) -> None:
    return None


def in_words(area: ShownArea, local_names: LocalNames = no_names) -> str:
    file, name = split_symbol(area.value)
    special = _SPECIAL.fullmatch(name) if area.kind == "symbol" else None
    if special is None:
        return (f"{area.kind} " if area.kind in BY_NAME else "") + quoted(area.value)
    if special["kind"]:
        local = local_names(area.value)
        part = f"the {special['kind']} {quoted(local)} in" if local else f"a {special['kind']} in"
    else:
        part = f"the {special['whole']} of" if special["whole"] else f"{quoted(special['plain'])} in"
    return f"the place {special['side']} " * bool(special["side"]) + f"{part} {quoted(file)}"


def part_beside(area: ShownArea) -> set[str]:
    """For the place before or after a part, the ways in which that part's value may be written."""
    file, name = split_symbol(area.value)
    special = _SPECIAL.fullmatch(name)
    inner = name[1:-1].partition(" ")[2]
    return {f"{file}#{inner}", f"{file}#<{inner}>"} if special and special["side"] else set()
