"""Finding who holds which areas."""

from collections.abc import Sequence

from workreg_store.database import Session, as_json, fetch
from workreg_store.rows import HashedArea, SpotRange

# OFFSET 0 keeps the planner to one index scan for each range.
_HOLDERS = """
SELECT a.shape, a.kind, a.value, a.hash, a.spot, a.base, a.lines, string_agg(a.item_id::text, ',')
FROM json_to_recordset(%(ranges)s::json) AS r(scope text, low text, high text), LATERAL (
    SELECT * FROM areas
    WHERE org = %(org)s AND scope = r.scope
      AND spot >= decode(r.low, 'base64') AND spot < decode(r.high, 'base64')
    OFFSET 0
) a
GROUP BY a.hash, a.value, a.kind, a.shape, a.spot, a.base, a.lines
"""


async def holders(session: Session, org: str, ranges: Sequence[SpotRange]) -> dict[HashedArea, list[str]]:
    """The areas within these disjoint ranges, each with the items that hold it or lately did."""
    if not ranges:
        return {}
    records = await fetch(session, _HOLDERS, {"org": org, "ranges": as_json(ranges)})
    return {HashedArea(*area): item_ids.split(",") for *area, item_ids in records}


async def release(session: Session, item_id: str) -> None:
    """Takes an ended item's areas out of the index. They stay on record."""
    await session.execute(
        "UPDATE areas SET scope = NULL WHERE item_id = %(id)s AND scope IS NOT NULL", {"id": item_id}
    )
