"""Writing whatever has queued up while the last write was committing, in one statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from workreg_store.database import Connection, Database

In = TypeVar("In")
Out = TypeVar("Out")

_LARGEST_BATCH = 500


class Batches(Generic[In, Out]):
    """There is no timer, so a lone write waits for nothing. `write` gives one result for each input."""

    def __init__(
        self, db: Database, write: Callable[[Connection, list[In]], Awaitable[Sequence[Out]]]
    ) -> None:
        self._db = db
        self._write = write
        self._waiting: list[tuple[In, asyncio.Future[Out]]] = []
        self._writer: asyncio.Task[None] | None = None

    def add(self, value: In) -> asyncio.Future[Out]:
        """Done once it is committed."""
        outcome: asyncio.Future[Out] = asyncio.get_running_loop().create_future()
        self._waiting.append((value, outcome))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return outcome

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                async with self._db.connection() as conn:
                    results = await self._write(conn, [value for value, _ in batch])
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for (_, outcome), result in zip(batch, results, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(result)
