"""`ack`: a person on one side says that they have seen an overlap."""

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import AckReply
from workreg_contracts.requests import Ack
from workreg_contracts.tracing import traceparent
from workreg_rules import overlap_views
from workreg_rules.model import Cause, ItemRow, Sides
from workreg_rules.overlap_views import is_acknowledged
from workreg_rules.revisions import Revisions
from workreg_rules.visibility import may_see
from workreg_store import acknowledgements, items, overlaps
from workreg_store.database import Connection, write_together
from workreg_store.overlap_locks import lock_item
from workreg_workers.engine.recompute import writes_of
from workreg_workers.services import Call


async def ack(call: Call, request: Ack) -> AckReply:
    if not call.caller.is_person:
        raise WorkError(Code.PERSON_REQUIRED, "only a person may acknowledge an overlap; this is a key")

    async def write(conn: Connection) -> AckReply:
        async with conn.transaction():
            own, rows = await _own_sides(conn, call, request.overlap_id)
            await lock_item(conn, own[0][0].item_id)
            own, rows = await _own_sides(conn, call, request.overlap_id)
            sides = own[0]
            mine, theirs = (rows[side.item_id] for side in sides)
            is_open = sides[0].end_reason is None and mine.live and theirs.live
            due = [side for side, _ in own if is_open and not is_acknowledged(side)]
            if due:
                revisions = Revisions(call.org, rows)
                sides = revisions.acknowledge(sides, call.caller, [side.item_id for side in due])
                await write_together(conn, writes_of(revisions, Cause(traceparent.get())))
                for side in due:
                    await acknowledgements.record(conn, rows[side.item_id], rows[side.other_id], side.risk)
        return AckReply(overlap_views.stored(call.org, call.caller, sides, mine, theirs), applied=bool(due))

    reply = await items.abandoning_expired(call.services.db, write)
    call.services.nudge_relay()
    return reply


async def _own_sides(conn: Connection, call: Call, overlap_id: str) -> tuple[list[Sides], dict[str, ItemRow]]:
    """The sides for which the caller may speak: both, if the two items are hers."""
    found = await overlaps.by_id(conn, [overlap_id])
    rows = await items.by_id(conn, [sides[0].item_id for sides in found])
    found = [sides for sides in found if rows[sides[0].item_id].org == call.org.id]
    own = [sides for sides in found if rows[sides[0].item_id].owner == call.caller.id]
    unattended = [sides for sides in found if _is_anyones(call, rows[sides[0].item_id])]
    # Her own side comes first; acknowledging again then speaks for a branch that no person owns.
    own_is_due = any(not is_acknowledged(side) for side, _ in own)
    if speaking_for := own if own_is_due else unattended or own:
        return speaking_for, rows
    if found and all(may_see(call.org, call.caller, row) for row in rows.values()):
        raise WorkError(Code.FORBIDDEN, "overlapId: only a person on one of its sides may acknowledge it")
    raise WorkError(Code.NOT_FOUND, "overlapId: there is no such overlap")


def _is_anyones(call: Call, item: ItemRow) -> bool:
    return (
        item.kind == "branch"
        and not call.org.principal(item.owner).is_person
        and may_see(call.org, call.caller, item)
    )
