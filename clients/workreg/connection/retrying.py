"""Repeating a request that is safe to repeat, for commands that run unattended."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from workreg_contracts.errors import WorkError

T = TypeVar("T")

_RETRY_SECONDS = (0.2, 1, 3)


async def with_retries(request: Callable[[], Awaitable[T]]) -> T:
    for seconds in _RETRY_SECONDS:
        try:
            return await request()
        except WorkError as error:
            if not error.retryable:
                raise
        await asyncio.sleep(seconds)
    return await request()
