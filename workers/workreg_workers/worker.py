"""One worker process: wires the roles that it was asked to run, starts them, and drains them."""

import asyncio
import gc
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import nats.errors
import structlog
from faststream import FastStream

from workreg_store.database import Database
from workreg_workers import bridge, commands, feed, queries, relay, sweeper
from workreg_workers.bus import nudge, stream
from workreg_workers.bus.connection import Broker, Connection, connect_worker
from workreg_workers.bus.requests import RequestServer
from workreg_workers.directory import Directory
from workreg_workers.keys.keyring import Keyring
from workreg_workers.observing import discovery, probes
from workreg_workers.observing.checkup import Checkup
from workreg_workers.overlap.fan_out import send_overlap_events
from workreg_workers.overlap.schedule import Schedule
from workreg_workers.services import Handlers, Services
from workreg_workers.settings import Settings

log = structlog.get_logger()

ROLES = ("commands", "queries", "relay", "overlap", "feed", "sweeper", "gateway", "bridge")
OPTIONAL_ROLES = ("gateway", "bridge")
_CHECK_SECONDS = 2
_DRAIN_SECONDS = 5
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@asynccontextmanager
async def running(settings: Settings, roles: Collection[str]) -> AsyncIterator["Worker"]:
    """Serves for the length of the block."""
    if not settings.problems:
        settings.require("WORKREG_DATABASE_URL")
    bus = Connection()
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
        self._checkup = Checkup(services, uses_stream=bool({"relay", "overlap", "feed"} & set(roles)))
        self._stopping = False
        self._tasks: list[asyncio.Task[None]] = []
        self._probes, self._gateway = AsyncExitStack(), AsyncExitStack()
        self._metrics_port: int | None = None
        self._schedule = Schedule(services)
        self._broker = Broker(services.bus)
        self._app = FastStream(self._broker, logger=None)
        self._handlers: Handlers = {}
        if "commands" in roles:
            self._handlers |= commands.handlers(services)
        if "queries" in roles:
            self._handlers |= queries.HANDLERS
        self._requests = RequestServer(services, self._handlers, lambda: self._checkup.outage)

    async def start(self) -> None:
        """With an invalid setting it only answers `unavailable`: no role may act on a guessed value."""
        services = self._services
        if address := services.settings.metrics_listen:
            self._metrics_port = await self._probes.enter_async_context(
                probes.serving(address, self._fatal, self._unready)
            )
        for problem in services.settings.problems:
            log.error("settings.invalid", problem=problem)
        await connect_worker(services.bus, services.settings)
        if not services.settings.problems:
            await services.db.open()
            await self._checkup.run()
            self._tasks.append(asyncio.create_task(self._keep_running()))
        await discovery.announce(services.bus, [op.name for op in self._handlers], self._metadata)
        await services.bus.receive(
            nudge.ORG_CHANGED, "", lambda _s, _r, org, _h: services.directory.doubt(org.decode())
        )
        await self._requests.start()
        if "gateway" in self._roles:
            from workreg_workers.gateway.server import serving  # no other role pays for the import

            await self._gateway.enter_async_context(serving(services, lambda: self._checkup.outage))
        with suppress(nats.errors.Error):
            await services.bus.flush()
        # Python's default has it walk all that was imported, and all in hand, every few requests.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        log.info("worker.started", roles=sorted(self._roles))

    async def stop(self) -> None:
        self._stopping = True
        await self._gateway.aclose()
        await self._requests.drain()
        with suppress(nats.errors.Error, OSError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await self._broker.stop_consuming()
                await self._schedule.drain()
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)  # a `wait_for` that ends at that moment swallows a cancel
        for close in (self._app.stop, self._services.bus.close):
            with suppress(nats.errors.Error, OSError):
                await asyncio.wait_for(close(), _DRAIN_SECONDS)
        await self._services.db.close()
        await self._probes.aclose()
        log.info("worker.stopped")

    async def _keep_running(self) -> None:
        """Starts the background roles once the servers are usable, and keeps an eye on those."""
        if "relay" in self._roles:
            self._tasks.append(asyncio.create_task(self._once_migrated(relay.run)))
        if "sweeper" in self._roles:
            self._tasks.append(asyncio.create_task(self._once_migrated(sweeper.run)))
        if "bridge" in self._roles:
            self._tasks.append(asyncio.create_task(self._once_migrated(bridge.run)))
        self._subscribe()
        while True:
            if not self._checkup.problems and not self.started.is_set():
                try:
                    await self._app.start()
                    self.started.set()
                except nats.errors.Error as error:
                    log.warning("worker.retrying", exc_info=error)
            await asyncio.sleep(_CHECK_SECONDS)
            await self._checkup.run()

    async def _once_migrated(self, role: Callable[[Services], Awaitable[None]]) -> None:
        await self._checkup.migrated.wait()
        await role(self._services)

    def _subscribe(self) -> None:
        services, consume = self._services, partial(stream.consume, self._broker, self._services.db)
        if "overlap" in self._roles:
            consume(stream.RECOMPUTE, self._schedule.add)
            consume(stream.OVERLAP_EVENTS, partial(send_overlap_events, services))
            self._tasks.append(asyncio.create_task(self._schedule.run()))
        if "feed" in self._roles:
            consume(stream.ITEM_EVENTS, partial(feed.send_events, services))

    def _fatal(self) -> list[str]:
        has_died = not self._stopping and any(task.done() for task in self._tasks)
        return ["a role has stopped"] * has_died + [
            "the connection to NATS is closed"
        ] * self._services.bus.is_closed

    def _unready(self) -> list[str]:
        bus_is_down = not self._services.bus.is_connected
        return [
            *self._checkup.problems,
            *["NATS is unreachable"] * bus_is_down,
            *["it is stopping"] * self._stopping,
        ]

    def _metadata(self) -> dict[str, str]:
        return {
            "process": f"{socket.gethostname()}:{os.getpid()}",
            "roles": ",".join(sorted(self._roles)),
            "problems": "; ".join(self._fatal() + self._unready()),
        } | ({"metricsPort": str(self._metrics_port)} if self._metrics_port else {})
