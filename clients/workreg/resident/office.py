"""Every session and checkout of one user, and what each event does to them."""

import asyncio
import os
import time
from collections import OrderedDict
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from workreg.advice.adviser import Adviser
from workreg.advice.text import printable
from workreg.git.roots import root_above
from workreg.profiles import ProfileError
from workreg.resident import telling
from workreg.resident.clients import Clients
from workreg.resident.desk import Desk
from workreg.resident.items import Items
from workreg.resident.messages import Answer, Event
from workreg.resident.parking import Parking
from workreg.resident.session import Session
from workreg.resident.settings import ResidentSettings
from workreg_contracts.requests import AgentLabel

Key = tuple[str, str | None]

_ADVISERS_KEPT = 500
_REGISTRY_SECONDS = 0.16


class Office:
    def __init__(self, parking_file: Path, tuning: ResidentSettings) -> None:
        self._tuning = tuning
        self._clients = Clients()
        self.parking = Parking(parking_file, self._clients)
        self._items = Items(self.parking)
        self._sessions: dict[Key, Session] = {}
        self._desks: dict[str, Desk] = {}
        # A session that went idle and came back is not told everything again.
        self._advisers: OrderedDict[Key, Adviser] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def busy(self) -> bool:
        return bool(self._sessions or self._desks or self._items.busy or self.parking.item_ids)

    def tidy(self) -> None:
        """Ends the sessions that are over."""
        self._desks = {root: desk for root, desk in self._desks.items() if not desk.closed}
        seated = {seat.session.root for desk in self._desks.values() for seat in desk.seats}
        for session in list(self._sessions.values()):
            if session.is_over or session.root not in seated:
                self._end(session)

    async def close(self) -> None:
        for session in list(self._sessions.values()):
            self._end(session)
        await asyncio.gather(*(desk.settled() for desk in self._desks.values()))
        await asyncio.sleep(0)  # the paused items are recorded as their tasks end
        await self._clients.close()

    async def handle(self, event: Event) -> Answer:
        if event.kind == "status":
            return Answer(pid=os.getpid(), notes=self._status())
        if event.kind == "release":
            return await self._release(event)
        session = self._sessions.get((event.session, event.subagent))
        if event.kind == "end":
            return await self._say_goodbye(event, session) if session else Answer()
        if session is None and (
            event.kind == "turn_end" or not any(map(root_above, event.folders + event.paths))
        ):
            return Answer()
        try:
            session = session or self._open(event)
        except ProfileError as error:
            return Answer(problem=str(error))
        return await self._serve(event, session)

    def _open(self, event: Event) -> Session:
        key, parent = (event.session, event.subagent), None
        if event.subagent:
            outer = replace(event, subagent=None, agent=(event.agent or "").partition("/")[0])
            parent = self._sessions.get((event.session, None)) or self._open(outer)
            if not self._desks_of(parent):
                self._sit_down(parent, event.folders)
        adviser = self._advisers[key] = self._advisers.pop(key, Adviser(self._tuning.min_risk))
        if len(self._advisers) > _ADVISERS_KEPT:
            self._advisers.popitem(last=False)
        agent = AgentLabel(printable(event.agent)[:100], event.app) if event.agent else None
        idle = self._tuning.agent_idle_seconds if agent else self._tuning.person_idle_seconds
        client = self._clients.of(event.profile)
        session = Session(client, event.profile, agent, adviser, idle, parent, briefed=parent is not None)
        self._sessions[key] = session
        return session

    def _sit_down(self, session: Session, paths: list[str]) -> dict[Desk, list[str]]:
        """Seats the session in each path's checkout, and names the paths as git does."""
        found: dict[Desk, list[str]] = {}
        for path in paths:
            if root := root_above(path):
                if root not in self._desks or self._desks[root].closed:
                    self._desks[root] = Desk(Path(root), self._items)
                self._desks[root].join(session)
                found.setdefault(self._desks[root], []).append(os.path.relpath(os.path.realpath(path), root))
        return found

    def _desks_of(self, session: Session) -> list[Desk]:
        return [desk for desk in self._desks.values() if desk.seat_of(session)]

    async def _serve(self, event: Event, session: Session) -> Answer:
        session.note_activity()
        session.note_host(event)
        session.intent = event.intent or session.intent
        session.work_item_url = event.work_item_url or session.work_item_url
        session.declared_areas = event.declared_areas or session.declared_areas
        self._sit_down(session, event.folders)
        asking = []
        for desk, files in self._sit_down(session, event.paths).items():
            editor = desk.join(session)
            for file in files:
                editor.note_edit(file, done=event.kind == "after_tool")
            if event.kind == "after_tool":  # until then there is no telling which symbols it changes
                desk.nudge()
                asking.append(telling.check_edits(desk, editor, files))
        desks = self._desks_of(session)
        if event.kind in ("start", "turn_end") or (event.kind == "after_tool" and not event.paths):
            for desk in desks:  # a shell command may have changed anything
                desk.reread()
        if not session.briefed or (event.kind == "start" and not event.subagent):
            session.briefed = True
            asking.append(telling.brief(session, desks))
        await self._for_a_while(event, asking)
        seats = [(desk, seat) for desk in desks if (seat := desk.seat_of(session))]
        awaited = event.advise and time.time() < event.sent_at + event.patience + 0.02
        return Answer(
            advice=telling.advice(session, desks, self._items) if awaited else None,
            item_ids=[seat.item_id for _, seat in seats if seat.item_id],
            problem=next(filter(None, (desk.problem_of(seat) for desk, seat in seats)), None),
            notes=[note for desk, seat in seats for note in desk.notes_of(seat)],
        )

    async def _for_a_while(self, event: Event, work: list[Coroutine[Any, Any, None]]) -> None:
        """What takes longer than the sender will wait goes on, and its result reaches the next hook."""
        tasks = list(map(asyncio.create_task, work))
        for task in tasks:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        seconds = event.sent_at + event.patience - time.time()
        if tasks and (event.advise or event.confirm):
            await asyncio.wait(tasks, timeout=seconds if event.confirm else min(seconds, _REGISTRY_SECONDS))

    def _end(self, session: Session) -> None:
        for key, other in list(self._sessions.items()):
            if session in (other, other.parent):
                del self._sessions[key]
                for desk in self._desks.values():
                    desk.leave(other)

    async def _say_goodbye(self, event: Event, session: Session) -> Answer:
        desks = self._desks_of(session)
        self._end(session)
        await self._for_a_while(event, [desk.settled() for desk in desks])
        return Answer()

    async def _release(self, event: Event) -> Answer:
        """Ends the session that holds an item, or every session in a checkout.

        With `pause`, the item is paused even if nothing has changed.
        """
        if event.item_id:
            holder = self._items.seat_holding(event.item_id)
            # Pausing gives an item all of the checkout's files, so it is only for a session that is alone.
            desks = [
                d for d in self._desks.values() if holder in d.seats and not (event.pause and d.seats[1:])
            ]
        else:
            holder, desks = (
                None,
                [d for root, d in self._desks.items() if root == root_above(event.folders[0])],
            )
        for desk in desks:
            for seat in [holder] if holder else list(desk.seats):
                seat.pause_regardless = event.pause
                desk.leave(seat.session)
        await self._for_a_while(event, [desk.settled() for desk in desks])
        return Answer()

    def _status(self) -> list[str]:
        seats = [(desk, seat) for desk in self._desks.values() for seat in desk.seats]
        return [
            f"{seat.session.agent.id if seat.session.agent else 'you'} in {desk.root}: "
            f"{desk.problem_of(seat) or seat.item_id or 'starting'}"
            for desk, seat in seats
        ] + [f"paused: {item_id}" for item_id in self.parking.item_ids]
