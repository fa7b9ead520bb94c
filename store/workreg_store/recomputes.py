"""The record of which items' overlaps are out of date."""

from collections.abc import Sequence
from typing import NamedTuple

from workreg_store.database import Session, fetch, uuid_array
from workreg_store.rows import Cause

_TOP_UP = """
INSERT INTO recomputes (org, item_id, top_up, due_at)
SELECT %(org)s, id, true, now() FROM unnest(%(ids)s::uuid[]) AS wanted(id)
WHERE NOT EXISTS (SELECT FROM recomputes WHERE item_id = wanted.id)
"""

# Pushing the time on keeps other sweepers off the row.
_CLAIM = """
UPDATE recomputes SET due_at = now() + interval '5 seconds'
WHERE id = ANY(ARRAY(
    SELECT id FROM recomputes WHERE top_up = %(top_up)s AND due_at <= now()
    ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED))
RETURNING item_id
"""

_FAILED = """
UPDATE recomputes SET failed = failed + 1, due_at = now() + make_interval(secs => 2 ^ least(failed, 10))
WHERE item_id = %(id)s
"""


class Request(NamedTuple):
    id: int
    top_up: bool
    cause: Cause


async def waiting(session: Session, item_id: str) -> list[Request]:
    """Oldest first."""
    statement = "SELECT id, top_up, trace, at FROM recomputes WHERE item_id = %(id)s ORDER BY id"
    return [
        Request(id_, top_up, Cause(*cause))
        for id_, top_up, *cause in await fetch(session, statement, {"id": item_id})
    ]


async def record_failure(session: Session, item_id: str) -> None:
    await session.execute(_FAILED, {"id": item_id})


async def clear(session: Session, ids: Sequence[int]) -> None:
    await session.execute("DELETE FROM recomputes WHERE id = ANY(%(ids)s::bigint[])", {"ids": list(ids)})


async def request_top_up(session: Session, org: str, item_ids: Sequence[str]) -> None:
    if item_ids:
        await session.execute(_TOP_UP, {"org": org, "ids": uuid_array(item_ids)})


async def claim_due(session: Session, *, top_up: bool, limit: int) -> list[str]:
    """The item of each request that has come due."""
    return [item_id for (item_id,) in await fetch(session, _CLAIM, {"top_up": top_up, "limit": limit})]
