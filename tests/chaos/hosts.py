"""SDK hosts that work at random, and keep a record of all that the registry told them."""

import asyncio
import random
import time
import uuid
from contextlib import suppress
from typing import NamedTuple

import httpx2

from tests.support import model
from tests.support.web import http
from workreg import Client, Code, WorkError
from workreg_contracts.events import ItemEvent

REPOS = ("acme/api", "acme/web")


class Answer(NamedTuple):
    op: str
    item_id: str
    seq: int
    applied: bool


class Hosts:
    def __init__(self, org, seed, count):
        self.answers, self.abandoned, self.works = [], set(), {}
        self._seed, self._org, self._count = seed, org, count
        self._quiet = asyncio.Event()

    async def __aenter__(self):
        self._clients = [self._recorded(name) for name in ("alice-agent", "bob-agent", "dave")]
        self._tasks = [asyncio.create_task(self._work(number)) for number in range(self._count)]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        for client in self._clients:
            await client.close()
        assert [each for each in outcomes if not isinstance(each, asyncio.CancelledError)] == []

    def go_quiet(self):
        """They keep their items alive, and change nothing more."""
        self._quiet.set()

    def _recorded(self, principal):
        client = Client(self._org.profile(principal), timeout=2)
        send = client.transport.request

        async def request(op, body):
            try:
                reply = await send(op, body)
            except WorkError as error:
                if error.code == Code.ITEM_ABANDONED:
                    self.abandoned.add(body.item_id)
                raise
            if op.name == "heartbeat":
                self.answers.append(Answer(op.name, body.item_id, reply.seq, reply.applied))
            elif op.name in ("declare", "update", "finish"):
                self.answers.append(Answer(op.name, reply.item.id, reply.item.seq, reply.applied))
            return reply

        def hear(event):
            if isinstance(event, ItemEvent) and event.data.status == "abandoned":
                self.abandoned.add(event.data.id)

        client.transport.request = request
        client.transport.listeners.append(hear)
        return client

    async def _work(self, number):
        chance = random.Random(f"{self._seed} {number}")
        while True:
            async with self._clients[number % 3].work(chance.choice(REPOS)) as work:
                self.works[number] = work
                for _ in range(chance.randint(2, 12)):
                    work.update(observed_areas=chance.sample(model.AREAS, chance.randint(0, 3)))
                    await asyncio.sleep(chance.uniform(0.05, 0.8))
                    if self._quiet.is_set():
                        await asyncio.Future()
                if chance.random() < 0.15:
                    work.cancel()  # as when a host dies


async def seconds_until_service(org, roles):
    """Until the gateway answers, two new items are warned of each other, and a third is swept."""
    started = time.monotonic()
    async with Client(org.profile("carol"), timeout=1) as client:
        heard = []
        client.transport.listeners.append(heard.append)

        async def probe():
            repo = f"probe/{uuid.uuid4().hex}"
            await client.connect()
            await client.transport.listen()
            item, _, idle = [(await client.declare(repo, declared_areas=[file])).item for file in "aab"]
            org.stack.sql("UPDATE items SET sweep_at = now() WHERE id = %s", idle.id)
            await client.check(repo, ["a"])
            if "gateway" in roles:
                async with http(org, "carol") as web:
                    (await web.get("/whoami", timeout=1)).raise_for_status()
            return item.id, idle.id

        def is_heard(ids):
            item_id, idle_id = ids
            swept = "SELECT FROM items WHERE id = %s AND sweep_at = expires_at"
            subjects = {
                getattr(event.data, "item_id", None) for event in heard if event.type == "overlap.opened"
            }
            return (
                item_id in subjects
                and org.stack.sql(swept, idle_id)
                and any(event.type == "work.item.declared" and event.subject == item_id for event in heard)
            )

        probes = []
        while not any(map(is_heard, probes)):
            assert time.monotonic() - started < 120, "service did not come back"
            with suppress(WorkError, httpx2.HTTPError):
                probes.append(await probe())
            await asyncio.sleep(0.25)
    return time.monotonic() - started
