"""Workers wake each other on these subjects, which no client may use."""

import asyncio
from contextlib import suppress

import nats.errors
from nats.aio.client import Client

RELAY = "workreg.relay"
ORG_CHANGED = "workreg.org_changed"


class Nudge:
    """Tells a relay that the outbox has rows. If the message is lost, the next poll finds them."""

    def __init__(self, bus: Client) -> None:
        self._bus = bus
        self._sending: asyncio.Task[None] | None = None

    def __call__(self) -> None:
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        with suppress(nats.errors.Error):
            await self._bus.publish(RELAY)
