"""One checkout and the sessions in it. It watches git, and shares the changed files out among them.

A later session or a subagent holds the files that its own tools edited. The first holds the rest.
"""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.git.file_areas import spelled
from workreg.resident.items import Items
from workreg.resident.seat import Seat
from workreg.resident.session import Session
from workreg.symbols.reader import AreaReader
from workreg.work import worktree
from workreg.work.keeper import PATIENCE_SECONDS
from workreg_contracts.areas import file_of

log = logging.getLogger("workreg")

_RETRY_SECONDS = 2.0
_LEAST_REST_PER_SECOND_OF_GIT = 8


class Desk:
    """Only its own task starts, changes and leaves items, so those happen in order."""

    def __init__(self, root: Path, items: Items) -> None:
        self.root = root
        self.seats: list[Seat] = []
        self.checkout: Checkout | None = None
        self.snapshot: Snapshot | None = None
        self.problem: str | None = None
        self.reader = AreaReader(root)
        self._items = items
        self._leaving: list[Seat] = []
        self._read_at = 0.0
        self._next_read = 0.0
        self._soonest_read = 0.0
        self._asked = False
        self._wake = asyncio.Event()
        self._waiting: list[asyncio.Future[None]] = []
        self._task = asyncio.create_task(self._run())

    @property
    def closed(self) -> bool:
        return self._task.done()

    def seat_of(self, session: Session) -> Seat | None:
        return next((seat for seat in self.seats if seat.session is session), None)

    def join(self, session: Session) -> Seat:
        if (seat := self.seat_of(session)) is None:
            self.seats.append(seat := Seat(session))
            self.seats.sort(key=lambda each: each.session.parent is not None)
            self.reread(at_once=True)
        return seat

    def leave(self, session: Session) -> None:
        if seat := self.seat_of(session):
            self.seats.remove(seat)
            self._leaving.append(seat)
            if session.parent and (parent := self.seat_of(session.parent)):
                parent.edits = seat.edits | parent.edits
            self.reread(at_once=True)

    def nudge(self) -> None:
        """Has the files shared out again."""
        self._wake.set()

    def reread(self, *, at_once: bool = False) -> None:
        """Otherwise soon, but not so often that a busy agent keeps git running."""
        self._asked = True
        self._next_read = min(self._next_read, 0 if at_once else self._soonest_read)
        self._wake.set()

    async def settled(self) -> None:
        """Returns once all that was asked so far has been handed to the items."""
        if not self.closed:
            self._waiting.append(asyncio.get_running_loop().create_future())
            self._wake.set()
            await asyncio.shield(self._waiting[-1])

    def own_files(self, seat: Seat) -> set[str]:
        return seat.own_files(self.snapshot, self._read_at) if self.snapshot else set(seat.edits)

    def problem_of(self, seat: Seat) -> str | None:
        return self.problem or (str(seat.work.problem) if seat.work and seat.work.problem else None)

    def notes_of(self, seat: Seat) -> list[str]:
        return [*(self.snapshot.notes if self.snapshot else ()), *(seat.work.notes if seat.work else ())]

    async def _run(self) -> None:
        while self.seats or self._leaving or self._waiting:
            self._wake.clear()
            waiting, self._waiting = self._waiting, []
            leaving, self._leaving = self._leaving, []
            try:
                before = self.snapshot
                if time.monotonic() >= self._next_read:
                    await self._read()
                await self._rearrange(before, leaving)
            except Exception:
                log.exception("a checkout's items could not be brought up to date")
            for waiter in waiting:
                waiter.set_result(None)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._next_read - time.monotonic() if self.seats else 0):
                    await self._wake.wait()

    async def _read(self) -> None:
        started = time.monotonic()
        self._next_read = self._soonest_read = started + _RETRY_SECONDS
        self._asked = False
        try:
            self.checkout = self.checkout or await asyncio.to_thread(Checkout.at, self.root)
            snapshot, took = await worktree.look(self.checkout)
        except GitError as error:
            self.problem = str(error)
            if not (self.root / ".git").exists():
                for seat in list(self.seats):
                    self.leave(seat.session)
            return
        if self.snapshot and snapshot != self.snapshot:
            for seat in self.seats:
                if seat.session.agent is None:  # a person has no hooks to show that they are there
                    seat.session.note_activity()
        self.snapshot, self._read_at, self.problem = snapshot, started, None
        self._soonest_read = time.monotonic() + _LEAST_REST_PER_SECOND_OF_GIT * took
        if self._next_read:
            self._next_read = (
                self._soonest_read if self._asked else time.monotonic() + worktree.rest_after(took)
            )

    async def _rearrange(self, before: Snapshot | None, leaving: list[Seat]) -> None:
        """Files are given up before they are taken, so that two sessions here never share one by accident."""
        checkout, snapshot = self.checkout, self.snapshot
        if checkout is None or snapshot is None:
            return
        if before and (before.repo, before.branch) != (snapshot.repo, snapshot.branch):
            await self._vacate([*leaving, *self.seats], checkout, before, keep=True)
        elif leaving:
            await self._vacate(leaving, checkout, snapshot, keep=not (self.seats or self._leaving))
        shares = self._shares(snapshot)
        if len(shares) > 1:
            await asyncio.gather(*(self._give_up(seat, files) for seat, files in shares.items()))
        for seat, files in shares.items():
            policy = await seat.session.client.policy.lately()
            areas = await asyncio.to_thread(self.reader.of_snapshot, snapshot, files, policy)
            self._items.keep(seat, checkout, snapshot, areas)

    def _shares(self, snapshot: Snapshot) -> dict[Seat, set[str]]:
        shares = {seat: self.own_files(seat) for seat in self.seats}
        if shares:
            shares[self.seats[0]] |= snapshot.files.difference(*shares.values())
        return shares

    async def _give_up(self, seat: Seat, files: set[str]) -> None:
        if seat.work:
            held, keeping = seat.work.content.observed_areas, set(map(spelled, files))
            if len(kept := [area for area in held if file_of(area.kind, area.value) in keeping]) < len(held):
                seat.work.update(observed_areas=kept)
                await seat.work.synced(PATIENCE_SECONDS)

    async def _vacate(self, seats: list[Seat], checkout: Checkout, snapshot: Snapshot, *, keep: bool) -> None:
        """With `keep`, no session stays on the branch, so the first item is paused if work is unmerged."""
        seats = sorted(seats, key=lambda seat: (seat.session.parent is not None, seat.work is None))
        for seat in seats[1:] if keep else seats:
            await self._items.finish(seat)
        if keep and seats:
            await self._items.park(seats[0], checkout, snapshot, self.reader)
