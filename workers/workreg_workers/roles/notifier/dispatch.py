"""Turning logged events into deliveries, and starting a task for each destination at which one is due."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from workreg_contracts.errors import Code, WorkError
from workreg_rules.overlaps import notifying
from workreg_store.events import deliveries, overlap_events
from workreg_store.events.deliveries import Destination
from workreg_workers.roles.notifier.delivering import GATHERING, LEASE_SECONDS, Visit
from workreg_workers.runtime.background import Chore
from workreg_workers.services import Services

_BATCH = 200
_POLL_SECONDS = 0.5
# An entry's destinations share a server, so a slow one may hold only a few of the threads.
_AT_ONCE, _AT_ONCE_FOR_AN_ENTRY = 64, 4


class Dispatch:
    def __init__(self, services: Services) -> None:
        self.chore = Chore("notifier", self._look_for_work, _POLL_SECONDS)
        self._services = services
        self._threads = ThreadPoolExecutor(_AT_ONCE, "notifier")
        self._visits: dict[asyncio.Task[None], Destination] = {}
        self._is_stopping = False

    async def drain(self) -> None:
        self._is_stopping = True
        if self._visits:
            await asyncio.wait(self._visits)

    async def _look_for_work(self) -> bool:
        """Returns whether there may be more at once."""
        if self._is_stopping:
            return False
        async with self._services.db.connection() as conn:
            orgs, has_deliveries = await deliveries.has_work(conn)
        taken = max([await self._queue_deliveries(org_id) for org_id in orgs], default=0)
        while (has_deliveries or taken) and len(self._visits) < _AT_ONCE:
            visiting = Counter((each.org, each.entry) for each in self._visits.values())
            busy = [entry for entry, count in visiting.items() if count >= _AT_ONCE_FOR_AN_ENTRY]
            async with self._services.db.connection() as conn:
                destination = await deliveries.lease(conn, LEASE_SECONDS, busy)
            if destination is None:
                break
            task = asyncio.create_task(Visit(self._services, self._threads, destination).run())
            self._visits[task] = destination
            task.add_done_callback(self._forget)
        return taken == _BATCH

    def _forget(self, task: asyncio.Task[None]) -> None:
        del self._visits[task]
        self.chore.due.set()

    async def _queue_deliveries(self, org_id: str) -> int:
        """Returns how many events it took. Those of an organisation whose policy cannot be read wait."""
        wait = self._services.settings.notify_wait * (1 + GATHERING)
        try:
            async with self._services.db.transaction() as conn:
                org = await self._services.organisations.current(conn, org_id)
                events = await overlap_events.take_for_notifier(conn, org_id, _BATCH)
                new = [each for event in events for each in notifying.deliveries_of(org, event, wait)]
                await deliveries.add(conn, new)
        except WorkError as error:
            if error.code != Code.POLICY_UNAVAILABLE:
                raise
            return 0
        return len(events)
