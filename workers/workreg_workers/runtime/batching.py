"""Doing whatever has queued up during the last round trip in the next one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from workreg_store.database import Connection, Database

In = TypeVar("In")
Out = TypeVar("Out")

_WHOLE_UP_TO, _LARGEST_BATCH = 32, 500


class Batches(Generic[In, Out]):
    """There is no timer, so a lone input waits for nothing. `run` gives one result for each input."""

    def __init__(self, run: Callable[[list[In]], Awaitable[Sequence[Out]]]) -> None:
        self._run = run
        self._waiting: list[tuple[In, asyncio.Future[Out]]] = []
        self._runner: asyncio.Task[None] | None = None

    @classmethod
    def of_statement(
        cls, db: Database, statement: Callable[[Connection, list[In]], Awaitable[Sequence[Out]]]
    ) -> "Batches[In, Out]":
        async def run(values: list[In]) -> Sequence[Out]:
            async with db.connection() as conn:
                return await statement(conn, values)

        return cls(run)

    def add(self, value: In) -> asyncio.Future[Out]:
        """The result comes from a run that begins after this call."""
        outcome: asyncio.Future[Out] = asyncio.get_running_loop().create_future()
        self._waiting.append((value, outcome))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all())
        return outcome

    async def _run_all(self) -> None:
        while self._waiting:
            # Many inputs go in halves, so that the worker answers the first while Postgres has the second.
            size = min(max(len(self._waiting) // 2, _WHOLE_UP_TO), _LARGEST_BATCH)
            batch, self._waiting = self._waiting[:size], self._waiting[size:]
            try:
                results = await self._run([value for value, _ in batch])
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for (_, outcome), result in zip(batch, results, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(result)
