"""Workers tell each other that Postgres has work for them, on subjects that no client may use."""

import asyncio
from contextlib import suppress

import msgspec
import nats.errors
from faststream.nats import NatsBroker
from nats.aio.client import Client

from workreg_workers.runtime.background import Jobs
from workreg_workers.runtime.limiter import Key

ORG_CHANGED = "workreg.org_changed"


class Waker:
    """Has one of the workers that serve it add a job. If the message is lost, a poll finds the work."""

    def __init__(self, bus: Client, name: str) -> None:
        self.jobs_here: Jobs | None = None
        self._bus, self._subject = bus, f"workreg.wake.{name}"
        self._unsent: set[Key] = set()
        self._sending: asyncio.Task[None] | None = None

    def serve(self, broker: NatsBroker, jobs: Jobs) -> None:
        self.jobs_here = jobs

        @broker.subscriber(self._subject, queue="workreg", no_reply=True)
        async def wake(key: list[str]) -> None:
            jobs.add((key[0], key[1]))

    def __call__(self, org: str, repo: str = "") -> None:
        """This worker takes the job itself, unless it is busy with others."""
        here, key = self.jobs_here, (org, repo)
        if here and (not here.running or key in here.running):
            here.add(key)
            return
        self._unsent.add(key)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._unsent:
            with suppress(nats.errors.Error):
                await self._bus.publish(self._subject, msgspec.json.encode(self._unsent.pop()))
