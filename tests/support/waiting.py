"""Waiting for a condition, with a deadline."""

import asyncio
import inspect
import time


async def eventually(condition, seconds=20):
    """Returns the condition's first true value."""
    started = time.monotonic()
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        waited = time.monotonic() - started
        assert waited < seconds, f"still waiting after {seconds} s"
        # Asking less often as the wait grows leaves the processor to whatever is being waited for.
        await asyncio.sleep(min(max(waited / 5, 0.005), 0.2))
