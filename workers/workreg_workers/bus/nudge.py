"""Workers wake each other on these subjects, which no client may use."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import nats.errors
from nats.aio.client import Client

RELAY = "workreg.relay"
RECOMPUTE = "workreg.recompute"
ORG_CHANGED = "workreg.org_changed"


class Nudge:
    """Tells a role that Postgres has work for it. If the message is lost, its next poll finds the work.

    A role in this process may set `take_here`. If that returns true, no message is sent.
    """

    def __init__(self, bus: Client, subject: str) -> None:
        self.take_here: Callable[[tuple[str, ...]], bool] | None = None
        self._bus, self._subject = bus, subject
        self._bodies: set[bytes] = set()
        self._sending: asyncio.Task[None] | None = None

    def __call__(self, *where: str) -> None:
        """`where` may name the organisation and the repository in which the work is."""
        if self.take_here and self.take_here(where):
            return
        self._bodies.add("\n".join(where).encode())
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._bodies:
            with suppress(nats.errors.Error):
                await self._bus.publish(self._subject, self._bodies.pop())
