"""Running long computations in threads, so that the event loop goes on answering everyone else."""

import asyncio
from collections.abc import Callable, Hashable
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def in_thread(org: str, principal: str, work: Callable[[], T]) -> T:
    """An organisation has one thread at a time, for which its principals take turns."""
    own, shared = (_locks.setdefault(key, asyncio.Lock()) for key in ((org, principal), org))
    async with own, shared:
        return await asyncio.to_thread(work)
