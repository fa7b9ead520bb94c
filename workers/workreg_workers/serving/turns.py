"""Sharing a worker's database connections among principals, so that a flood from one starves no other."""

import asyncio
from collections import deque
from collections.abc import Hashable

from workreg_contracts.errors import Code, WorkError

_LONGEST_WAIT_SECONDS = 2


class Turns:
    """Up to `places` requests run at once. A place that comes free goes to the senders in turn."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: dict[Hashable, deque[asyncio.Future[bool]]] = {}

    async def take(self, sender: Hashable) -> None:
        """Call `give_back` afterwards, unless it raises `WorkError`."""
        if self._free:
            self._free -= 1
            return
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        self._waiting.setdefault(sender, deque()).append(turn)
        timer = loop.call_later(_LONGEST_WAIT_SECONDS, self._give_up, sender, turn)
        if not await turn:
            raise WorkError(Code.BUSY, "the worker is behind with this principal's requests; try again")
        timer.cancel()

    def give_back(self) -> None:
        if self._waiting:
            sender = next(iter(self._waiting))
            queue = self._waiting.pop(sender)
            queue.popleft().set_result(True)
            if queue:
                self._waiting[sender] = queue
        else:
            self._free += 1

    def _give_up(self, sender: Hashable, turn: asyncio.Future[bool]) -> None:
        if not turn.done():
            turn.set_result(False)
            self._waiting[sender].remove(turn)
            if not self._waiting[sender]:
                del self._waiting[sender]
