"""Running long computations in threads, so that the event loop goes on answering everyone else."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Self, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MATCHES_INLINE = 1_000
"""Going through more matches than this is long work."""

_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


class LongWork:
    """An organisation has one piece of long work of each kind at a time, and its principals take turns.

    Use it in a `with` block. A turn that is taken there lasts until the block ends.
    """

    def __init__(self, org: str, principal: str, kind: str = "computation") -> None:
        self._keys = (kind, org, principal), (kind, org)
        self._held: list[asyncio.Lock] = []

    async def take_turn(self) -> None:
        """Returns at once if the turn has been taken already."""
        for key in self._keys[len(self._held) :]:
            lock = _locks.setdefault(key, asyncio.Lock())
            await lock.acquire()
            self._held.append(lock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._held:
            self._held.pop().release()


async def in_thread(org: str, principal: str, work: Callable[[], T], *, only_if: bool = True) -> T:
    """Short work costs less than the thread would, so it is done at once unless `only_if` holds."""
    if not only_if:
        return work()
    with LongWork(org, principal) as computation:
        await computation.take_turn()
        return await asyncio.to_thread(work)
