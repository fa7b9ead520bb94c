"""The notices of events that a worker is sending itself. `recomputes.save` stores each batch of them."""

from collections.abc import Collection

from workreg_store.database import Connection, as_array

# This commit does not wait for the disk, since losing it in a crash would only repeat the notices.
_FORGET = """
DELETE FROM unconfirmed_batches USING set_config('synchronous_commit', 'off', true) WHERE id = ANY(ARRAY(
    SELECT id FROM unconfirmed_batches WHERE id = ANY(%(ids)s::uuid[]) FOR UPDATE SKIP LOCKED))
"""

# The worker that saved a batch has two seconds in which to send it.
_HAND_OVER = """
WITH overdue AS (
    DELETE FROM unconfirmed_batches WHERE id = ANY(ARRAY(
        SELECT id FROM unconfirmed_batches WHERE at < now() - interval '2 seconds'
        ORDER BY at LIMIT 200 FOR UPDATE SKIP LOCKED))
    RETURNING *
)
INSERT INTO outbox (id, org, at, type, item_id, overlap_id, trace, caused_at)
SELECT n.id, org, at, type, item_id, overlap_id, trace, caused_at
FROM overdue, json_to_recordset(notices::json)
    AS n(id uuid, type text, item_id uuid, overlap_id uuid, trace text, caused_at timestamptz)
ORDER BY at
"""


async def forget(conn: Connection, ids: Collection[str]) -> None:
    await conn.execute(_FORGET, {"ids": as_array(ids)})


async def hand_over(conn: Connection) -> bool:
    """Moves the notices of overdue batches to the outbox, and returns whether there were any."""
    return (await conn.execute(_HAND_OVER)).rowcount > 0
