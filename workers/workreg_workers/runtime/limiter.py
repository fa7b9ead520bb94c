"""Sharing a worker among organisations and their members, so that a flood from one starves no other."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from workreg_contracts.errors import Code, WorkError

Key = tuple[str, str]
"""An organisation and one of its members, which is a principal or a repository."""


class Limiter:
    """Gives out up to `total` turns at once, and up to `per_org` to one organisation.

    A member leaves a quarter of those to its colleagues. A turn that comes free goes round the members who
    wait. One who has waited for `patience` seconds is refused as `busy`.
    """

    def __init__(self, total: float, per_org: int, *, patience: float | None = None) -> None:
        self._free, self._per_org, self._per_member = total, per_org, per_org - per_org // 4
        self._patience = patience
        self._taken = Counter[str | Key]()
        self._waiting: dict[Key, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, org: str, member: str) -> AsyncIterator[None]:
        key, granted = (org, member), asyncio.get_running_loop().create_future()
        try:
            if self._take(key):
                granted.set_result(None)
            else:
                self._waiting.setdefault(key, deque()).append(granted)
                await asyncio.wait([granted], timeout=self._patience)
            if not granted.done():
                raise WorkError(Code.BUSY, "the worker is behind with this principal's requests; try again")
            yield
        finally:
            if granted.done():
                self._give_back(key)
            else:
                self._waiting[key].remove(granted)
                if not self._waiting[key]:
                    del self._waiting[key]

    def _take(self, key: Key) -> bool:
        if not self._free or self._taken[key[0]] == self._per_org or self._taken[key] == self._per_member:
            return False
        self._free -= 1
        self._taken[key[0]] += 1
        self._taken[key] += 1
        return True

    def _give_back(self, key: Key) -> None:
        self._free += 1
        for taker in (key[0], key):
            if left := self._taken.pop(taker) - 1:
                self._taken[taker] = left
        if following := next(filter(self._take, self._waiting), None):
            queue = self._waiting.pop(following)
            queue.popleft().set_result(None)
            if queue:
                self._waiting[following] = queue
