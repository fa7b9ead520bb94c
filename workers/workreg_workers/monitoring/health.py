"""Checks whether Postgres and JetStream are usable, and measures how much work waits in them."""

import asyncio

import nats.errors
import structlog

from workreg_store import backlog, schema
from workreg_workers import metrics
from workreg_workers.bus import stream
from workreg_workers.logs import describe
from workreg_workers.services import Services

log = structlog.get_logger()


class HealthCheck:
    def __init__(self, services: Services, *, uses_stream: bool) -> None:
        self.problems = list(services.settings.problems) or ["it is starting"]
        self.migrated = asyncio.Event()
        self._services = services
        self._uses_stream = uses_stream

    async def run(self) -> None:
        problems = list(filter(None, await asyncio.gather(self._database(), self._stream())))
        if problems and problems != self.problems:
            log.warning("worker.unhealthy", problems=problems)
        elif self.problems and not problems:
            log.info("worker.healthy")
        self.problems = problems

    async def _database(self) -> str | None:
        try:
            async with self._services.db.connection(even_if_refused=True) as conn:
                await schema.require_current(conn)
                if self._services.settings.metrics_listen:
                    waiting = await backlog.read(conn)
                    metrics.OUTBOX_SECONDS.set(waiting.outbox_seconds)
                    metrics.STALE_ITEMS.set(waiting.stale_items)
                    metrics.STALE_SECONDS.set(waiting.stale_seconds)
                    metrics.PARKED.set(waiting.parked)
        except Exception as error:
            if isinstance(error, schema.SchemaError):
                self._services.db.refusal = str(error)
            return describe(error)
        self._services.db.refusal = None
        self.migrated.set()
        return None

    async def _stream(self) -> str | None:
        bus, settings = self._services.bus, self._services.settings
        try:
            if self._uses_stream and bus.is_connected:
                await stream.ensure(bus, settings)
                if settings.metrics_listen:
                    for queue, count in (await stream.lag(bus)).items():
                        metrics.CONSUMER_LAG.labels(queue).set(count)
        except (nats.errors.Error, OSError) as error:
            return f"JetStream is unavailable: {error}"
        return None
