"""The outbox: notices that were committed with their change and wait for the relay."""

from collections.abc import Sequence

from workreg_store.database import Session, as_json, fetch
from workreg_store.rows import Notice, Side

_ANNOUNCE = """
INSERT INTO outbox (org, type, item_id, overlap_id)
SELECT %(org)s, event ->> 0, (event ->> 1)::uuid, (event ->> 2)::uuid
FROM json_array_elements(%(events)s::json) AS event
"""

_TAKE = """
WITH taken AS (
    DELETE FROM outbox WHERE position = ANY(ARRAY(
        SELECT position FROM outbox ORDER BY position LIMIT %(limit)s FOR UPDATE SKIP LOCKED))
    RETURNING *
)
SELECT id, org, type, item_id, overlap_id, at FROM taken ORDER BY position
"""


async def announce_sides(session: Session, org: str, events: Sequence[tuple[str, Side]]) -> None:
    if events:
        rows = [(event_type, side.item_id, side.id) for event_type, side in events]
        await session.execute(_ANNOUNCE, {"org": org, "events": as_json(rows)})


async def take(session: Session, limit: int) -> list[Notice]:
    """Removes the oldest notices. Call it in a transaction, and commit once they are published."""
    return [Notice(*record) for record in await fetch(session, _TAKE, {"limit": limit})]
