"""The operations that keep failing on this worker through no fault of their senders."""

import math

import structlog
from cachetools import TTLCache

from workreg_contracts.errors import Code, WorkError
from workreg_store.database import TimedOut

log = structlog.get_logger()

_IN_A_ROW = 3
_REMEMBERED_SECONDS = 30


class Failures:
    """The health check finds an outage by itself. This finds what only requests meet, such as a lost KMS."""

    def __init__(self) -> None:
        self._streaks: TTLCache[str, tuple[int, str]] = TTLCache(math.inf, _REMEMBERED_SECONDS)

    def succeeded(self, op: str) -> None:
        self._streaks.pop(op, None)

    def failed(self, op: str, error: Exception) -> None:
        cause = "see the worker's log"
        if isinstance(error, WorkError):
            if not (isinstance(error, TimedOut) or error.code == Code.KEYS_UNAVAILABLE):
                return
            cause = error.message
        count = self._streaks.get(op, (0,))[0] + 1
        self._streaks[op] = count, cause
        if count == _IN_A_ROW:
            log.error("request.keeps_failing", op=op, exc_info=error)

    def described(self) -> list[str]:
        return [
            f"{op} keeps failing: {cause}"
            for op, (count, cause) in self._streaks.items()
            if count >= _IN_A_ROW
        ]
