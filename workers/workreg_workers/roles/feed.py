"""The `feed` role: sends item and ledger events to owners, and to watchers who may see them.

It also tells every principal when the database has begun another epoch.
"""

from collections.abc import Hashable, Mapping, Sequence

from workreg_contracts import subjects
from workreg_contracts.events import EntryEvent, ItemEvent
from workreg_rules.items import item_views
from workreg_rules.ledger import entry_views
from workreg_rules.model import EntryRow, ItemRow, QueuedEvent
from workreg_rules.organisation.organisation import Organisation, Principal
from workreg_rules.visibility import may_see, owns
from workreg_store.access import orgs
from workreg_store.database import Connection
from workreg_store.events import watches
from workreg_store.items import items
from workreg_store.ledger import ledger
from workreg_workers.bus import events
from workreg_workers.engine.sending import sender
from workreg_workers.role import Role
from workreg_workers.services import Services


def role(services: Services) -> Role:
    return Role(jobs={sender(services, "item_events", _publish): services.wake_sender["item_events"]})


async def _publish(
    services: Services, conn: Connection, org: Organisation, queued: Sequence[QueuedEvent]
) -> list[QueuedEvent]:
    entry_ids = {each.item_id for each in queued if each.type.startswith("ledger.")}
    item_ids = {each.item_id for each in queued if not each.type.startswith("ledger.")}
    entries = {row.id: row for row in await ledger.by_id(conn, entry_ids)}
    whole = await items.whole_by_id(conn, item_ids, services.large_items.by_id)
    for each in whole.values():
        services.large_items.remember(each)
    repos = {each.row.repo for each in whole.values()} | {each.repo for each in entries.values()}
    watchers = await watches.watchers(conn, org.id, repos)

    for event in queued:
        envelope = events.envelope(org.id, event)
        if event.type == "resync":
            for principal in await orgs.principals(conn, org.id):
                await services.bus.publish(subjects.resync(org.id, principal))
        elif event.type.startswith("ledger.") and (entry := entries.get(event.item_id)):
            for viewer, ids in _audiences(org, entry, watchers, await _addressees(conn, org, entry)):
                shown = entry_views.shown(org, viewer, entry)
                await events.send(services.bus, org.id, ids, EntryEvent(**envelope, data=shown))
        elif event.type.startswith("work.") and (item := whole.get(event.item_id)):
            for viewer, ids in _audiences(org, item.row, watchers):
                view = item_views.whole(org, viewer, item, services.settings.ttl)
                await events.send(services.bus, org.id, ids, ItemEvent(**envelope, data=view))
    return []


async def _addressees(conn: Connection, org: Organisation, row: EntryRow) -> list[str]:
    """Returns who works on the branches that a note or an order names, so that their next hook has it."""
    branches = () if row.entry.is_claim else filter(None, (row.entry.branch, row.entry.after))
    found = [await items.on_branch(conn, org.id, row.repo, branch, row.owner) for branch in branches]
    return [item.declared_by for work in found for item in work if item.kind == "work"]


def _audiences(
    org: Organisation, row: ItemRow | EntryRow, watchers: Mapping[str, list[str]], named: Sequence[str] = ()
) -> list[tuple[Principal, list[str]]]:
    """Groups the recipients who are shown the same, each with one of them as its viewer."""
    candidates = {
        row.owner,
        row.declared_by,
        *named,
        *watchers.get(row.repo, ()),
        *watchers.get(watches.EVERY_REPO, ()),
    }
    audiences: dict[Hashable, tuple[Principal, list[str]]] = {}
    for viewer in map(org.principal, candidates):
        if viewer.active and may_see(org, viewer, row):
            access = item_views.access(org, viewer, row) if isinstance(row, ItemRow) else owns(viewer, row)
            audiences.setdefault(access, (viewer, []))[1].append(viewer.id)
    return list(audiences.values())
