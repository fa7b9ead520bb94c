"""Sending each side of an overlap its own view, as policy stands at the time of sending."""

import time
from collections.abc import Sequence

from workreg_contracts.events import OverlapEvent
from workreg_store import items, overlaps
from workreg_store.database import Session
from workreg_store.rows import ItemRow, Notice, Sides
from workreg_workers.bus import events
from workreg_workers.observing import metrics
from workreg_workers.rules import overlap_views
from workreg_workers.rules.organisation import Organisation
from workreg_workers.rules.visibility import own_recipients
from workreg_workers.services import Services


async def send_overlap_events(services: Services, notices: Sequence[Notice]) -> None:
    async def read(session: Session) -> tuple[Organisation, list[Sides], dict[str, ItemRow]]:
        found = await overlaps.by_id(session, {notice.overlap_id or "" for notice in notices})
        rows = await items.by_id(session, {sides[0].item_id for sides in found})
        return await services.directory.current(session, notices[0].org), found, rows

    org, found, rows = await items.settled(services.db, read)
    if not org.enabled:
        return
    by_side = {(sides[0].id, sides[0].item_id): sides for sides in found}
    for notice in notices:
        if (sides := by_side.get((notice.overlap_id or "", notice.item_id))) is None:
            continue
        if notice.caused_at:
            metrics.WARNING_SECONDS.observe(max(0, time.time() - notice.caused_at.timestamp()))
        mine, theirs = (rows[side.item_id] for side in sides)
        for viewer in own_recipients(org, mine):
            if viewer.active:
                view = overlap_views.stored(org, viewer, sides, mine, theirs)
                await events.send(
                    services.bus, org.id, [viewer.id], OverlapEvent(**events.envelope(notice), data=view)
                )
