"""Following the changes in a git checkout. The SDK and the resident process both do so with this."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.symbols.reader import AreaReader
from workreg.work.keeper import Work
from workreg.work.predecessors import branch_label
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy

_POLL_SECONDS = 1.0
# After a read, git rests for this many times as long as the read took, so that it stays a small load.
_REST_FACTOR, _SHORTEST_REST_FACTOR = 20, 8


class CheckoutWatcher:
    """Holds the latest snapshot of a checkout. Its owner calls `wait` and `refresh` in a loop."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.reader = AreaReader(root)
        self.checkout: Checkout | None = None
        self.snapshot: Snapshot | None = None
        self.problem: GitError | None = None
        self.read_at = 0.0
        self._next_read = self._earliest_read = 0.0
        self._wake = asyncio.Event()

    def wake(self) -> None:
        """Ends the current or the next `wait`."""
        self._wake.set()

    def request_read(self, *, at_once: bool = False) -> None:
        """Has git read soon. Without `at_once`, git rests first, so a busy agent cannot keep it running."""
        self._next_read = min(self._next_read, 0 if at_once else self._earliest_read)
        self.wake()

    async def wait(self) -> None:
        """Returns when a read is due, or after `wake`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._next_read - time.monotonic()):
                await self._wake.wait()
        self._wake.clear()

    async def refresh(self) -> None:
        """Reads git if that is due. If git fails, the last snapshot stays and `problem` says why."""
        started = time.monotonic()
        if started < self._next_read:
            return
        self._next_read, self._earliest_read = float("inf"), started + _POLL_SECONDS
        try:
            self.checkout = self.checkout or await asyncio.to_thread(Checkout.at, self.root)
            self.snapshot = await asyncio.to_thread(self.checkout.snapshot)
            self.read_at, self.problem = started, None
        except GitError as error:
            self.problem = error
        finally:
            now = time.monotonic()
            self._earliest_read = now + _SHORTEST_REST_FACTOR * (now - started)
            if self._next_read == float("inf"):
                self._next_read = now + max(_POLL_SECONDS, _REST_FACTOR * (now - started))
            elif self._next_read:
                self._next_read = self._earliest_read

    async def areas(self, snapshot: Snapshot, files: Iterable[str], policy: HostPolicy | None) -> list[Area]:
        return await asyncio.to_thread(self.reader.of_snapshot, snapshot, files, policy)


def observe(work: Work, snapshot: Snapshot, areas: Iterable[Area]) -> None:
    """Gives the work the snapshot's branch and base, and these observed areas."""
    work.update(
        branch=branch_label(snapshot.branch),
        base_commit=snapshot.fork.base if snapshot.fork else None,
        observed_areas=areas,
    )
