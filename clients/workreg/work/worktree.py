"""Work whose repository, branch and observed areas come from a git checkout."""

import asyncio
import logging
import time
from collections.abc import Iterable

from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.policy import KnownPolicy
from workreg.symbols.reader import AreaReader
from workreg.work.keeper import Work
from workreg.work.predecessors import branch_label
from workreg.work.unmerged import Leftover, still_unmerged
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy

log = logging.getLogger("workreg")

_POLL_SECONDS = 1.0
_REST_PER_SECOND_OF_GIT = 20


async def look(checkout: Checkout) -> tuple[Snapshot, float]:
    """A snapshot, and the seconds that it took."""
    started = time.monotonic()
    snapshot = await asyncio.to_thread(checkout.snapshot)
    return snapshot, time.monotonic() - started


def rest_after(seconds: float) -> float:
    """How long to wait before the next look, so that git stays a small load."""
    return max(_POLL_SECONDS, _REST_PER_SECOND_OF_GIT * seconds)


def observe(work: Work, snapshot: Snapshot, areas: Iterable[Area]) -> None:
    work.update(
        branch=branch_label(snapshot.branch),
        base_commit=snapshot.fork.base if snapshot.fork else None,
        observed_areas=areas,
    )


class Follower:
    """Keeps one piece of work in line with a checkout."""

    def __init__(self, checkout: Checkout) -> None:
        self.checkout = checkout
        self.reader = AreaReader(checkout.root)

    async def catch_up(self, work: Work, policy: HostPolicy | None) -> tuple[Snapshot, float]:
        snapshot, took = await look(self.checkout)
        observe(
            work, snapshot, await asyncio.to_thread(self.reader.of_snapshot, snapshot, snapshot.files, policy)
        )
        return snapshot, took

    async def follow(self, work: Work, policy: KnownPolicy) -> None:
        """Until cancelled."""
        took = 0.0
        while True:
            await asyncio.sleep(rest_after(took))
            try:
                _, took = await self.catch_up(work, await policy.lately())
            except GitError as error:
                log.debug("git: %s", error)

    async def pause_if_unmerged(self, work: Work, policy: HostPolicy | None) -> None:
        try:
            snapshot, _ = await self.catch_up(work, policy)
            if (await asyncio.to_thread(still_unmerged, Leftover.of(self.checkout, snapshot))).files:
                work.pause()
        except GitError as error:
            log.debug("git: %s", error)
