"""A client's copy of the organisation's policy, and of whose items it makes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from workreg.connection.profiles import ProfileError
from workreg.connection.transport import Transport
from workreg_contracts import operations, requests
from workreg_contracts.errors import WorkError
from workreg_contracts.views import HostPolicy, Owner

_FRESH_SECONDS = 10
_RETRY_SECONDS = 1
_PATIENCE_SECONDS = 0.5


class KnownPolicy:
    def __init__(self, transport: Transport, adopt: Callable[[asyncio.Task[None]], None]) -> None:
        self.last: HostPolicy | None = None
        self.owner: Owner | None = None
        self._transport = transport
        self._adopt = adopt
        self._asking: asyncio.Task[None] | None = None
        self._asked_at = float("-inf")

    async def fetch(self) -> HostPolicy:
        reply = await self._transport.request(operations.WHOAMI, requests.Whoami())
        self.last, self.owner = reply.policy, reply.owner
        return self.last

    async def recent(self) -> HostPolicy | None:
        """Returns the last known policy and refreshes it in the background. Only the first call waits."""
        is_due = time.monotonic() - self._asked_at > (_FRESH_SECONDS if self.last else _RETRY_SECONDS)
        if self._asking is None or (self._asking.done() and is_due):
            self._asking, self._asked_at = asyncio.create_task(self._try()), time.monotonic()
            self._adopt(self._asking)
        if self.last is None:
            await asyncio.wait([self._asking], timeout=self._asked_at + _PATIENCE_SECONDS - time.monotonic())
        return self.last

    async def _try(self) -> None:
        with suppress(WorkError, ProfileError):
            await self.fetch()
