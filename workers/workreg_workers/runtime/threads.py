"""Running long computations in threads, so that the event loop goes on answering everyone else."""

import asyncio
import math
from collections.abc import Callable
from typing import TypeVar

from workreg_workers.runtime.limiter import Limiter

T = TypeVar("T")

MATCHES_INLINE = 1_000
"""Going through more matches than this is long work."""

COMPUTATIONS = Limiter(math.inf, per_org=1)


async def in_thread(org: str, principal: str, work: Callable[[], T], *, only_if: bool = True) -> T:
    """Short work costs less than the thread would, so it is done at once unless `only_if` holds."""
    if not only_if:
        return work()
    async with COMPUTATIONS.turn(org, principal):
        return await asyncio.to_thread(work)
