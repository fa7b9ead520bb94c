"""The `feed` role: sends item and ledger events to owners, and to watchers who may see them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from workreg_contracts.events import EntryEvent, Event, ItemEvent
from workreg_rules.items import item_views
from workreg_rules.ledger import entry_views
from workreg_rules.model import EntryRow, ItemRow, Notice, WholeItem
from workreg_rules.organisation.organisation import Organisation, Principal
from workreg_rules.visibility import may_see, owns
from workreg_store.database import Connection
from workreg_store.events import outbox, watches
from workreg_store.items import items
from workreg_store.ledger import ledger
from workreg_workers.bus import events, stream
from workreg_workers.role import Role
from workreg_workers.services import Services


class _Found(NamedTuple):
    org: Organisation
    items: dict[str, WholeItem]
    entries: dict[str, EntryRow]
    watchers: dict[str, list[str]]


def role(services: Services) -> Role:
    return Role(consumers={stream.ITEM_EVENTS: partial(send_events, services)})


async def send_events(services: Services, notices: Sequence[Notice]) -> None:
    async def read(conn: Connection) -> _Found:
        item_ids = {each.item_id for each in notices if not _is_of_the_ledger(each)}
        whole = await items.whole_by_id(conn, item_ids, services.large_items.by_id)
        for item in whole.values():
            services.large_items.remember(item)
        rows = await ledger.by_id(conn, {each.item_id for each in notices if _is_of_the_ledger(each)})
        repos = {item.row.repo for item in whole.values()} | {row.repo for row in rows}
        watchers = await watches.watchers(conn, notices[0].org, repos)
        org = await services.organisations.current(conn, notices[0].org)
        if not org.enabled:
            await outbox.hold(conn, notices)
        return _Found(org, whole, {row.id: row for row in rows}, watchers)

    found = await items.abandoning_expired(services.db, read)
    for notice in notices if found.org.enabled else ():
        for recipients, event in _events(found, notice, services.settings.ttl):
            await events.send(services.bus, found.org.id, recipients, event)


def _is_of_the_ledger(notice: Notice) -> bool:
    return notice.type.startswith("ledger.")


def _events(found: _Found, notice: Notice, ttl: float) -> list[tuple[list[str], Event]]:
    """Returns one event for each view that someone has, with its recipients."""
    org, envelope = found.org, events.envelope(notice)
    if _is_of_the_ledger(notice) and (row := found.entries.get(notice.item_id)):
        return [
            (ids, EntryEvent(**envelope, data=entry_views.shown(org, viewer, row)))
            for viewer, ids in _audiences(org, row, found.watchers, lambda viewer: owns(viewer, row))
        ]
    if not _is_of_the_ledger(notice) and (item := found.items.get(notice.item_id)):
        return [
            (ids, ItemEvent(**envelope, data=item_views.whole(org, viewer, item, ttl)))
            for viewer, ids in _audiences(
                org, item.row, found.watchers, lambda v: item_views.access(org, v, item.row)
            )
        ]
    return []


def _audiences(
    org: Organisation,
    row: ItemRow | EntryRow,
    watchers: Mapping[str, list[str]],
    access_of: Callable[[Principal], Hashable],
) -> list[tuple[Principal, list[str]]]:
    candidates = {
        row.owner,
        row.declared_by,
        *watchers.get(row.repo, ()),
        *watchers.get(watches.EVERY_REPO, ()),
    }
    audiences: dict[Hashable, tuple[Principal, list[str]]] = {}
    for viewer in map(org.principal, candidates):
        if viewer.active and may_see(org, viewer, row):
            audiences.setdefault(access_of(viewer), (viewer, []))[1].append(viewer.id)
    return list(audiences.values())
