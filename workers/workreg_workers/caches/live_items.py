"""The live items of each scope that is in use, kept current from the log of changes."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from sys import intern

from msgspec.structs import replace

from workreg_contracts.matching.hashing import SERVICE_SHAPES
from workreg_rules.items.area_index import AreaIndex
from workreg_rules.model import SERVICES, SOURCES, AreaList, ItemRow, WholeItem
from workreg_store.database import Database
from workreg_store.items import changes, items, life
from workreg_store.items.changes import Changes, Position, Reader
from workreg_workers.runtime import metrics
from workreg_workers.runtime.batching import Batches

_EMPTY_BYTES = 3_000
# `changes_since` trusts no position that is older, so such a copy would be loaded again anyway.
_IDLE_SECONDS = 30 * 60
# Items are read in pages of about this many areas, so that the event loop is never held for long.
_PAGE_AREAS = 2_000
_AREAS_PER_ROW = 5
# Adding or dropping this many areas takes a millisecond or two.
_STEPS_AT_ONCE = 100


class LiveItems:
    """A copy of one scope's live items. `loading` is set while it reads, applies or abandons items."""

    def __init__(self, org: str, scope: str) -> None:
        self.org, self.scope = org, scope
        self.index = AreaIndex()
        self.has_code_index = False
        self.counted_bytes = 0
        self.used_at = 0.0
        self.position: Position | None = None
        self.loading: asyncio.Task[None] | None = None

    def take_in(self, news: Changes, db: Database) -> bool:
        """Returns whether the copy is current once any `loading` ends. If not, read the log again."""
        if news.expired:
            self.loading = asyncio.create_task(self._abandon(news.expired, db))
            return False
        small = {item.row.id: item for item in news.small}
        item_ids = list(small)
        if news.is_complete:
            metrics.CACHE_LOADS.inc()
            item_ids += self.index.holders.keys() - news.sizes.keys() - small.keys()
        self.has_code_index = news.has_code_index
        steps = self._applying(item_ids, small)
        if (item_ids and _advance(steps)) or news.sizes:
            self.loading = asyncio.create_task(self._load(steps, news, db))
        else:
            self.position = news.position
        return True

    async def _abandon(self, item_ids: list[str], db: Database) -> None:
        try:
            async with db.connection() as conn:
                await life.abandon(conn, item_ids)
        finally:
            self.loading = None

    async def _load(self, steps_left: Iterator[None], news: Changes, db: Database) -> None:
        holders = self.index.holders
        try:
            await _take_all(steps_left)
            for page in _pages(news.sizes):
                known = {item_id: holders[item_id].item for item_id in page if item_id in holders}
                found = await items.abandoning_expired(db, partial(items.whole_by_id, ids=page, known=known))
                await _take_all(self._applying(page, found))
            self.position = news.position
        finally:
            self.loading = None

    def _applying(self, item_ids: list[str], found: Mapping[str, WholeItem]) -> Iterator[None]:
        for item_id in item_ids:
            if (item := found.get(item_id)) and item.row.live and self.scope in (item.row.repo, SERVICES):
                kept = _only_services(item) if self.scope == SERVICES else item
                yield from self.index.putting(replace(kept, row=_with_shared_strings(item.row)))
            else:
                yield from self.index.removing(item_id, item)


class LiveItemCache:
    """Drops the copies that were least recently used, if they are idle or all take over `most_bytes`."""

    def __init__(self, db: Database, most_bytes: int) -> None:
        self._db, self._most_bytes = db, most_bytes
        self._refreshes = Batches(self._refresh)
        self._copies: OrderedDict[tuple[str, str], LiveItems] = OrderedDict()
        self._bytes_of_org = Counter[str]()
        self._bytes = 0

    async def current(self, org: str, scope: str) -> LiveItems:
        """Returns a copy that has every write which was committed before this call."""
        copy = self._copies.get((org, scope))
        if copy is None:
            copy = self._copies[org, scope] = LiveItems(org, scope)
        self._copies.move_to_end((org, scope))
        copy.used_at = time.monotonic()
        try:
            is_current = False
            while not is_current:
                is_current, loading = await self._refreshes.add(copy)
                if loading:
                    await asyncio.shield(loading)
        finally:
            size = _EMPTY_BYTES + copy.index.estimated_bytes
            if size != copy.counted_bytes and self._copies.get((org, scope)) is copy:
                self._count(copy, size)
                if scope != SERVICES:  # Its search is using the copy of a repository as well.
                    self._make_room(copy)
        return copy

    async def _refresh(self, copies: list[LiveItems]) -> list[tuple[bool, asyncio.Task[None] | None]]:
        """Reads the log once for all of these copies, except for those that are still loading.

        Returns for each whether it will be current, and what to wait for.
        """
        outcomes = {copy: (False, copy.loading) for copy in copies}
        if ready := [copy for copy in outcomes if not copy.loading]:
            readers = [Reader(each.org, each.scope, each.position) for each in ready]
            async with self._db.connection() as conn:
                found = await changes.since(conn, readers)
            for copy, news in zip(ready, found, strict=True):
                outcomes[copy] = copy.take_in(news, self._db), copy.loading
        return [outcomes[copy] for copy in copies]

    def _count(self, copy: LiveItems, size: int) -> None:
        self._bytes += size - copy.counted_bytes
        self._bytes_of_org[copy.org] += size - copy.counted_bytes
        copy.counted_bytes = size
        metrics.CACHE_BYTES.set(self._bytes)

    def _make_room(self, in_use: LiveItems) -> None:
        """An organisation that has more than half of the room gives up its own copies first."""
        kept = in_use, self._copies.get((in_use.org, SERVICES))
        while True:
            is_full = self._bytes > self._most_bytes
            spare_bytes = self._bytes_of_org[in_use.org] - sum(each.counted_bytes for each in kept if each)
            is_greedy = is_full and spare_bytes > self._most_bytes // 2
            others = (each for each in self._copies.values() if each not in kept)
            oldest = next((each for each in others if each.org == in_use.org or not is_greedy), None)
            if not (oldest and (is_full or oldest.used_at < time.monotonic() - _IDLE_SECONDS)):
                return
            del self._copies[oldest.org, oldest.scope]
            self._count(oldest, 0)


def _advance(steps: Iterator[None]) -> bool:
    """Returns whether any steps may be left."""
    return len(list(islice(steps, _STEPS_AT_ONCE))) == _STEPS_AT_ONCE


async def _take_all(steps: Iterator[None]) -> None:
    while _advance(steps):
        await asyncio.sleep(0)


def _only_services(item: WholeItem) -> WholeItem:
    """The copy of the item's own repository has its other areas."""
    lists = {}
    for source in SOURCES:
        areas: AreaList = getattr(item, source)
        slots = {slot: area for slot, area in areas.slots.items() if area.shape in SERVICE_SHAPES}
        lists[source] = AreaList(slots, [slot for slot in areas.order if slot in slots])
    return replace(item, **lists)


def _with_shared_strings(row: ItemRow) -> ItemRow:
    return replace(
        row,
        org=intern(row.org),
        repo=intern(row.repo),
        owner=intern(row.owner),
        declared_by=intern(row.declared_by),
        crowded_places=tuple(map(intern, row.crowded_places)),
        root_id=row.id if row.root_id == row.id else row.root_id,
    )


def _pages(sizes: dict[str, int]) -> Iterator[list[str]]:
    page: list[str] = []
    areas = 0
    for item_id, size in sizes.items():
        page.append(item_id)
        if (areas := areas + size + _AREAS_PER_ROW) >= _PAGE_AREAS:
            yield page
            page, areas = [], 0
    if page:
        yield page
