"""`verdicts`: a host says what git found when it merged the two sides of some overlaps."""

from workreg_contracts.reports import Verdicts, VerdictsReply
from workreg_rules.visibility import owns
from workreg_store.database import Connection
from workreg_store.items import items
from workreg_store.overlaps import overlaps
from workreg_store.report import report_records
from workreg_workers.services import Call


async def verdicts(call: Call, request: Verdicts) -> VerdictsReply:
    async def write(conn: Connection) -> VerdictsReply:
        found = await overlaps.by_id(conn, {verdict.overlap_id for verdict in request.verdicts})
        rows = await items.by_id(conn, {side.item_id for side, _ in found})
        own_items = {row.id for row in rows.values() if row.org == call.org.id and owns(call.caller, row)}
        own = {side.id for side, _ in found if side.item_id in own_items}
        accepted = [verdict for verdict in request.verdicts if verdict.overlap_id in own]
        await report_records.note_verdicts(conn, call.org.id, accepted)
        refused = [verdict.overlap_id for verdict in request.verdicts if verdict.overlap_id not in own]
        return VerdictsReply(len(accepted), refused)

    return await items.abandoning_expired(call.services.db, write)
