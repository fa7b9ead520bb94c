"""Running long computations in threads, so that the event loop goes on answering everyone else."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MATCHES_INLINE = 1_000
"""Going through more matches than this is long work."""

_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


@asynccontextmanager
async def long_work(org: str, principal: str, kind: str = "computation") -> AsyncIterator[None]:
    """An organisation has one piece of long work of each kind at a time, and its principals take turns."""
    own, shared = (_locks.setdefault(key, asyncio.Lock()) for key in ((kind, org, principal), (kind, org)))
    async with own, shared:
        yield


async def in_thread(org: str, principal: str, work: Callable[[], T], *, only_if: bool = True) -> T:
    """Short work costs less than the thread would, so it is done at once unless `only_if` holds."""
    if not only_if:
        return work()
    async with long_work(org, principal):
        return await asyncio.to_thread(work)
