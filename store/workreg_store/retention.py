"""Deleting ended items once they are past both retention and the audit hot window."""

from workreg_store.database import Session, fetch

_DELETE = """
WITH old AS MATERIALIZED (
    SELECT i.id, o.id AS org, kept.days
    FROM orgs o,
         LATERAL (SELECT greatest(%(days)s::int, (o.definition ->> 'audit_hot_days')::int) AS days) kept,
         LATERAL (
            SELECT id FROM items
            WHERE org = o.id AND ended_at < now() - make_interval(days => kept.days)
              AND NOT EXISTS (SELECT FROM recomputes WHERE item_id = items.id)
            ORDER BY ended_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED) i
    WHERE o.definition ->> 'audit_hot_days' ~ '^[0-9]{1,5}$'
    LIMIT %(limit)s
), deleted AS (
    DELETE FROM items WHERE id = ANY(ARRAY(SELECT id FROM old))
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


async def delete_batch(session: Session, *, days: int, limit: int) -> int:
    """Deletes up to `limit` items with their areas and overlaps, audits that, and counts them."""
    [(count,)] = await fetch(session, _DELETE, {"days": days, "limit": limit})
    return int(count)
