"""`finish`: ends an item."""

from msgspec.structs import replace

from workreg_contracts.replies import WriteReply
from workreg_contracts.requests import Finish
from workreg_rules.items import item_views
from workreg_rules.items.life import is_stale, refuse_if_ended
from workreg_rules.model import WholeItem
from workreg_store.database import Connection
from workreg_store.items import items, life
from workreg_workers.services import Call


async def finish(call: Call, request: Finish) -> WriteReply:
    org, caller, services, outcome = call.org, call.caller, call.services, request.outcome

    async def write(conn: Connection) -> tuple[WholeItem, bool]:
        while True:
            item = call.own_whole(await call.find_whole(conn, request.item_id))
            if item.row.status == "finished":
                return item, False
            refuse_if_ended(item.row)
            if is_stale(item.row, request.seq):
                return item, False
            if row := await life.finish(conn, item.row, seq=request.seq, actor=caller.id, outcome=outcome):
                services.wake_recompute(org.id, row.repo)
                return replace(item, row=row), True

    item, applied = await items.abandoning_expired(services.db, write)
    return WriteReply(item_views.whole(org, caller, item, services.settings.ttl), applied)
