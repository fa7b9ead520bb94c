"""The `feed` role: sends item events to owners, and to watchers who may see the item."""

from collections.abc import Sequence

from workreg_contracts.events import ItemEvent
from workreg_store import items, watches
from workreg_store.database import Session
from workreg_store.rows import Notice, WholeItem
from workreg_workers.bus import events
from workreg_workers.rules import item_views
from workreg_workers.rules.organisation import Organisation, Principal
from workreg_workers.rules.visibility import may_see
from workreg_workers.services import Services


async def send_item_events(services: Services, notices: Sequence[Notice]) -> None:
    async def read(session: Session) -> tuple[Organisation, dict[str, WholeItem], dict[str, list[str]]]:
        found = await items.whole_by_id(session, {notice.item_id for notice in notices})
        watchers = await watches.watchers(session, notices[0].org, {item.row.repo for item in found.values()})
        return await services.directory.current(session, notices[0].org), found, watchers

    org, found, watchers = await items.settled(services.db, read)
    if not org.enabled:
        return
    for notice in notices:
        if (item := found.get(notice.item_id)) is None:
            continue
        row = item.row
        candidates = {
            row.owner,
            row.declared_by,
            *watchers.get(row.repo, ()),
            *watchers.get(watches.EVERY_REPO, ()),
        }
        audiences: dict[item_views.Standing, list[Principal]] = {}
        for viewer in map(org.principal, candidates):
            if viewer.active and may_see(org, viewer, row):
                audiences.setdefault(item_views.standing(org, viewer, row), []).append(viewer)
        for viewers in audiences.values():
            view = item_views.whole(org, viewers[0], item, services.settings.ttl)
            event = ItemEvent(**events.envelope(notice), data=view)
            await events.send(services.bus, org.id, [viewer.id for viewer in viewers], event)
