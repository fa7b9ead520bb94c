"""The record of which items' overlaps are out of date."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from workreg_rules.model import WholeItem
from workreg_store.database import Connection, Write, fetch, uuid_array
from workreg_store.items import WHOLE_COLUMNS, WITH_AREAS, whole_items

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


_STALE = f"""
SELECT {WHOLE_COLUMNS},
    (SELECT json_agg(json_build_array(id, top_up, trace, at) ORDER BY id)::text
        FROM recomputes WHERE item_id = i.id),
    (SELECT revision FROM orgs WHERE id = i.org),
    EXISTS (SELECT FROM overlap_sides WHERE item_id = i.id AND end_reason IS NULL)
FROM {WITH_AREAS} WHERE i.id = %(id)s
"""


class Request(NamedTuple):
    id: int
    top_up: bool
    trace: str | None
    at: datetime


class Stale(NamedTuple):
    """All from one snapshot, so that no request is cleared whose change was missed. Oldest first."""

    item: WholeItem
    requests: list[Request]
    org_revision: int
    has_overlaps: bool


_requests = msgspec.json.Decoder(list[Request])


async def read(conn: Connection, item_id: str) -> Stale | None:
    for *item, requests, org_revision, has_overlaps in await fetch(conn, _STALE, {"id": item_id}):
        return Stale(
            whole_items([tuple(item)])[0], _requests.decode(requests or "[]"), org_revision, has_overlaps
        )
    return None


async def record_failure(conn: Connection, item_id: str) -> None:
    await conn.execute(_FAILED, {"id": item_id})


def clearing(requests: Sequence[Request]) -> Write:
    statement = "DELETE FROM recomputes WHERE id = ANY(%(done)s::bigint[])"
    return statement, {"done": "{" + ",".join(str(each.id) for each in requests) + "}"}


def topping_up(org: str, item_ids: Sequence[str]) -> Write | None:
    return (_TOP_UP, {"org": org, "ids": uuid_array(item_ids)}) if item_ids else None


async def forget_orphans(conn: Connection) -> None:
    """A request can be made just as its item is deleted."""
    await conn.execute("DELETE FROM recomputes WHERE (SELECT 1 FROM items WHERE id = item_id) IS NULL")


async def claim_due(conn: Connection, *, top_up: bool, limit: int) -> list[str]:
    """The item of each request that has come due."""
    return [item_id for (item_id,) in await fetch(conn, _CLAIM, {"top_up": top_up, "limit": limit})]
