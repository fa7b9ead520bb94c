"""Workers wake each other on these subjects, which no client may use."""

import asyncio
from contextlib import suppress

import nats.errors
from nats.aio.client import Client

RELAY = "workreg.relay"
RECOMPUTE = "workreg.recompute"
ORG_CHANGED = "workreg.org_changed"


class Nudge:
    """Tells a role that Postgres has work for it. If the message is lost, its next poll finds the work."""

    def __init__(self, bus: Client, subject: str) -> None:
        self._bus, self._subject = bus, subject
        self._sending: asyncio.Task[None] | None = None

    def __call__(self) -> None:
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        with suppress(nats.errors.Error):
            await self._bus.publish(self._subject)
