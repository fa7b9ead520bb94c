"""Finding the repositories that have requests, and serving their live and their ended items side by side."""

import asyncio
from contextlib import suppress

import structlog

from workreg_store.events import unconfirmed_batches
from workreg_store.overlaps import recomputes
from workreg_store.overlaps.recomputes import EndedItem
from workreg_workers.bus import nudge
from workreg_workers.engine.ending import end_overlaps
from workreg_workers.engine.recompute import recompute
from workreg_workers.engine.sending import DirectSender
from workreg_workers.roles.overlap.repo_queue import Repo, RepoQueue
from workreg_workers.services import Services

log = structlog.get_logger()

_POLL_SECONDS = 1


class Schedule:
    """The requests are in Postgres. A nudge says that there are new ones, and a poll finds any others."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._sender = DirectSender(services)
        self._recomputing, self._ending = RepoQueue(self._recompute), RepoQueue(self._end)
        self._ended: dict[Repo, list[EndedItem]] = {}
        self._nudged = asyncio.Event()
        self._subscription: int | None = None

    async def run(self) -> None:
        self._subscription = await self._services.bus.receive(nudge.RECOMPUTE, "workreg", self._receive)
        self._services.nudge_overlap.take_here = self._take_if_idle
        while True:
            self._nudged.clear()
            try:
                async with self._services.db.connection() as conn:
                    self._recomputing.add(await recomputes.repos_due(conn))
                    if await unconfirmed_batches.hand_over(conn):
                        self._services.nudge_relay()
            except Exception as error:
                log.warning("overlap.retrying", exc_info=error)
                await asyncio.sleep(_POLL_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()

    def _receive(self, _subject: bytes, _reply: bytes, body: bytes, _headers: bytes | None) -> None:
        org, _, repo = body.decode().partition("\n")
        if repo:
            self._recomputing.add([(org, repo)])
        else:
            self._nudged.set()

    def _take_if_idle(self, where: tuple[str, ...]) -> bool:
        if not where or self._recomputing.running:
            return False
        self._recomputing.add([(where[0], where[1])])
        return True

    async def drain(self) -> None:
        """Leaves further nudges to other workers, and serves those that have come."""
        if self._subscription:
            self._services.nudge_overlap.take_here = None
            await self._services.bus.stop_receiving([self._subscription])
        while turns := [*self._recomputing.running.values(), *self._ending.running.values()]:
            await asyncio.wait(turns)
        await self._sender.drain()

    async def _recompute(self, repo: Repo) -> bool:
        """Takes no more ended items while some still wait for their turn, whose save will find the rest."""

        def take_ended(ended: list[EndedItem]) -> None:
            self._ended[repo] = ended
            self._ending.add([repo])

        return await recompute(
            self._services, *repo, None if repo in self._ended else take_ended, self._sender
        )

    async def _end(self, repo: Repo) -> bool:
        if await end_overlaps(self._services, repo[1], self._ended.pop(repo), self._sender):
            self._recomputing.add([repo])
        return False
