"""Keyed hashes of areas, and the ranges of them in which overlapping areas lie.

A place's *trail* is the hashes of its directories and then its own, eight bytes each, so that a
place is beneath another exactly when its trail starts with the other's. Its *spot* is the trail
with a zero byte before the last step, which keeps a directory's own files together in the index.
No step starts with 00 or ff. The root's trail and spot are empty.
"""

import hmac
from collections.abc import Iterable
from itertools import count

from workreg_contracts.areas import Area, Meaning
from workreg_contracts.globs import Segments
from workreg_store.rows import AreaList, CodeUse, HashedArea, SpotRange
from workreg_workers.rules.edge import AdmittedAreas
from workreg_workers.rules.lines import written
from workreg_workers.rules.memo import AreaMemo

STEP = 8
SERVICES = ""
PLACELESS = ("service", "crate", "secret")
_DEEPEST = 64  # deeper segments count as one, so that a spot fits an index entry
_OUTSIDE_THE_TREE = b"\xff"

_hashed = AreaMemo[HashedArea]()


class Hasher:
    """Make one for each request: it remembers the directories that it has hashed."""

    def __init__(self, key: bytes) -> None:
        self._mac = hmac.new(key, digestmod="sha256")
        self._key_id = self.digest("key id")
        self._trails: dict[Segments, bytes] = {(): b""}

    def digest(self, purpose: str, *parts: str) -> bytes:
        mac = self._mac.copy()
        mac.update("\0".join((purpose, *parts)).encode(errors="surrogatepass"))
        return mac.digest()

    def areas(self, admitted: AdmittedAreas) -> list[HashedArea]:
        named = [
            _hashed.get(((self._key_id, meaning.kind), area))
            or _hashed.keep(((self._key_id, meaning.kind), area), meaning.kind, self._area(area, meaning))
            for area, meaning in admitted.named.items()
        ]
        secrets = [self.digest("secret", path) for path in admitted.secrets]
        return named + [HashedArea("secret", None, None, own, _OUTSIDE_THE_TREE + own) for own in secrets]

    def _area(self, area: Area, meaning: Meaning) -> HashedArea:
        patterns = sorted(["/".join(pattern.segments) for pattern in meaning.patterns])
        own = self.digest(meaning.kind, "/".join(meaning.place), meaning.name, *patterns)
        spot = spot_of(self._trail(meaning.place))
        if meaning.kind in PLACELESS:
            spot = own if meaning.kind == "service" else _OUTSIDE_THE_TREE + own
        return HashedArea(
            meaning.kind,
            area.kind,
            area.value,
            own,
            spot,
            area.base or None,
            written(area.lines) if area.lines else None,
        )

    def _trail(self, place: Segments) -> bytes:
        if place not in self._trails:
            step = self.digest("place", "/".join(place))
            above = self._trail(place[: min(len(place), _DEEPEST) - 1])
            self._trails[place] = above + bytes([1 + step[0] % 254]) + step[1:STEP]
        return self._trails[place]


def spot_of(trail: bytes) -> bytes:
    return trail and trail[:-STEP] + b"\0" + trail[-STEP:]


def trail_of(spot: bytes) -> bytes:
    return spot[: -STEP - 1] + spot[-STEP:]


def ranges_near(areas: Iterable[HashedArea], repo: str, uses: Iterable[CodeUse] = ()) -> list[SpotRange]:
    """Disjoint ranges that hold every area that could overlap one of these, itself or by these uses."""
    spots = {spot for use in uses for spot in (use.user_spot, use.used_spot)}
    wanted: set[tuple[bytes, bytes]] = set()
    services: set[bytes] = set()
    above: set[bytes] = set()
    for area in areas:
        (services if area.shape == "service" else spots).add(area.spot)
        if area.shape in PLACELESS:
            continue
        trail = trail_of(area.spot)
        parent = trail[:-STEP]
        if area.shape != "symbol":
            wanted.add((trail + b"\0", trail + _OUTSIDE_THE_TREE))
        if parent and area.shape in ("path", "symbol"):
            wanted.add((parent + b"\0", parent + b"\1"))
        while parent not in above:  # which ends at the root, as that is its own parent
            above.add(parent)
            parent = parent[:-STEP]
    wanted.update([(spot, spot + b"\0") for spot in spots.union(map(spot_of, above))])

    merged: list[SpotRange] = []
    for low, high in sorted(wanted):
        if not merged or low > merged[-1].high:
            merged.append(SpotRange(repo, low, high))
        elif high > merged[-1].high:
            merged[-1] = SpotRange(repo, merged[-1].low, high)
    return merged + [SpotRange(SERVICES, spot, spot + b"\0") for spot in services]


def in_slots(areas: Iterable[HashedArea], before: AreaList) -> AreaList:
    """Areas that were there before keep their slots, so that only the others are written."""
    known = {area: slot for slot, area in before.slots.items()}
    free = (slot for slot in count() if slot not in before.slots)
    slots = {known[area] if area in known else next(free): area for area in areas}
    return AreaList(slots, [slot for slot, area in slots.items() if area.value is not None])
