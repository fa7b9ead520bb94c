"""Sharing a worker among principals and organisations, so that a flood from one starves no other."""

import asyncio
from collections import deque

from workreg_contracts.errors import Code, WorkError

Sender = tuple[str, str]

_LONGEST_WAIT_SECONDS = 2


class Turns:
    """Up to `places` requests run at once, and up to `places_for_an_org` of one organisation's.

    A sender, which is an organisation and a principal, leaves a quarter of those places to its colleagues.
    A place that comes free goes to the waiting senders in turn.
    """

    def __init__(self, places: int, places_for_an_org: int) -> None:
        self._free, self._places_for_an_org = places, places_for_an_org
        self._places_for_a_sender = places_for_an_org - places_for_an_org // 4
        self._taken: dict[str | Sender, int] = {}
        self._waiting: dict[Sender, deque[asyncio.Future[bool]]] = {}

    async def take(self, sender: Sender) -> None:
        """Call `give_back` afterwards, unless it raises `WorkError`."""
        if self._try_to_take(sender):
            return
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        self._waiting.setdefault(sender, deque()).append(turn)
        timer = loop.call_later(_LONGEST_WAIT_SECONDS, self._give_up, sender, turn)
        if not await turn:
            raise WorkError(Code.BUSY, "the worker is behind with this principal's requests; try again")
        timer.cancel()

    def give_back(self, sender: Sender) -> None:
        self._free += 1
        for taker in (sender[0], sender):
            if left := self._taken.pop(taker) - 1:
                self._taken[taker] = left
        if following := next(filter(self._try_to_take, self._waiting), None):
            queue = self._waiting.pop(following)
            queue.popleft().set_result(True)
            if queue:
                self._waiting[following] = queue

    def _try_to_take(self, sender: Sender) -> bool:
        of_org, own = self._taken.get(sender[0], 0), self._taken.get(sender, 0)
        if not self._free or of_org == self._places_for_an_org or own == self._places_for_a_sender:
            return False
        self._free -= 1
        self._taken[sender[0]], self._taken[sender] = of_org + 1, own + 1
        return True

    def _give_up(self, sender: Sender, turn: asyncio.Future[bool]) -> None:
        if not turn.done():
            turn.set_result(False)
            self._waiting[sender].remove(turn)
            if not self._waiting[sender]:
                del self._waiting[sender]
