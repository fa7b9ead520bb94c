"""`update`: replaces some of an item's fields, and renews it."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.replies import WriteReply
from workreg_contracts.requests import Update
from workreg_rules.items import implied_areas, item_views, validation
from workreg_rules.items.hashing import in_slots
from workreg_rules.items.life import Edit, MutableFields, is_stale, refuse_if_claim, refuse_if_ended
from workreg_rules.model import WholeItem
from workreg_store.database import Connection
from workreg_store.items import items, life
from workreg_workers.services import Call


async def update(call: Call, request: Update) -> WriteReply:
    org, caller, services = call.org, call.caller, call.services
    fields, lists = await _clean(call, request)
    names = None if request.names is None else await call.clean_names(request.names)

    async def write(conn: Connection) -> tuple[WholeItem, bool]:
        # No lock is held between the read and the write. If the item changes in between, we read it again.
        while True:
            item = call.own_whole(await call.find_whole(conn, request.item_id))
            refuse_if_ended(item.row)
            refuse_if_claim(item.row)
            if is_stale(item.row, request.seq):
                return item, False
            slots = {source: in_slots(areas, getattr(item, source)) for source, areas in lists.items()}
            after = replace(MutableFields.of(item), **fields, **slots)
            if lists or names is not None:
                implied = await call.implied(item.row.repo, after.listed_areas)
                after = implied_areas.with_unlisted(after, implied, names)
            edit = Edit(MutableFields.of(item), after)
            await services.quotas.require_room(conn, org.id, item.row.declared_by, edit.growth)
            ttl = services.settings.ttl
            if row := await life.update(conn, item.row, edit, seq=request.seq, actor=caller.id, ttl=ttl):
                if row.revision != item.row.revision:
                    services.wake_recompute(org.id, row.repo)
                item = after.of_row(row, item.epoch)
                services.large_items.remember(item)
                return item, True

    item, applied = await items.abandoning_expired(services.db, write)
    return WriteReply(item_views.whole(org, caller, item, services.settings.ttl), applied)


async def _clean(call: Call, request: Update) -> tuple[dict[str, Any], dict[str, list[HashedArea]]]:
    """Returns the plain fields that the request sets, and the lists of areas that it replaces."""
    fields: dict[str, Any] = {}
    if request.intent is not UNSET:
        fields["intent"] = validation.clean_intent(call.org, request.intent)
    if request.work_item_url is not UNSET:
        fields["work_item_url"] = validation.clean_url(request.work_item_url)
    if request.branch is not UNSET:
        fields["branch"] = request.branch or None
    if request.base_commit is not UNSET:
        fields["base_commit"] = request.base_commit or None
    if request.target is not UNSET:
        fields["target"] = request.target or None
    if request.built_on is not None:
        fields["built_on"] = tuple(request.built_on)
    if request.status:
        fields["status"] = request.status

    lists = {}
    for source, areas in (("declared", request.declared_areas), ("observed", request.observed_areas)):
        if areas is not None:
            cleaned = await call.clean_areas(areas, f"{source}Areas")
            fields[f"{source}_sensitive"] = cleaned.sensitive_count
            lists[source] = cleaned.hashed
    return fields, lists
