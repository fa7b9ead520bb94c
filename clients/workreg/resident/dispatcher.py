"""Applies each event to the sessions and checkouts of one user."""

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
from workreg.resident import notices
from workreg.resident.clients import Clients
from workreg.resident.items import SessionItems
from workreg.resident.messages import Answer, SessionEvent
from workreg.resident.paused_items import PausedItems
from workreg.resident.session import Session
from workreg.resident.settings import ResidentSettings
from workreg.resident.shared_checkout import SharedCheckout
from workreg_contracts.requests import AgentLabel

Key = tuple[str, str | None]

_ADVISERS_KEPT = 500
_REGISTRY_SECONDS = 0.16
# Git is asked about an edited file only after this long, so that the edit's check comes first.
_REREAD_SECONDS = 0.5


class Dispatcher:
    def __init__(self, paused_file: Path, settings: ResidentSettings) -> None:
        self._settings = settings
        self._clients = Clients()
        self.paused = PausedItems(paused_file, self._clients)
        self._items = SessionItems(self.paused)
        self._sessions: dict[Key, Session] = {}
        self._checkouts: dict[str, SharedCheckout] = {}
        # A session that went idle and came back is not told everything again.
        self._advisers: OrderedDict[Key, Adviser] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def busy(self) -> bool:
        return bool(self._sessions or self._checkouts or self._items.busy or self.paused.item_ids)

    def end_expired(self) -> None:
        """Ends the sessions that are over."""
        self._checkouts = {root: shared for root, shared in self._checkouts.items() if not shared.closed}
        present = {
            participant.session.root
            for shared in self._checkouts.values()
            for participant in shared.participants
        }
        for session in list(self._sessions.values()):
            if session.is_over or session.root not in present:
                self._end(session)

    async def close(self) -> None:
        for session in list(self._sessions.values()):
            self._end(session)
        await asyncio.gather(*(shared.updated() for shared in self._checkouts.values()))
        await asyncio.sleep(0)  # The paused items are recorded as their tasks end.
        await self._clients.close()

    async def handle(self, event: SessionEvent) -> Answer:
        if event.kind == "status" and event.folders:
            shared = self._checkouts.get(event.folders[0])
            return Answer(line=notices.line(shared, self._items, self._settings.min_risk) if shared else None)
        if event.kind == "status":
            return Answer(pid=os.getpid(), notes=self._status())
        if event.kind == "release":
            return await self._release(event)
        session = self._sessions.get((event.session, event.subagent))
        if event.kind == "end":
            return await self._handle_end(event, session) if session else Answer()
        if session is None and (
            event.kind == "turn_end" or not any(map(root_above, event.folders + event.paths))
        ):
            return Answer()
        try:
            session = session or self._open(event)
        except ProfileError as error:
            return Answer(problem=str(error))
        return await self._serve(event, session)

    def _open(self, event: SessionEvent) -> Session:
        key, parent = (event.session, event.subagent), None
        if event.subagent:
            outer = replace(event, subagent=None, agent=(event.agent or "").partition("/")[0])
            parent = self._sessions.get((event.session, None)) or self._open(outer)
            if not self._checkouts_of(parent):
                self._join(parent, event.folders)
        adviser = self._advisers[key] = self._advisers.pop(key, Adviser(self._settings.min_risk))
        if len(self._advisers) > _ADVISERS_KEPT:
            self._advisers.popitem(last=False)
        agent = AgentLabel(printable(event.agent)[:100], event.app) if event.agent else None
        idle = self._settings.agent_idle_seconds if agent else self._settings.person_idle_seconds
        client = self._clients.of(event.profile)
        session = Session(client, event.profile, agent, adviser, idle, parent, briefed=parent is not None)
        self._sessions[key] = session
        return session

    def _join(self, session: Session, paths: list[str]) -> dict[SharedCheckout, list[str]]:
        """Adds the session to each path's checkout, and returns the paths there as git names them."""
        found: dict[SharedCheckout, list[str]] = {}
        for path in paths:
            if root := root_above(path):
                if root not in self._checkouts or self._checkouts[root].closed:
                    self._checkouts[root] = SharedCheckout(Path(root), self._items)
                self._checkouts[root].join(session)
                found.setdefault(self._checkouts[root], []).append(
                    os.path.relpath(os.path.realpath(path), root)
                )
        return found

    def _checkouts_of(self, session: Session) -> list[SharedCheckout]:
        return [shared for shared in self._checkouts.values() if shared.participant_of(session)]

    async def _serve(self, event: SessionEvent, session: Session) -> Answer:
        session.note_activity()
        session.note_host(event)
        session.intent = event.intent or session.intent
        session.work_item_url = event.work_item_url or session.work_item_url
        session.declared_areas = event.declared_areas or session.declared_areas
        self._join(session, event.folders)
        asking = []
        for shared, files in self._join(session, event.paths).items():
            editor = shared.join(session)
            for file in files:
                editor.note_edit(file, done=event.kind == "after_tool")
            if event.kind == "after_tool":  # Only now can the changed symbols be read.
                shared.watcher.note_changes(files, delay=_REREAD_SECONDS)
                asking.append(notices.check_edits(shared, editor, files))
        checkouts = self._checkouts_of(session)
        if event.kind in ("start", "turn_end") or (event.kind == "after_tool" and not event.paths):
            for shared in checkouts:  # A shell command may have changed anything.
                shared.watcher.request_read()
        if not session.briefed or (event.kind == "start" and not event.subagent):
            session.briefed = True
            asking.append(notices.brief(session, checkouts))
        await self._run_within_patience(event, asking)
        participants = [
            (shared, participant) for shared in checkouts if (participant := shared.participant_of(session))
        ]
        awaited = event.advise and time.time() < event.sent_at + event.patience + 0.02
        return Answer(
            advice=notices.advice(session, checkouts, self._items) if awaited else None,
            item_ids=[participant.item_id for _, participant in participants if participant.item_id],
            problem=next(
                filter(None, (shared.problem_of(participant) for shared, participant in participants)), None
            ),
            notes=[note for shared, participant in participants for note in shared.notes_of(participant)],
        )

    async def _run_within_patience(self, event: SessionEvent, work: list[Coroutine[Any, Any, None]]) -> None:
        """Work that takes longer than the sender will wait goes on, and its result reaches the next hook."""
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
                for shared in self._checkouts.values():
                    shared.leave(other)

    async def _handle_end(self, event: SessionEvent, session: Session) -> Answer:
        checkouts = self._checkouts_of(session)
        self._end(session)
        await self._run_within_patience(event, [shared.updated() for shared in checkouts])
        return Answer()

    async def _release(self, event: SessionEvent) -> Answer:
        """Ends the session that holds an item, or every session in a checkout.

        With `pause`, the item is paused even if nothing has changed.
        """
        if event.item_id:
            holder = self._items.holder_of(event.item_id)
            # Pausing gives an item all of the checkout's files, so it is only for a session that is alone.
            checkouts = [
                d
                for d in self._checkouts.values()
                if holder in d.participants and not (event.pause and d.participants[1:])
            ]
        else:
            holder, checkouts = (
                None,
                [d for root, d in self._checkouts.items() if root == root_above(event.folders[0])],
            )
        for shared in checkouts:
            for participant in [holder] if holder else list(shared.participants):
                participant.pause_requested = event.pause
                shared.leave(participant.session)
        await self._run_within_patience(event, [shared.updated() for shared in checkouts])
        return Answer()

    def _status(self) -> list[str]:
        participants = [
            (shared, participant)
            for shared in self._checkouts.values()
            for participant in shared.participants
        ]
        return [
            f"{participant.session.agent.id if participant.session.agent else 'you'} "
            f"in {shared.watcher.root}: "
            f"{shared.problem_of(participant) or participant.item_id or 'starting'}"
            for shared, participant in participants
        ] + [f"paused: {item_id}" for item_id in self.paused.item_ids]
