"""Refusing work early: a rate for each principal, and a bound on what a worker holds at once."""

import math
import time

from cachetools import TTLCache

from workreg_contracts.errors import Code, WorkError
from workreg_workers.runtime.limiter import Key

# A request counts as its bytes and this much more, so that one bound serves both count and size.
_OVERHEAD = 8_192
_MOST_HELD = 48 * 2**20
_MOST_HELD_FOR_ONE = _MOST_HELD // 2
# A decoded request takes about five times its bytes.
_MOST_HELD_DECODED, _ALWAYS_DECODED = 2 * 2**20, _OVERHEAD // 5
_BURST_SECONDS = 2


class Throttle:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        # A bucket that has filled up again is the same as none.
        self._buckets: TTLCache[Key, tuple[float, float]] = TTLCache(math.inf, _BURST_SECONDS)
        self._held = 0
        self._held_for: dict[Key, int] = {}

    def enter(self, sender: Key, size: int) -> WorkError | None:
        """Returns the refusal, if there is one. Otherwise call `leave` when the request is done."""
        if self._rate and not self._take_token(sender):
            return WorkError(Code.RATE_LIMITED, f"a principal may send {self._rate} messages a second")
        size += _OVERHEAD
        own = self._held_for.get(sender, 0) + size
        if self._held + size > _MOST_HELD or own > _MOST_HELD_FOR_ONE:
            return WorkError(Code.BUSY, "the worker has too many requests in hand; try again")
        self._held += size
        self._held_for[sender] = own
        return None

    def may_decode(self, size: int) -> bool:
        """If not, a request that has entered must be kept only as bytes until its turn comes."""
        return size < _ALWAYS_DECODED or self._held < _MOST_HELD_DECODED

    def leave(self, sender: Key, size: int) -> None:
        self._held -= size + _OVERHEAD
        if left := self._held_for.pop(sender) - size - _OVERHEAD:
            self._held_for[sender] = left

    def _take_token(self, sender: Key) -> bool:
        now, burst = time.monotonic(), self._rate * _BURST_SECONDS
        tokens, then = self._buckets.get(sender, (burst, now))
        tokens = min(burst, tokens + (now - then) * self._rate)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens), now
        return tokens >= 1
