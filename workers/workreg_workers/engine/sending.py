"""Sending each side its view of an overlap."""

import asyncio
import time
from datetime import datetime

import structlog

from workreg_contracts.events import OverlapEvent
from workreg_rules.model import ItemRow, Notice, Sides
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps import overlap_views
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_rules.visibility import own_recipients
from workreg_store.events import unconfirmed_batches
from workreg_workers.bus import events
from workreg_workers.runtime import metrics
from workreg_workers.services import Services

log = structlog.get_logger()

_GATHER_SECONDS = 0.5
# After this many events, which is about a millisecond's work, the event loop serves others.
_EVENTS_AT_ONCE = 30


async def send_to_side(
    services: Services, org: Organisation, notice: Notice, sides: Sides, mine: ItemRow, theirs: ItemRow
) -> None:
    if notice.caused_at and notice.type != "overlap.ended":
        metrics.WARNING_SECONDS.observe(max(0, time.time() - notice.caused_at.timestamp()))
    for viewer in own_recipients(org, mine):
        if viewer.active:
            view = overlap_views.stored(org, viewer, sides, mine, theirs)
            await events.send(
                services.bus, org.id, [viewer.id], OverlapEvent(**events.envelope(notice), data=view)
            )


class DirectSender:
    """Sends the events of a recomputation that has just been saved, without a trip through JetStream.

    Their notices stay in Postgres until NATS confirms the events. After a failure, a relay takes them.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        # Each batch that was sent has the number of times that the connection had been replaced before it.
        self._unconfirmed: dict[str, int] = {}
        self._confirming: asyncio.Task[None] | None = None

    async def send(
        self, batch: str, changes: OverlapChanges, saved_at: datetime, *, may_gather: bool
    ) -> None:
        """With `may_gather`, this batch is confirmed together with those of the next moment."""
        services, org, reconnects = self._services, changes.org, self._services.bus.stats["reconnects"]
        sides = {(side.id, side.item_id): side for side in changes.sides}
        for number, each in enumerate(changes.events, 1):
            if number % _EVENTS_AT_ONCE == 0:
                await asyncio.sleep(0)
            own = sides[each.overlap_id, each.item_id]
            pair, rows = (own, sides[own.id, own.other_id]), changes.items
            notice = Notice(
                each.id, org.id, each.type, own.item_id, own.id, saved_at, 0, each.trace, each.caused_at
            )
            await send_to_side(services, org, notice, pair, rows[own.item_id], rows[own.other_id])
        self._unconfirmed[batch] = reconnects
        if self._confirming is None or self._confirming.done():
            self._confirming = asyncio.create_task(self._confirm(_GATHER_SECONDS if may_gather else 0))

    async def drain(self) -> None:
        if self._confirming:
            await self._confirming

    async def _confirm(self, after_seconds: float) -> None:
        bus = self._services.bus
        while self._unconfirmed:
            await asyncio.sleep(after_seconds)
            batches, self._unconfirmed = self._unconfirmed, {}
            try:
                await bus.flush(timeout=1)
                # What was written to a connection that has since been lost may not have arrived.
                arrived = [batch for batch, before in batches.items() if before == bus.stats["reconnects"]]
                async with self._services.db.connection() as conn:
                    await unconfirmed_batches.forget(conn, arrived)
            except Exception as error:
                log.warning("overlap.unconfirmed", exc_info=error)
