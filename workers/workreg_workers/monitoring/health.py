"""Checks whether Postgres is usable, and measures how much work waits in it."""

from functools import partial

import structlog

from workreg_store import database, restores, schema
from workreg_store.events import backlog
from workreg_workers.bus import access_copies
from workreg_workers.runtime import metrics
from workreg_workers.runtime.logs import describe
from workreg_workers.services import Services
from workreg_workers.upkeep import recovery

log = structlog.get_logger()

_RECOVERY_SECONDS = 120


class HealthCheck:
    def __init__(self, services: Services) -> None:
        self.problems = list(services.settings.problems) or ["it is starting"]
        self._services = services

    async def run(self) -> None:
        problems = [problem] if (problem := await self._database()) else []
        if problems and problems != self.problems:
            cause = await database.connection_problem(self._services.settings.database_url)
            log.warning("worker.unhealthy", problems=problems, **({"postgres": cause} if cause else {}))
        elif self.problems and not problems:
            log.info("worker.healthy")
        self.problems = problems

    async def _database(self) -> str | None:
        db = self._services.db
        try:
            async with db.connection(even_if_refused=True) as conn:
                await schema.require_current(conn)
                await database.require_writable(conn)
                if db.ran_out_of_space:
                    await database.require_space(conn)
                    db.ran_out_of_space = False
                has_epoch = await restores.has_epoch(conn)
                if self._services.settings.metrics_listen:
                    waiting = await backlog.read(conn)
                    metrics.OUTBOX_SECONDS.set(waiting.outbox_seconds)
                    metrics.STALE_ITEMS.set(waiting.stale_items)
                    metrics.STALE_SECONDS.set(waiting.stale_seconds)
                    metrics.PARKED.set(waiting.parked)
                    for queue, count in (await backlog.batches_by_queue(conn)).items():
                        metrics.CONSUMER_LAG.labels(queue).set(count)
            if not has_epoch:
                async with db.connection(even_if_refused=True, seconds=_RECOVERY_SECONDS) as conn:
                    await recovery.resume(conn, partial(access_copies.read, self._services.bus))
        except Exception as error:
            if isinstance(error, schema.SchemaError):
                db.refusal = str(error)
            return describe(error)
        db.refusal = None
        return None
