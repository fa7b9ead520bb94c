"""Sending each side of an overlap its own view, as policy stands at the time of sending."""

import time
from collections.abc import Sequence
from contextlib import suppress

from workreg_contracts.events import OverlapEvent
from workreg_store import items, overlaps
from workreg_store.database import Session, StoreError
from workreg_store.rows import ItemBrief, Notice, Sides
from workreg_workers.bus import events
from workreg_workers.observing import metrics
from workreg_workers.overlap.recompute import recompute
from workreg_workers.rules import overlap_views
from workreg_workers.rules.organisation import Organisation
from workreg_workers.rules.revisions import digest_of
from workreg_workers.rules.visibility import own_recipients
from workreg_workers.services import Services

_TRIES_TO_CATCH_UP = 2


async def send_overlap_events(services: Services, notices: Sequence[Notice]) -> None:
    async def read(session: Session) -> tuple[Organisation, list[Sides], dict[str, ItemBrief]]:
        found = await overlaps.by_id(session, {notice.overlap_id or "" for notice in notices})
        rows = await items.briefs(session, {sides[0].item_id for sides in found})
        return await services.directory.current(session, notices[0].org), found, rows

    org, found, rows = await items.settled(services.db, read)
    for _ in range(_TRIES_TO_CATCH_UP):
        if not (ahead := _ahead_of_their_overlaps(org, found, rows)):
            break
        for item_id in ahead:
            with suppress(StoreError):  # the sweeper counts an item that keeps failing
                await recompute(services, item_id)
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


def _ahead_of_their_overlaps(org: Organisation, found: list[Sides], rows: dict[str, ItemBrief]) -> set[str]:
    """A change that we showed before it was recorded could be undone with no event to say so."""
    return {
        side.item_id
        for sides in found
        if not sides[0].end_reason and all(rows[side.item_id].live for side in sides)
        if digest_of(org, sides, rows) != sides[0].digest
        for side in sides
    }
