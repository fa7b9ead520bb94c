"""Keeping a checkout's changed names up to date in the background, so that nothing else waits for them."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.names.lists import ChangedNames
from workreg.checkout.names.reader import NameReader
from workreg_contracts.areas import Area
from workreg_contracts.names import NameChange
from workreg_contracts.views import HostPolicy

log = logging.getLogger("workreg")

# After a read, the next waits this many times as long as it took, unless someone is waiting for its result.
_REST_FACTOR = 2


class FollowedNames:
    """`found` is `None` until the branch has been read.

    `on_change` is called when a read finds news, or ends after `of` had nothing to give.
    """

    def __init__(self, root: Path, on_change: Callable[[], object]) -> None:
        self.reader = NameReader(root)
        self._on_change = on_change
        self.found: ChangedNames | None = None
        self._requested: tuple[Snapshot, HostPolicy, float] | None = None
        self._done: tuple[Snapshot, HostPolicy, float] | None = None
        self._task: asyncio.Task[None] | None = None
        self._rested_at, self._was_missed = 0.0, False
        self._is_awaited = asyncio.Event()

    def request(self, snapshot: Snapshot, policy: HostPolicy | None, read_at: float) -> None:
        """Has the names read, once for each snapshot. `read_at` is when the snapshot was taken."""
        if policy is None or self._requested == (snapshot, policy, read_at):
            return
        if self._requested and _subject(*self._requested[:2]) != _subject(snapshot, policy):
            self.found = None
        self._requested = snapshot, policy, read_at
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def settled(self, timeout: float) -> None:
        """Waits for the reads that have been requested."""
        if self._task and not self._task.done():
            self._is_awaited.set()
            await asyncio.wait([self._task], timeout=timeout)

    def of(self, snapshot: Snapshot) -> ChangedNames | None:
        """Returns the names if they are up to date. Equal snapshots can differ in their files' content."""
        done = self._done
        is_current = done and (done[0] is snapshot or (done is self._requested and done[0] == snapshot))
        found = self.found if is_current else None
        self._was_missed |= found is None
        return found

    def within(self, areas: Iterable[Area]) -> tuple[NameChange, ...] | None:
        return self.found.within(areas) if self.found else None

    def local_name(self, value: str) -> str | None:
        return self.found.local_name(value) if self.found else None

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _catch_up(self) -> None:
        done = None
        while done is not self._requested:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_awaited.wait(), self._rested_at - time.monotonic())
            done, started = self._requested, time.monotonic()
            assert done and self._requested
            found = await asyncio.to_thread(self._read, *done[:2])
            self._rested_at = time.monotonic() + _REST_FACTOR * (time.monotonic() - started)
            if _subject(*done[:2]) == _subject(*self._requested[:2]):
                is_news = self._was_missed or found != self.found
                self.found, self._done, self._was_missed = found, done, False
                if is_news:
                    self._on_change()
        self._is_awaited.clear()

    def _read(self, snapshot: Snapshot, policy: HostPolicy) -> ChangedNames:
        try:
            return self.reader.of_snapshot(snapshot, policy)
        except Exception as error:
            log.exception("workreg: the changed names could not be read")
            return ChangedNames(notes=[f"names were not compared: {type(error).__name__}"])


def _subject(snapshot: Snapshot, policy: HostPolicy) -> object:
    return snapshot.repo, snapshot.branch, policy
