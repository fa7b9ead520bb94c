"""Work whose repository, branch and observed areas come from a git checkout."""

import asyncio
import logging
import time
from collections.abc import Iterable

from workreg.git import forks
from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.git.file_areas import file_areas
from workreg.git.repository import Repository
from workreg.work.keeper import Work
from workreg.work.succession import branch_label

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


def observe(work: Work, snapshot: Snapshot, files: Iterable[str]) -> None:
    work.update(
        branch=branch_label(snapshot.branch),
        base_commit=snapshot.fork.base if snapshot.fork else None,
        observed_areas=file_areas(files),
    )


def is_unmerged(checkout: Checkout, snapshot: Snapshot) -> bool:
    return bool(
        snapshot.uncommitted
        or snapshot.untracked
        or (snapshot.fork and forks.unmerged_files(Repository(checkout.root), snapshot.fork))
    )


async def follow(work: Work, checkout: Checkout) -> None:
    """Keeps the work in line with the checkout, until cancelled."""
    took = 0.0
    while True:
        await asyncio.sleep(rest_after(took))
        try:
            snapshot, took = await look(checkout)
            observe(work, snapshot, snapshot.files)
        except GitError as error:
            log.debug("git: %s", error)


async def pause_if_unmerged(work: Work, checkout: Checkout) -> None:
    try:
        snapshot, _ = await look(checkout)
        observe(work, snapshot, snapshot.files)
        if await asyncio.to_thread(is_unmerged, checkout, snapshot):
            work.pause()
    except GitError as error:
        log.debug("git: %s", error)
