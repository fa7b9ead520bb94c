"""Sending events from the outbox. A batch leaves it only once NATS has confirmed all that was published."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import nats.errors
import structlog

from workreg_contracts.errors import Code, WorkError
from workreg_rules.model import QueuedEvent
from workreg_rules.organisation.organisation import Organisation
from workreg_store import database
from workreg_store.database import Connection, transaction
from workreg_store.events import outbox
from workreg_store.items import items
from workreg_workers.runtime import metrics
from workreg_workers.runtime.background import Jobs
from workreg_workers.services import Services

log = structlog.get_logger()

_CONFIRM_SECONDS = 2
# Where more events are queued, those that have to wait let them pass.
_STEP_ASIDE_SECONDS = 0.25

Publish = Callable[[Services, Connection, Organisation, Sequence[QueuedEvent]], Awaitable[list[QueuedEvent]]]
"""Publishes each recipient's view of these events, and returns those that have to wait."""


def sender(services: Services, queue: outbox.Queue, publish: Publish) -> Jobs:
    """Its jobs are the organisations that have events in this queue."""
    metrics.FAILURES.labels(queue)  # A series that starts at zero shows its first rise.

    async def step(org_id: str, _: str) -> bool:
        send = partial(_send_batch, services, org_id, queue, publish)
        with suppress(Exception):
            return await send(outbox.BATCHES[queue])
        # Events now go singly, so that neither a batch that is too slow nor one bad event holds up the rest.
        for _count in range(outbox.BATCHES[queue]):
            if not await send(1):
                return False
        return True

    return Jobs(queue, step)


async def _send_batch(
    services: Services, org_id: str, queue: outbox.Queue, publish: Publish, most: int
) -> bool:
    """Returns whether more may be due."""
    bus, taken = services.bus, list[QueuedEvent]()

    async def send(conn: Connection) -> bool:
        async with transaction(conn):
            taken[:], revision = await outbox.take(conn, org_id, queue, most)
            if not taken:
                return False
            org = await services.organisations.current(conn, org_id, revision)
            reconnects = bus.stats["reconnects"]
            is_full = len(taken) == most
            if waiting := await publish(services, conn, org, taken):
                await outbox.put_back(conn, org_id, waiting, _STEP_ASIDE_SECONDS if is_full else 0)
            await bus.flush(_CONFIRM_SECONDS)
            # What went to a connection that has since been lost may not have arrived.
            if bus.stats["reconnects"] != reconnects:
                raise nats.errors.ConnectionReconnectingError
            return is_full

    try:
        return bus.is_connected and await items.abandoning_expired(services.db, send)
    except Exception as error:
        if most > 1 or not (taken and _may_be_an_events_fault(error)):
            raise
        log.error("event.failed", org=org_id, event_id=taken[0].id, type=taken[0].type, exc_info=error)
        metrics.FAILURES.labels(queue).inc()
        async with services.db.connection() as conn:
            await outbox.record_failure(conn, org_id, taken[0].id)
        return True


def _may_be_an_events_fault(error: Exception) -> bool:
    if isinstance(error, nats.errors.Error):
        return isinstance(error, nats.errors.MaxPayloadError)
    is_the_policys = isinstance(error, WorkError) and error.code == Code.POLICY_UNAVAILABLE
    return not (is_the_policys or database.is_outage(error))
