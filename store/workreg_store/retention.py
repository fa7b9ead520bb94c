"""Deleting ended items and ledger entries once they are past both retention and the audit hot window."""

from workreg_store.database import Connection, fetch


def _old(table: str, time: str, condition: str) -> str:
    return f"""old AS MATERIALIZED (
    SELECT found.id, o.id AS org, kept.days
    FROM orgs o,
         LATERAL (SELECT greatest(%(days)s::int, (o.definition ->> 'audit_hot_days')::int) AS days) kept,
         LATERAL (
            SELECT id FROM {table} t
            WHERE org = o.id AND {time} < now() - make_interval(days => kept.days) AND {condition}
            ORDER BY {time} LIMIT %(limit)s FOR UPDATE SKIP LOCKED) found
    WHERE o.definition ->> 'audit_hot_days' ~ '^[0-9]{{1,5}}$'
    LIMIT %(limit)s)"""


# An entry lasts as long as its claim's item does.
_DELETE_ENTRIES = f"""
WITH {_old("ledger_entries", "created_at", "NOT EXISTS (SELECT FROM items WHERE id = t.item_id)")},
deleted AS (
    DELETE FROM ledger_entries WHERE id = ANY(ARRAY(SELECT id FROM old))
), audited AS (
    INSERT INTO audit (org, action, detail)
    SELECT org, 'retention.deleted',
           jsonb_build_object('entryCount', count(*), 'entryIds', jsonb_agg(id), 'keptDays', days)
    FROM old GROUP BY org, days
)
SELECT count(*) FROM old
"""

_DELETE = f"""
WITH {_old("items", "ended_at", "NOT EXISTS (SELECT FROM recomputes WHERE item_id = t.id)")},
deleted AS (
    DELETE FROM items WHERE id = ANY(ARRAY(SELECT id FROM old))
), held AS (
    DELETE FROM areas WHERE item_id = ANY(ARRAY(SELECT id FROM old))
), sides AS (
    DELETE FROM overlap_sides WHERE id = ANY(ARRAY(
        SELECT id FROM overlap_sides
        WHERE item_id = ANY(ARRAY(SELECT id FROM old)) AND end_reason IS NOT NULL))
), audited AS (
    INSERT INTO audit (org, action, detail)
    SELECT org, 'retention.deleted',
           jsonb_build_object('itemCount', count(*), 'itemIds', jsonb_agg(id), 'keptDays', days)
    FROM old GROUP BY org, days
)
SELECT count(*) FROM old
"""


async def delete_batch(conn: Connection, *, days: int, limit: int) -> int:
    """Deletes up to `limit` items with all that is theirs, and as many entries. Returns the larger count."""
    parameters = {"days": days, "limit": limit}
    return max([int((await fetch(conn, each, parameters))[0][0]) for each in (_DELETE, _DELETE_ENTRIES)])
