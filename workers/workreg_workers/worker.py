"""One worker process: wires the roles that it was asked to run, starts them, and drains them."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import msgspec
import nats.errors
import structlog
from faststream import FastStream
from nats.aio.msg import Msg

from workreg_store import schema
from workreg_store.database import Database
from workreg_workers import bridge, commands, feed, queries, relay, sweeper
from workreg_workers.bus import nudge, stream
from workreg_workers.bus.connection import Broker, connect_worker
from workreg_workers.bus.requests import RequestServer
from workreg_workers.directory import Directory
from workreg_workers.health import Health
from workreg_workers.keys.keyring import Keyring
from workreg_workers.logs import describe
from workreg_workers.overlap.fan_out import send_overlap_events
from workreg_workers.overlap.recompute import recompute_each
from workreg_workers.services import Handlers, Services
from workreg_workers.settings import Settings

log = structlog.get_logger()

ROLES = ("commands", "queries", "relay", "overlap", "feed", "sweeper", "gateway", "bridge")
OPTIONAL_ROLES = ("gateway", "bridge")
_CHECK_SECONDS = 2


@asynccontextmanager
async def running(settings: Settings, roles: Collection[str]) -> AsyncIterator["Worker"]:
    """Serves for the length of the block."""
    if not settings.problems:
        settings.require("WORKREG_DATABASE_URL")
    bus = await connect_worker(settings)
    db = Database(settings.database_url, connections=settings.database_connections)
    services = Services(settings, db, bus, Directory(db), Keyring(settings.kms), nudge.Nudge(bus))
    worker = Worker(services, roles)
    try:
        await worker.start()
        yield worker
    finally:
        await worker.stop()


class Worker:
    def __init__(self, services: Services, roles: Collection[str]) -> None:
        self.started = asyncio.Event()
        self._services = services
        self._roles = roles
        self._problems = list(services.settings.problems)
        self._outage = "; ".join(self._problems) or None
        self._tasks: list[asyncio.Task[None]] = []
        self._gateway = AsyncExitStack()
        self._broker = Broker(services.bus)
        self._app = FastStream(self._broker, logger=None)
        handlers: Handlers = {}
        if "commands" in roles:
            handlers |= commands.handlers(services)
        if "queries" in roles:
            handlers |= queries.HANDLERS
        self._requests = RequestServer(services, handlers, lambda: self._outage)

    async def start(self) -> None:
        """With an invalid setting it only answers `unavailable`: no role may act on a guessed value."""
        bus = self._services.bus
        for problem in self._problems:
            log.error("settings.invalid", problem=problem)
        if not self._problems:
            await self._services.db.open()
            await self._check_servers()
            self._tasks.append(asyncio.create_task(self._keep_running()))
        await bus.subscribe(nudge.HEALTH, cb=self._answer_health)
        await bus.receive(
            nudge.ORG_CHANGED, "", lambda _s, _r, org, _h: self._services.directory.doubt(org.decode())
        )
        await self._requests.start()
        if "gateway" in self._roles:
            from workreg_workers.gateway.server import serving  # no other role pays for the import

            await self._gateway.enter_async_context(serving(self._services, lambda: self._outage))
        await bus.flush()
        log.info("worker.started", roles=sorted(self._roles))

    async def stop(self) -> None:
        await self._gateway.aclose()
        await self._requests.drain()
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)  # a `wait_for` that ends at that moment swallows a cancel
        with suppress(nats.errors.Error, OSError):
            await self._app.stop()
        with suppress(nats.errors.Error, OSError):
            await self._services.bus.close()
        await self._services.db.close()
        log.info("worker.stopped")

    async def _keep_running(self) -> None:
        """Starts the background roles once the servers are usable, and keeps an eye on those."""
        while True:
            if not self._problems and not self.started.is_set():
                await self._start_background_roles()
                self.started.set()
            await asyncio.sleep(_CHECK_SECONDS)
            await self._check_servers()

    async def _start_background_roles(self) -> None:
        services = self._services
        if "overlap" in self._roles:
            stream.consume(self._broker, stream.RECOMPUTE, partial(recompute_each, services), lanes=2)
            stream.consume(self._broker, stream.OVERLAP_EVENTS, partial(send_overlap_events, services))
        if "feed" in self._roles:
            stream.consume(self._broker, stream.ITEM_EVENTS, partial(feed.send_events, services))
        await self._app.start()
        if "relay" in self._roles:
            self._tasks.append(asyncio.create_task(relay.run(services)))
        if "sweeper" in self._roles:
            self._tasks.append(asyncio.create_task(sweeper.run(services)))
        if "bridge" in self._roles:
            self._tasks.append(asyncio.create_task(bridge.run(services)))

    async def _check_servers(self) -> None:
        problems = []
        try:
            async with self._services.db.session() as session:
                if await schema.pending(session):
                    raise schema.SchemaError("the database is not migrated; run `workreg-server migrate`")
            self._outage = None
        except Exception as error:
            problems.append(describe(error))
            self._outage = str(error) if isinstance(error, schema.SchemaError) else None
        try:
            if {"relay", "overlap", "feed"} & set(self._roles):
                await stream.ensure(self._services.bus)
        except nats.errors.Error as error:
            problems.append(f"JetStream is unavailable: {error}")
        if problems != self._problems:
            log.warning("worker.unhealthy", problems=problems) if problems else log.info("worker.healthy")
        self._problems = problems

    async def _answer_health(self, message: Msg) -> None:
        health = Health(f"{socket.gethostname()}:{os.getpid()}", sorted(self._roles), self._problems)
        await self._services.bus.publish(message.reply, msgspec.json.encode(health))
