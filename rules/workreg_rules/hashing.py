"""Hashing a request's areas for storage, and finding the index keys under which overlapping ones lie."""

from collections.abc import Iterable
from itertools import count

from workreg_contracts.matching.hashing import (
    AFTER_ALL_PATHS,
    SEGMENT_BYTES,
    WITHOUT_A_PATH,
    AreaHasher,
    CodeUse,
    HashedArea,
    hashed_path_of,
    index_key_of,
)
from workreg_rules.edge import AdmittedAreas
from workreg_rules.memo import AreaMemo
from workreg_rules.model import AreaList, KeyRange

SERVICES = ""
"""The scope in which services are indexed, as they belong to no repository."""

_hashed = AreaMemo[HashedArea]()


class Hasher(AreaHasher):
    def areas(self, admitted: AdmittedAreas) -> list[HashedArea]:
        """Returns the named areas in their order, and then the hashes of the sensitive ones."""
        key_id = self.digest("key id")
        named = [
            _hashed.get(((key_id, meaning.kind), area))
            or _hashed.keep(((key_id, meaning.kind), area), meaning.kind, self.area(area, meaning))
            for area, meaning in admitted.named.items()
        ]
        secrets = [self.digest("secret", path) for path in admitted.secrets]
        return named + [HashedArea("secret", None, None, own, AFTER_ALL_PATHS + own) for own in secrets]


def ranges_near(areas: Iterable[HashedArea], repo: str, uses: Iterable[CodeUse] = ()) -> list[KeyRange]:
    """Returns disjoint ranges that hold every area that could overlap these, directly or through a use."""
    keys = {key for use in uses for key in (use.user_key, use.used_key)}
    wanted: set[tuple[bytes, bytes]] = set()
    services: set[bytes] = set()
    above: set[bytes] = set()
    for area in areas:
        (services if area.shape == "service" else keys).add(area.index_key)
        if area.shape in WITHOUT_A_PATH:
            continue
        path = hashed_path_of(area.index_key)
        parent = path[:-SEGMENT_BYTES]
        if area.shape != "symbol":
            wanted.add((path + b"\0", path + AFTER_ALL_PATHS))
        if parent and area.shape in ("path", "symbol"):
            wanted.add((parent + b"\0", parent + b"\1"))
        while parent not in above:  # The loop ends at the root, which is its own parent.
            above.add(parent)
            parent = parent[:-SEGMENT_BYTES]
    wanted.update([(key, key + b"\0") for key in keys.union(map(index_key_of, above))])

    merged: list[KeyRange] = []
    for low, high in sorted(wanted):
        if not merged or low > merged[-1].high:
            merged.append(KeyRange(repo, low, high))
        elif high > merged[-1].high:
            merged[-1] = KeyRange(repo, merged[-1].low, high)
    return merged + [KeyRange(SERVICES, key, key + b"\0") for key in services]


def in_slots(areas: Iterable[HashedArea], before: AreaList) -> AreaList:
    """Numbers the areas. Those that were in the list before keep their slots, and need not be written."""
    known = {area: slot for slot, area in before.slots.items()}
    free = (slot for slot in count() if slot not in before.slots)
    slots = {known[area] if area in known else next(free): area for area in areas}
    return AreaList(slots, [slot for slot, area in slots.items() if area.value is not None])
