"""Sending each side and each subscriber its view of an overlap, as policy stands at the time of sending."""

from collections.abc import Sequence

from workreg_rules.model import ItemRow, Notice, Sides
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps import overlap_views
from workreg_rules.overlaps.overlap_changes import digest_of
from workreg_store.database import Connection
from workreg_store.events import outbox, overlap_events
from workreg_store.items import items
from workreg_store.overlaps import overlaps
from workreg_workers.bus import events
from workreg_workers.engine.sending import send_to_side
from workreg_workers.services import Services


async def send_overlap_events(services: Services, notices: Sequence[Notice]) -> None:
    if for_sides := [notice for notice in notices if notice.type != overlap_events.NOTICE_TYPE]:
        await _send_to_sides(services, for_sides)
    if for_subscribers := [notice for notice in notices if notice.type == overlap_events.NOTICE_TYPE]:
        await _send_to_subscribers(services, for_subscribers)


async def _send_to_subscribers(services: Services, notices: Sequence[Notice]) -> None:
    async with services.db.connection() as conn:
        org = await services.organisations.current(conn, notices[0].org)
        if not org.enabled:
            await outbox.hold(conn, notices)
            return
        logged = await overlap_events.by_id(conn, [notice.item_id for notice in notices])
    for each in logged:
        for viewer in org.subscribers:
            if viewer.active and (event := overlap_views.logged_event(org, viewer, each)):
                await events.send(services.bus, org.id, [viewer.id], event)


async def _send_to_sides(services: Services, notices: Sequence[Notice]) -> None:
    async def read(conn: Connection) -> tuple[Organisation, list[tuple[Notice, Sides]], dict[str, ItemRow]]:
        ids = {notice.overlap_id for notice in notices if notice.overlap_id}
        found, rows, revision = await overlaps.with_items(conn, notices[0].org, ids)
        org = await services.organisations.current(conn, notices[0].org, revision)
        if not org.enabled:
            await outbox.hold(conn, notices)
            return org, [], rows
        by_side = {(sides[0].id, sides[0].item_id): sides for sides in found}
        due = [(n, sides) for n in notices if (sides := by_side.get((n.overlap_id or "", n.item_id)))]
        put_off = await outbox.put_back(conn, [n for n, sides in due if _is_behind(org, sides, rows)])
        return org, [(notice, sides) for notice, sides in due if notice.id not in put_off], rows

    org, due, rows = await items.abandoning_expired(services.db, read)
    for notice, sides in due:
        await send_to_side(services, org, notice, sides, rows[sides[0].item_id], rows[sides[1].item_id])


def _is_behind(org: Organisation, sides: Sides, rows: dict[str, ItemRow]) -> bool:
    """Whether the view has changed since it was stored.

    If we sent it now, the change could be undone before its recomputation, with no event to say so.
    """
    is_open = not sides[0].end_reason and all(rows[side.item_id].live for side in sides)
    return is_open and digest_of(org, sides, rows) != sides[0].digest
