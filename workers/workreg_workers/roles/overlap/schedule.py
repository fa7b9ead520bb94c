"""The order of recomputations: repositories take turns, so that a huge one does not starve a small one.

What is queued here is also on record in Postgres. If this worker dies, the sweeper takes it up.
"""

import asyncio
from collections.abc import Sequence

import structlog

from workreg_rules.model import Notice
from workreg_workers import metrics
from workreg_workers.engine.recompute import recompute
from workreg_workers.services import Services

log = structlog.get_logger()

Lane = tuple[str, int]

_AT_ONCE = 3
_MOST_QUEUED = 100_000


class Schedule:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._items: dict[Lane, dict[str, None]] = {}
        self._turns: asyncio.Queue[Lane] = asyncio.Queue()
        self._count = 0

    async def add(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            if (lane := (notice.org, notice.lane)) not in self._items:
                self._items[lane] = {}
                self._turns.put_nowait(lane)
            if notice.item_id not in self._items[lane] and (
                self._count < _MOST_QUEUED or not self._items[lane]
            ):
                self._items[lane][notice.item_id] = None
                self._count += 1

    async def run(self) -> None:
        await asyncio.gather(*(self._work() for _ in range(_AT_ONCE)))

    async def drain(self) -> None:
        await self._turns.join()

    async def _work(self) -> None:
        """A repository has one recomputation at a time, as a second would only wait for its lock."""
        while True:
            lane = await self._turns.get()
            item_id = next(iter(self._items[lane]))
            del self._items[lane][item_id]
            self._count -= 1
            try:
                await recompute(self._services, item_id)
            except Exception as error:
                log.warning("overlap.left_to_the_sweeper", item=item_id, exc_info=error)
                metrics.FAILED_NOTICES.labels("recompute").inc()
            if self._items[lane]:
                self._turns.put_nowait(lane)
            else:
                del self._items[lane]
            self._turns.task_done()
