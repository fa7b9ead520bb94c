"""Reading stored overlaps as a caller is shown them."""

from workreg_contracts.views import Overlap
from workreg_rules.model import Sides
from workreg_rules.overlaps import overlap_views
from workreg_store.database import Connection
from workreg_store.items import items
from workreg_workers.services import Call


async def views_of(conn: Connection, call: Call, found: list[Sides]) -> list[Overlap]:
    rows = await items.by_id(conn, {side.item_id for sides in found for side in sides})
    return [
        overlap_views.stored(call.org, call.caller, sides, rows[sides[0].item_id], rows[sides[1].item_id])
        for sides in found
    ]
