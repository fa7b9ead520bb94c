"""Running background work, at intervals or on demand.

Both kinds repeat a step, which returns true if it should run again at once. A step that fails is logged, and
its work waits in Postgres for the next one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial

import structlog

from workreg_workers.runtime.limiter import Key, Limiter

log = structlog.get_logger()

Step = Callable[[], Awaitable[bool | None]]


@dataclass(frozen=True)
class Chore:
    """A step that runs every so many `seconds`, or sooner if `due` is set."""

    name: str
    step: Step
    seconds: float
    due: asyncio.Event = field(default_factory=asyncio.Event)

    async def run(self) -> None:
        while True:
            self.due.clear()
            if not await _attempt(self.name, self.step):
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.seconds):
                        await self.due.wait()


class Jobs:
    """A step that runs for each key that is added. The keys take turns, and each has one step at a time."""

    def __init__(self, name: str, step: Callable[[str, str], Awaitable[bool]]) -> None:
        self.running: dict[Key, asyncio.Task[None]] = {}
        self._name, self._step = name, step
        self._limiter = Limiter(4, per_org=2)
        self._due: set[Key] = set()

    def add(self, key: Key) -> None:
        """A step for this key begins after this call."""
        self._due.add(key)
        if key not in self.running:
            self.running[key] = asyncio.create_task(self._run(key), context=Context())

    async def _run(self, key: Key) -> None:
        while key in self._due:
            async with self._limiter.turn(*key):
                self._due.remove(key)
                if await _attempt(self._name, partial(self._step, *key), org=key[0]):
                    self._due.add(key)
        del self.running[key]


async def _attempt(name: str, step: Step, **facts: str) -> bool | None:
    try:
        return await step()
    except Exception as error:
        log.warning(f"{name}.retrying", **facts, exc_info=error)
        return False
