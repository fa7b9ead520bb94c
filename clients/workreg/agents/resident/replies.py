"""Answering an event in the time that its sender waits. What takes longer reaches the next hook."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Iterable
from typing import Any
from weakref import WeakValueDictionary

from workreg.advice.text import quoted
from workreg.agents.resident import follow_ups, lookups
from workreg.agents.resident.checkouts import Checkouts
from workreg.agents.resident.inbox import Inbox
from workreg.agents.resident.items import SessionItems
from workreg.agents.resident.live_work import LiveWork
from workreg.agents.resident.messages import Answer, SessionEvent
from workreg.agents.resident.news import News
from workreg.agents.resident.participant import CheckResult, Participant
from workreg.agents.resident.session import Session
from workreg.agents.resident.shared_checkout import SharedCheckout
from workreg.sdk.api import Api

log = logging.getLogger("workreg")

Job = Coroutine[Any, Any, None]
Files = dict[SharedCheckout, list[str]]

# Between tools, a hook waits no longer than this for the registry, even if it has started this process.
_REGISTRY_SECONDS = 0.16
_WORDING_SECONDS = 0.02
_SYNC_SECONDS = 5


class Replies:
    def __init__(self, checkouts: Checkouts, items: SessionItems) -> None:
        self._checkouts, self._items = checkouts, items
        self._live: WeakValueDictionary[tuple[Api, str], LiveWork] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    async def to(self, event: SessionEvent, session: Session, edited: Files, read: Files) -> Answer:
        inbox, places = session.inbox, self._checkouts.of(session)
        session.has_several_checkouts = len(places) > 1
        jobs = []
        for shared, participant in places:
            if shared in edited:
                jobs.append(self._after_edit(shared, participant, edited[shared]))
            if shared in read:
                jobs.append(self._after_read(shared, participant, read[shared]))
            if event.kind == "turn_end":
                jobs.append(lookups.check_all_edits(shared, participant))
            if event.caller_pid:
                jobs.append(_until_synced(shared, participant))
            if session.has_hooks and event.advise and event.kind != "before_edit":
                looking = self._look(shared, participant, inbox)
                if read:  # A read waits only for its own check.
                    self._start(looking, after=_REGISTRY_SECONDS)
                else:
                    jobs.append(looking)
        working_in = [shared for shared, participant in places if participant in shared.participants]
        if working_in and (not session.briefed or (event.kind == "start" and not session.parent)):
            session.briefed = True
            jobs.append(lookups.brief(session, working_in, self._items))
        await self.wait(event, jobs)
        if event.advise or event.show:
            await asyncio.wait([self._start(self._put_into_words(session, inbox))], timeout=_time_left(event))
        is_awaited = _time_left(event) > 0
        problems = (shared.problem_of(participant) for shared, participant in places)
        return Answer(
            advice=inbox.take_text() if event.advise and is_awaited else None,
            message=inbox.take_lines() if event.show and is_awaited else None,
            item_ids=[participant.item_id for _, participant in places if participant.item_id],
            left_out=any(participant.is_left_out for _, participant in places),
            problem=next(filter(None, problems), None),
            notes=[note for shared, participant in places for note in shared.notes_of(participant)],
        )

    async def pass_to_parent(self, session: Session, parent: Session) -> None:
        """Gives a subagent's parent the warnings that came too late for the subagent."""
        places = self._checkouts.of(session)
        await asyncio.gather(*(lookups.check_once_more(*place) for place in places))
        await self._put_into_words(session, session.inbox)
        folders = ", ".join(quoted(str(shared.watcher.root), longest=400) for shared, _ in places)
        texts, session.inbox.texts = session.inbox.texts, []
        for text in texts:
            parent.inbox.add(f"{text}\nThis is about a subagent's work in {folders}.", session.inbox.lines)

    async def wait(self, event: SessionEvent, jobs: Iterable[Job], *, force: bool = False) -> None:
        tasks = list(map(self._start, jobs))
        seconds = _time_left(event) - _WORDING_SECONDS
        if not (event.confirm or force or event.kind in ("start", "turn_end")):
            seconds = min(seconds, _REGISTRY_SECONDS)
        if tasks and (event.advise or event.show or event.confirm or force):
            await asyncio.wait(tasks, timeout=seconds)

    def _start(self, job: Job, *, after: float = 0) -> asyncio.Task[None]:
        async def run() -> None:
            try:
                if after:
                    await asyncio.sleep(after)
                await job
            except Exception:
                log.exception("a hook's answer could not be prepared")
            finally:
                job.close()

        self._tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tasks.discard)
        return task

    def _live_work(self, participant: Participant) -> LiveWork | None:
        if (
            participant.watcher.snapshot
            and participant.session.has_hooks
            and participant.is_left_out is False
        ):
            key = participant.session.client, participant.watcher.snapshot.repo
            participant.live_work = self._live.get(key) or self._live.setdefault(key, LiveWork(*key))
        return participant.live_work

    async def _look(self, shared: SharedCheckout, participant: Participant, inbox: Inbox) -> None:
        if shared.watcher.snapshot is None:
            await shared.updated()
        if live := self._live_work(participant):
            await follow_ups.look(shared, participant, live, inbox)

    async def _after_edit(self, shared: SharedCheckout, participant: Participant, files: list[str]) -> None:
        await lookups.check_edits(shared, participant, files)
        await self._read_ledger_for(participant, participant.found)

    async def _after_read(self, shared: SharedCheckout, participant: Participant, files: list[str]) -> None:
        await lookups.check_reads(shared, participant, files)
        await self._read_ledger_for(participant, participant.holders)

    async def _read_ledger_for(self, participant: Participant, found: Iterable[CheckResult]) -> None:
        """A claim that the copy of the ledger does not have yet may come with a blocker or a handoff."""
        others = (each.advisory.other for each in found)
        claims = {other.item_id for other in others if other and other.kind == "claim"}
        if claims and (live := self._live_work(participant)):
            await live.refresh(at_once=not claims <= live.versions.keys())

    async def _put_into_words(self, session: Session, inbox: Inbox) -> None:
        async with session.wording:
            for shared, participant in self._checkouts.of(session):
                await News(shared, participant, self._items, inbox).add_all(self._live_work(participant))


def _time_left(event: SessionEvent) -> float:
    return event.sent_at + event.patience + _WORDING_SECONDS - time.time()


async def _until_synced(shared: SharedCheckout, participant: Participant) -> None:
    shared.watcher.request_read(at_once=True)  # The command may just have chosen the repository.
    await shared.updated()
    if participant.work:
        await participant.work.synced(_SYNC_SECONDS)
