"""The outbox: the events that were committed with their change, and that NATS has yet to confirm."""

from collections.abc import Sequence
from typing import Literal

from workreg_rules.model import QueuedEvent
from workreg_store.database import Connection, as_json, fetch, fetch_json

Queue = Literal["overlap_events", "item_events"]

BATCHES: dict[Queue, int] = {"overlap_events": 200, "item_events": 20}
"""How many events of each queue are sent at once."""

ORGS_THAT_ARE_ON = "SELECT id FROM orgs WHERE definition #>> '{policy,work_registry}' = 'on'"

_DUE = f"""
SELECT org, queue FROM (SELECT DISTINCT org, queue FROM outbox WHERE due_at <= now()) due
WHERE EXISTS ({ORGS_THAT_ARE_ON} AND id = org OFFSET 0)
"""

_TAKE = "SELECT take_events(%(org)s, %(queue)s, %(limit)s)"

_PUT_BACK = """
INSERT INTO outbox (org, id, type, item_id, overlap_id, at, trace, caused_at, due_at)
SELECT %(org)s, *, now() + make_interval(secs => %(seconds)s) FROM json_to_recordset(%(events)s::json) AS e(
    id uuid, type text, item_id uuid, overlap_id uuid, at timestamptz, trace text, caused_at timestamptz)
"""

# Each failure doubles the wait, up to about a quarter of an hour.
_RECORD_FAILURE = """
UPDATE outbox SET failed = failed + 1, due_at = now() + make_interval(secs => 2 ^ least(failed, 10))
WHERE org = %(org)s AND id = %(id)s
"""


async def due(conn: Connection) -> list[tuple[str, Queue]]:
    """Returns the queues in which events wait. Those of an organisation with the registry off are held."""
    return await fetch(conn, _DUE, {})


async def take(conn: Connection, org: str, queue: Queue, limit: int) -> tuple[list[QueuedEvent], int]:
    """Removes the oldest events, and returns them with the organisation's revision.

    Call it in a transaction, and commit once they are sent.
    """
    parameters = {"org": org, "queue": queue, "limit": limit}
    [found] = await fetch_json(conn, _TAKE, parameters, tuple[list[QueuedEvent], int])
    return found


async def put_back(conn: Connection, org: str, events: Sequence[QueuedEvent], seconds: float = 0) -> None:
    """Puts the events at the end of their queue, to be due after this long."""
    await conn.execute(_PUT_BACK, {"org": org, "events": as_json(events), "seconds": seconds})


async def record_failure(conn: Connection, org: str, event_id: str) -> None:
    await conn.execute(_RECORD_FAILURE, {"org": org, "id": event_id})
