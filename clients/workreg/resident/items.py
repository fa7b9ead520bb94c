"""The items of seats: starting each where earlier work left off, and pausing or finishing it."""

import asyncio
from contextlib import suppress

from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.git.file_areas import file_areas
from workreg.resident.parking import Parking
from workreg.resident.seat import Seat
from workreg.symbols.reader import AreaReader
from workreg.work import predecessors, worktree
from workreg.work.keeper import Work
from workreg.work.unmerged import Leftover, Unmerged, still_unmerged
from workreg.work.writer import ItemFields, Origin
from workreg_contracts.areas import Area
from workreg_contracts.requests import Declare

_PARENT_SECONDS = 10


class Items:
    def __init__(self, parking: Parking) -> None:
        self._parking = parking
        self._kept: dict[Seat, Work] = {}
        self._pausing: dict[Work, tuple[Checkout, str | None]] = {}
        self._finishing: set[Work] = set()
        self._finding_origin = asyncio.Lock()
        self._taken: dict[Seat, str] = {}

    def __contains__(self, item_id: object) -> bool:
        """Whether a session holds the item, or is finishing it."""
        works = (*self._kept.values(), *self._finishing)
        return item_id in self._taken.values() or any(work.item and work.item.id == item_id for work in works)

    @property
    def busy(self) -> bool:
        return bool(self._kept or self._pausing or self._finishing)

    def seat_holding(self, item_id: str) -> Seat | None:
        return next((seat for seat in self._kept if seat.item_id == item_id), None)

    def keep(self, seat: Seat, checkout: Checkout, snapshot: Snapshot, areas: list[Area]) -> Work:
        work = seat.work = seat.work or self._start(seat, checkout, snapshot)
        worktree.observe(work, snapshot, areas)
        seat.describe(work)
        return work

    def _start(self, seat: Seat, checkout: Checkout, snapshot: Snapshot) -> Work:
        session = seat.session
        for pausing, place in self._pausing.items():
            if place == (checkout, snapshot.branch):  # it has not reached the registry; we take its item over
                pausing.cancel()

        async def origin() -> Origin:
            if parent := next((other for other in self._kept if other.session is session.parent), None):
                await self._kept[parent].synced(_PARENT_SECONDS)
                return Origin(parent_id=parent.item_id)
            async with self._finding_origin:
                agent = session.agent.id if session.agent else None
                found = await predecessors.origin(session.client, checkout, snapshot, agent, self)
                if earlier_id := found.resumes.id if found.resumes else found.parent_id:
                    earlier = await session.client.get(earlier_id)
                    self._parking.forget(earlier_id)
                    if seat.work is work:
                        self._taken[seat], seat.predecessor = earlier_id, earlier
                        seat.describe(work)
                return found

        key = predecessors.key_prefix(checkout, session.client.profile.principal, resident=True)
        identity = Declare(snapshot.repo, key, agent=session.agent)
        work = self._kept[seat] = Work(
            session.client, identity, ItemFields(), origin=origin, check_first=False
        )
        return work

    def _take_from(self, seat: Seat) -> Work | None:
        seat.work = seat.predecessor = None
        seat.checked_files, seat.checked = set(), set()
        self._taken.pop(seat, None)
        return self._kept.pop(seat, None)

    async def finish(self, seat: Seat) -> None:
        if work := self._take_from(seat):
            self._finishing.add(work)
            work.on_stop(lambda: self._finishing.discard(work))
            work.leave()
            await work.left()

    async def park(self, seat: Seat, checkout: Checkout, snapshot: Snapshot, reader: AreaReader) -> None:
        """Pauses the item with all that is unmerged, or finishes it if nothing is."""
        unmerged = Unmerged(snapshot.files, Leftover.of(checkout, snapshot))
        with suppress(GitError):
            unmerged = await asyncio.to_thread(still_unmerged, unmerged.leftover)
        if not (unmerged.files or seat.pause_regardless):
            await self.finish(seat)
            return
        areas = file_areas(unmerged.files)
        with suppress(GitError):
            if unmerged.span and (policy := await seat.session.client.policy.lately()):
                areas = await asyncio.to_thread(reader.areas, unmerged.files, unmerged.span, policy)
        work = self.keep(seat, checkout, snapshot, areas)
        self._take_from(seat)

        def stopped() -> None:
            del self._pausing[work]
            if unmerged.files and work.item and work.item.status == "paused":
                self._parking.add(seat.session.profile, work.item, unmerged.leftover)

        self._pausing[work] = checkout, snapshot.branch
        work.on_stop(stopped)
        work.pause()
        work.leave()
        await work.left()
