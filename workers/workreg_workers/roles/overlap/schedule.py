"""The order of recomputations. Repositories take turns, so that a huge one does not starve a small one."""

import asyncio
from collections import Counter
from contextlib import suppress
from contextvars import Context

import structlog

from workreg_store import recomputes, unconfirmed_batches
from workreg_workers.bus import nudge
from workreg_workers.engine.recompute import recompute
from workreg_workers.engine.sending import DirectSender
from workreg_workers.services import Services

log = structlog.get_logger()

Repo = tuple[str, str]

_AT_ONCE = 4
_AT_ONCE_FOR_AN_ORG = 2
_POLL_SECONDS = 1


class Schedule:
    """The requests are in Postgres. A nudge says that there are new ones, and a poll finds any others."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._sender = DirectSender(services)
        self._waiting: dict[Repo, None] = {}
        self._running: dict[Repo, asyncio.Task[None]] = {}
        self._nudged = asyncio.Event()
        self._subscription: int | None = None

    async def run(self) -> None:
        self._subscription = await self._services.bus.receive(nudge.RECOMPUTE, "workreg", self._receive)
        self._services.nudge_overlap.take_here = self._take_if_idle
        while True:
            self._nudged.clear()
            try:
                async with self._services.db.connection() as conn:
                    self.add(await recomputes.repos_due(conn))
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
            self.add([(org, repo)])
        else:
            self._nudged.set()

    def _take_if_idle(self, where: tuple[str, ...]) -> bool:
        if not where or self._running:
            return False
        self.add([(where[0], where[1])])
        return True

    def add(self, repos: list[Repo]) -> None:
        self._waiting |= dict.fromkeys(repos)
        busy = Counter(org for org, _ in self._running)
        for repo in list(self._waiting):
            if len(self._running) == _AT_ONCE:
                break
            if repo not in self._running and busy[repo[0]] < _AT_ONCE_FOR_AN_ORG:
                del self._waiting[repo]
                busy[repo[0]] += 1
                self._running[repo] = asyncio.create_task(self._take_turn(repo), context=Context())

    async def drain(self) -> None:
        """Leaves further nudges to other workers, and serves those that have come."""
        if self._subscription:
            self._services.nudge_overlap.take_here = None
            await self._services.bus.stop_receiving([self._subscription])
        while self._running:
            await asyncio.wait(self._running.values())
        await self._sender.drain()

    async def _take_turn(self, repo: Repo) -> None:
        has_more = False
        try:
            has_more = await recompute(self._services, *repo, self._sender)
        except Exception as error:
            log.warning("overlap.retrying", org=repo[0], exc_info=error)
        del self._running[repo]
        self.add([repo] if has_more else [])
