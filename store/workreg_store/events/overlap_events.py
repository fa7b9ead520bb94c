"""The log of overlap events, from which subscribers catch up."""

from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from workreg_contracts import limits
from workreg_contracts.views import RISK_RANK, Risk
from workreg_rules.model import LoggedEvent, Sides
from workreg_store.database import Connection, as_array, as_json, fetch, fetch_json, transaction

FOR_SUBSCRIBERS = "logged"
"""The type under which a logged event waits in the outbox, with its id as the `item_id`."""

_PLACED_AT_ONCE = 5_000

_LOCK_LOG = """
INSERT INTO overlap_event_logs (org) VALUES (%(org)s) ON CONFLICT (org) DO UPDATE SET org = excluded.org
RETURNING placed
"""

# This avoids a join for the same reason as the audit's statement of this name.
_PLACE = """
WITH oldest AS MATERIALIZED (
    SELECT array_agg(id) AS ids, array_agg(number ORDER BY number) AS numbers, count(*) AS total FROM (
        SELECT id, number FROM overlap_events WHERE org = %(org)s AND position IS NULL
        ORDER BY number LIMIT %(limit)s) unplaced
), placed AS (
    UPDATE overlap_events SET position = %(placed)s + width_bucket(number, (SELECT numbers FROM oldest))
    WHERE id = ANY((SELECT ids FROM oldest)::uuid[])
)
UPDATE overlap_event_logs SET placed = placed + (SELECT total FROM oldest) WHERE org = %(org)s
"""

_EXTENT = """
SELECT COALESCE(max(forgotten), 0), COALESCE(max(placed), 0),
       EXISTS (SELECT FROM overlap_events WHERE org = %(org)s AND position IS NULL)
FROM overlap_event_logs WHERE org = %(org)s
"""

_BETWEEN = """
SELECT logged_event_json(e) FROM overlap_events e
WHERE org = %(org)s AND position > %(after)s AND position <= %(until)s AND risk = ANY(%(risks)s)
ORDER BY position LIMIT %(limit)s
"""

_BY_ID = "SELECT logged_event_json(e) FROM overlap_events e WHERE id = ANY(%(ids)s::uuid[]) ORDER BY number"

_TAKE_FOR_NOTIFIER = """
WITH taken AS (
    UPDATE overlap_events e SET for_notifier = false WHERE id = ANY(ARRAY(
        SELECT id FROM overlap_events WHERE org = %(org)s AND for_notifier
        ORDER BY number LIMIT %(limit)s FOR UPDATE))
    RETURNING logged_event_json(e) AS event, number
)
SELECT event FROM taken ORDER BY number
"""

_REWRITE_SIDES = "UPDATE overlap_events SET sides = %(sides)s::json WHERE id = %(id)s"

_ORGS_WITH_OLD_EVENTS = """
SELECT id FROM orgs o WHERE now() - make_interval(days => %(days)s) > least(
    (SELECT at FROM overlap_events WHERE org = o.id AND position IS NOT NULL ORDER BY position LIMIT 1),
    (SELECT at FROM overlap_events WHERE org = o.id AND position IS NULL ORDER BY number LIMIT 1))
"""

# It deletes only from the start, so that what is left has no gaps.
_FORGET = """
WITH oldest AS (
    SELECT id, position,
           bool_and(at < now() - make_interval(days => %(days)s)) OVER (ORDER BY position) AS is_old
    FROM (SELECT id, position, at FROM overlap_events WHERE org = %(org)s AND position IS NOT NULL
          ORDER BY position LIMIT %(limit)s) first
), deleted AS (
    DELETE FROM overlap_events WHERE id = ANY(ARRAY(SELECT id FROM oldest WHERE is_old)) RETURNING position
)
UPDATE overlap_event_logs SET forgotten = greatest(forgotten, (SELECT max(position) FROM deleted))
WHERE org = %(org)s RETURNING (SELECT count(*) FROM deleted)
"""


class Extent(NamedTuple):
    """The log holds the positions after `forgotten`, up to `placed`."""

    forgotten: int
    placed: int
    has_unplaced: bool


async def extent(conn: Connection, org: str) -> Extent:
    [record] = await fetch(conn, _EXTENT, {"org": org})
    return Extent(*record)


async def place(conn: Connection, org: str) -> Extent:
    """Gives positions to the events that have committed, or to the oldest if there are very many."""
    if not (before := await extent(conn, org)).has_unplaced:
        return before
    async with transaction(conn):
        [(placed,)] = await fetch(conn, _LOCK_LOG, {"org": org})
        await conn.execute(_PLACE, {"org": org, "placed": placed, "limit": _PLACED_AT_ONCE})
    return await extent(conn, org)


async def between(
    conn: Connection, org: str, after: int, until: int, min_risk: Risk, limit: int
) -> list[LoggedEvent]:
    risks = [risk for risk, rank in RISK_RANK.items() if rank >= RISK_RANK[min_risk]]
    parameters = {"org": org, "after": after, "until": until, "risks": risks, "limit": limit}
    return await fetch_json(conn, _BETWEEN, parameters, LoggedEvent)


async def by_id(conn: Connection, ids: Collection[str]) -> list[LoggedEvent]:
    return await fetch_json(conn, _BY_ID, {"ids": as_array(ids)}, LoggedEvent)


async def take_for_notifier(conn: Connection, org: str, limit: int) -> list[LoggedEvent]:
    """Returns the oldest events that no notifier has seen. Store their deliveries in the same transaction."""
    return await fetch_json(conn, _TAKE_FOR_NOTIFIER, {"org": org, "limit": limit}, LoggedEvent)


async def all_of(conn: Connection, org: str) -> AsyncIterator[LoggedEvent]:
    after = 0
    while page := await between(
        conn, org, after, (await place(conn, org)).placed, "low", limits.PAGE_DEFAULT
    ):
        for event in page:
            yield event
        after = page[-1].position


async def rewrite_sides(conn: Connection, event_id: str, sides: Sides) -> None:
    await conn.execute(_REWRITE_SIDES, {"id": event_id, "sides": as_json(sides)})


async def forget_old(conn: Connection, limit: int) -> bool:
    """Deletes up to `limit` of each organisation's old events. Returns whether it deleted any."""
    days, deleted = {"days": limits.OVERLAP_EVENT_DAYS}, 0
    for (org,) in await fetch(conn, _ORGS_WITH_OLD_EVENTS, days):
        await place(conn, org)  # An event that nobody has read must also be missed by the cursors before it.
        [(count,)] = await fetch(conn, _FORGET, {"org": org, "limit": limit, **days})
        deleted += count
    return deleted > 0
