"""The crowd rule: with whom a recomputation opens overlaps when very many hold one area."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set

from workreg_contracts import limits
from workreg_contracts.matching.hashing import SEGMENT_BYTES, HashedArea
from workreg_contracts.matching.matcher import NEIGHBOURS
from workreg_rules.comparison import Comparison
from workreg_rules.model import ItemBrief


def choose(
    comparison: Comparison, items: Mapping[str, ItemBrief], *, counting: Set[str] = frozenset()
) -> tuple[set[str], int]:
    """The items to have overlaps with, and how many of my areas are crowded.

    Items in `counting` use up an area's places first. A top-up passes those with open overlaps,
    so that it fills the places that departures freed and opens no more than that.
    """
    chosen: set[str] = set()

    def take(strengths: Mapping[str, int], places: int) -> bool:
        ranked: Iterable[str] = strengths
        if crowded := len(strengths) > places:
            ranked = sorted(
                strengths,
                key=lambda id_: (id_ in counting, strengths[id_], items[id_].created_at, id_),
                reverse=True,
            )[:places]
        chosen.update(ranked)
        return crowded

    rivals: dict[bytes, set[tuple[int, HashedArea]]] = {}
    neighbours: dict[bytes, set[str]] = {}
    sharing_a_file_in: dict[bytes, set[HashedArea]] = {}
    for theirs, matches in comparison.matches.items():
        for match in matches:
            if match.grade is NEIGHBOURS:
                neighbours.setdefault(match.place, set()).update(comparison.holders[theirs])
                continue
            rivals.setdefault(match.mine.hash, set()).add((match.grade.strength, theirs))
            if match.grade.level != "directory":
                sharing_a_file_in.setdefault(match.place[:-SEGMENT_BYTES], set()).add(theirs)

    crowded_areas = 0
    # Areas with the same rivals, as all files under someone's `**` have, are ranked once.
    for group, area_count in Counter(map(frozenset, rivals.values())).items():
        weakest_first = sorted(group, key=lambda rival: rival[0])
        strengths = {id_: strength for strength, area in weakest_first for id_ in comparison.holders[area]}
        crowded_areas += area_count * take(strengths, limits.CROWD_HOLDERS)

    already = frozenset(chosen)
    for directory, holders in neighbours.items():
        closer = (id_ for area in sharing_a_file_in.get(directory, ()) for id_ in comparison.holders[area])
        crowded_areas += take(dict.fromkeys(holders.difference(already, closer), 0), limits.CROWD_NEIGHBOURS)
    return chosen, crowded_areas
