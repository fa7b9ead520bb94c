"""Finding who holds which areas."""

from collections.abc import Sequence

from workreg_contracts.matching.hashing import HashedArea
from workreg_rules.model import ItemBrief, KeyRange
from workreg_store import items
from workreg_store.database import Connection, as_json, fetch

# OFFSET 0 keeps the planner to one index scan for each range. The row with no area has the items.
_HOLDERS = f"""
WITH held AS MATERIALIZED (
    SELECT a.* FROM json_to_recordset(%(ranges)s::json) AS r(scope text, low text, high text), LATERAL (
        SELECT shape, kind, value, hash, spot, base, lines, item_id FROM areas
        WHERE org = %(org)s AND scope = r.scope
          AND spot >= decode(r.low, 'base64') AND spot < decode(r.high, 'base64')
        OFFSET 0
    ) a
    WHERE item_id IS DISTINCT FROM %(own)s::uuid
)
SELECT string_agg(item_id::text, ','), shape, kind, value, hash, spot, base, lines FROM held
GROUP BY hash, value, kind, shape, spot, base, lines
UNION ALL
SELECT ({items.briefs_among("ARRAY(SELECT item_id FROM held)")}), NULL, NULL, NULL, NULL, NULL, NULL, NULL
"""


async def holders(
    conn: Connection, org: str, ranges: Sequence[KeyRange], own: str | None
) -> tuple[dict[HashedArea, list[str]], dict[str, ItemBrief]]:
    """The areas within these disjoint ranges, each with the items but `own` that hold it or lately did."""
    if not ranges:
        return {}, {}
    records = await fetch(conn, _HOLDERS, {"org": org, "ranges": as_json(ranges), "own": own})
    [briefs] = [record[0] for record in records if not record[1]]
    held = {HashedArea(*record[1:]): record[0].split(",") for record in records if record[1]}
    return held, items.read_briefs(briefs)


async def release(conn: Connection, item_id: str) -> None:
    """Takes an ended item's areas out of the index. They stay on record."""
    await conn.execute(
        "UPDATE areas SET scope = NULL WHERE item_id = %(id)s AND scope IS NOT NULL", {"id": item_id}
    )
