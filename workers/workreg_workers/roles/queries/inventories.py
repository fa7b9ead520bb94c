"""A worker's inventories, which all of an organisation's open boards share."""

import math
import time
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from workreg_rules.board.inventory import Inventory
from workreg_store.database import Database
from workreg_store.items import inventories
from workreg_workers.runtime.batching import Batches

_IDLE_SECONDS = 60
# An inventory with more rows than this is slow to read, so it is kept for a while even if it has changed.
_LARGE_ROWS = 5_000
_LARGE_SECONDS = 3


class Current(NamedTuple):
    """Equal `marks` mean equal inventories."""

    marks: int
    inventories: list[Inventory]


class _Kept(NamedTuple):
    inventory: Inventory
    mark: str
    trusted_until: float


class Inventories:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._refreshes: TTLCache[str, Batches[None, Current]] = TTLCache(math.inf, _IDLE_SECONDS)

    async def current(self, org: str) -> Current:
        """Reads again the scopes that have changed. An organisation that nobody asks about is forgotten."""
        refresh = self._refreshes[org] = self._refreshes.get(org) or Batches(partial(self._refresh, org, {}))
        return await refresh.add(None)

    async def _refresh(self, org: str, kept: dict[str, _Kept], callers: list[None]) -> list[Current]:
        async with self._db.connection() as conn:
            marks, now = await inventories.marks(conn, org), time.monotonic()
            changed = [
                scope
                for scope, mark in marks.items()
                if scope not in kept or (kept[scope].mark != mark and kept[scope].trusted_until <= now)
            ]
            for each in await inventories.read(conn, org, changed):
                is_large = len(each.items) + len(each.overlaps) > _LARGE_ROWS
                kept[each.scope] = _Kept(each, marks[each.scope], now + _LARGE_SECONDS * is_large)
        for scope in kept.keys() - marks.keys():
            del kept[scope]
        all_marks = hash(frozenset((scope, each.mark) for scope, each in kept.items()))
        return [Current(all_marks, [each.inventory for each in kept.values()])] * len(callers)
