"""The outbox: notices that were committed with their change and wait for the relay."""

from collections.abc import Sequence

from msgspec.structs import asdict

from workreg_rules.model import Notice
from workreg_store.database import Connection, as_json, fetch

# A worker of the release before marks the notices that it sends itself, and has two seconds to do so.
_DUE = (
    "SELECT position FROM outbox WHERE batch IS NULL OR at < now() - interval '2 seconds' ORDER BY position"
)

# The commit does not wait for the disk, since losing it in a crash would only repeat the notices.
_TAKE = f"""
WITH taken AS (
    DELETE FROM outbox WHERE position = ANY(ARRAY({_DUE} LIMIT %(limit)s FOR UPDATE SKIP LOCKED))
    RETURNING *
)
SELECT id, org, type, item_id, overlap_id, at, 0, trace, caused_at
FROM taken, set_config('synchronous_commit', 'off', true) ORDER BY position
"""

_PUT_BACK = """
INSERT INTO outbox (id, org, type, item_id, overlap_id, at, trace, caused_at)
SELECT * FROM json_to_recordset(%(notices)s::json) AS n(
    id uuid, org text, type text, item_id uuid, overlap_id uuid, at timestamptz, trace text,
    caused_at timestamptz)
WHERE at > now() - interval '10 seconds'
RETURNING id
"""

_PARK = """
INSERT INTO parked (id, org, type, item_id, overlap_id, at)
VALUES (%(id)s, %(org)s, %(type)s, %(item_id)s, %(overlap_id)s, %(at)s)
ON CONFLICT DO NOTHING
"""

_HOLD = """
INSERT INTO held_notices (id, org, type, item_id, overlap_id, at)
SELECT * FROM json_to_recordset(%(notices)s::json)
    AS n(id uuid, org text, type text, item_id uuid, overlap_id uuid, at timestamptz)
ON CONFLICT DO NOTHING
"""

_RELEASE_HELD = """
WITH released AS (
    DELETE FROM held_notices
    WHERE org IN (SELECT id FROM orgs WHERE definition #>> '{policy,work_registry}' = 'on')
    RETURNING id, org, type, item_id, overlap_id, at
)
INSERT INTO outbox (id, org, type, item_id, overlap_id, at) SELECT * FROM released ORDER BY at
"""

_UNPARK = """
WITH freed AS (
    DELETE FROM parked RETURNING id, org, type, item_id, overlap_id, at
), queued AS (
    INSERT INTO outbox (id, org, type, item_id, overlap_id, at) SELECT * FROM freed
), due AS (
    UPDATE recomputes SET failed = 0, due_at = now() WHERE failed > 0 RETURNING id
), resent AS (
    UPDATE deliveries SET parked = false, failures = 0 WHERE parked RETURNING destination
), rested AS (
    UPDATE destinations SET failures = 0, free_at = '-infinity' WHERE failures > 0
)
SELECT (SELECT count(*) FROM freed) + (SELECT count(*) FROM due) + (SELECT count(*) FROM resent)
"""


async def has_due(conn: Connection) -> bool:
    return bool(await fetch(conn, f"{_DUE} LIMIT 1", {}))


async def take(conn: Connection, limit: int) -> list[Notice]:
    """Removes the oldest notices. Call it in a transaction, and commit once they are published."""
    return [Notice(*record) for record in await fetch(conn, _TAKE, {"limit": limit})]


async def put_back(conn: Connection, notices: Sequence[Notice]) -> set[str]:
    """Returns to the outbox those notices that have not yet waited long, and lists their ids."""
    if not notices:
        return set()
    return {id_ for (id_,) in await fetch(conn, _PUT_BACK, {"notices": as_json(list(map(asdict, notices)))})}


async def hold(conn: Connection, notices: Sequence[Notice]) -> None:
    """Keeps the notices of an organisation that has the registry off, until it is on again."""
    await conn.execute(_HOLD, {"notices": as_json(list(map(asdict, notices)))})


async def release_held(conn: Connection) -> None:
    await conn.execute(_RELEASE_HELD)


async def park(conn: Connection, notice: Notice) -> None:
    await conn.execute(_PARK, asdict(notice))


async def unpark(conn: Connection) -> int:
    """Has every parked notice and delivery and every failing recomputation tried again, and counts them."""
    [(count,)] = await fetch(conn, _UNPARK, {})
    return int(count)
