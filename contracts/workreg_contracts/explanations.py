"""Putting an overlap's reasons, its next free number and the rule that has capped it into sentences."""

from collections.abc import Callable, Sequence

from workreg_contracts.areas import file_of
from workreg_contracts.reasons import SAME_FILE
from workreg_contracts.views import Advisory, SharedArea

_MOST_REASONS = 3

Escape = Callable[[str], str]


def explanation(
    overlaps: Sequence[Advisory], areas: Sequence[SharedArea], *, plain: Escape, quote: Escape
) -> str | None:
    """Explains overlaps with one other side, or returns `None` if the registry gave no reason.

    Both lists have the riskiest first. `plain` makes the registry's words safe, and `quote` sets off a name.
    """
    first_areas: dict[tuple[str, str | None], SharedArea] = {}
    explained: set[str] = set()
    for area in areas:
        file = file_of(area.mine.kind, area.mine.value)
        # That a file is shared adds nothing to a stronger reason in the same file.
        if area.reason and not (area.reason == SAME_FILE and file in explained):
            first_areas.setdefault((area.reason, area.next_number), area)
            explained.add(file)
    clauses = []
    for (reason, number), area in list(first_areas.items())[:_MOST_REASONS]:
        names_a_file = len(first_areas) > 1 and area.mine.kind in ("path", "symbol")
        place = f" ({quote(file_of(area.mine.kind, area.mine.value))})" if names_a_file else ""
        advice = f", and the next free number is {plain(number)}" if number else ""
        clauses.append(f"{plain(reason)}{place}{advice}")
    clauses = clauses or [plain(each.reason) for each in overlaps[:1] if each.reason]
    if not clauses:
        return None
    return f"{'; '.join(clauses)}.{_rules(overlaps, areas, quote)}"


def _rules(overlaps: Sequence[Advisory], areas: Sequence[SharedArea], quote: Escape) -> str:
    capped: list[Advisory | SharedArea] = [*overlaps, *areas]
    names = list(dict.fromkeys(quote(each.capped_by) for each in capped if each.capped_by))
    if len(names) > 1:
        return f" The rules {', '.join(names[:_MOST_REASONS])} lower the risk."
    return f" The rule {names[0]} lowers the risk." if names else ""
