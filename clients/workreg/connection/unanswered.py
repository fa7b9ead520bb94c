"""The errors of a registry that did not answer, and the repeating of a request that got one."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from workreg_contracts.errors import Code, WorkError

T = TypeVar("T")
_RETRY_SECONDS = (0.2, 1, 3)


class Unanswered(WorkError):
    """The registry could not be reached, or did not answer in time. A write may still have been applied."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.UNAVAILABLE, message)


class NotRenewed(Unanswered):
    """A sign-in's credentials cannot be renewed for now. The message gives the cause."""


async def with_retries(request: Callable[[], Awaitable[T]]) -> T:
    """Repeats a request that is safe to repeat, for commands that run unattended."""
    for seconds in _RETRY_SECONDS:
        try:
            return await request()
        except WorkError as error:
            if not error.retryable:
                raise
        await asyncio.sleep(seconds)
    return await request()
