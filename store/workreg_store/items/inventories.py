"""Reading the inventories from which the board is worked out."""

from collections.abc import Collection

from workreg_contracts import limits
from workreg_contracts.views import SharedArea
from workreg_rules.board.inventory import Inventory
from workreg_store.database import Connection, as_array, fetch, fetch_json

# A scope's mark changes when an item of it begins, changes or ends, when an entry begins or ceases to stand,
# and when its overlaps are written. A heartbeat leaves it alone.
_MARKS = """
WITH live AS MATERIALIZED (
    SELECT repo, sum(uuid_hash_extended(id, revision)) AS mark, bool_or(has_services) AS has_services
    FROM items WHERE org = %(org)s AND ended_at IS NULL AND expires_at > now() GROUP BY repo
), parts AS (
    SELECT repo AS scope, mark FROM live
    UNION ALL
    SELECT '', hashtext(repo) FROM live WHERE has_services
    UNION ALL
    SELECT repo, uuid_hash_extended(id, 0) FROM ledger_entries
    WHERE org = %(org)s AND standing AND created_at > now() - make_interval(days => %(days)s)
)
SELECT scope, concat(sum(mark), ' ', (
    SELECT version FROM overlap_versions v WHERE org = %(org)s AND v.scope = parts.scope))
FROM parts GROUP BY scope
"""

# The filter on `acked_risk` is `is_acknowledged` of the rules.
_READ = """
SELECT json_build_array(
    scope,
    ARRAY(
        SELECT json_build_array(
            id, repo, owner, declared_by, author, kind, root_id, date_part('epoch', created_at))
        FROM items WHERE id = ANY(live.ids) AND scope <> ''),
    ARRAY(
        SELECT json_build_array(
            id, min(level), min(risk), min(shared_count), array_agg(item_id ORDER BY item_id),
            COALESCE(array_agg(item_id) FILTER (
                WHERE acked_risk IN (risk, 'high') OR (acked_risk, risk) = ('medium', 'low')), '{}'))
        FROM (
            SELECT id, item_id, level, risk, shared_count,
                   CASE WHEN places <@ acked_places THEN acked_risk END AS acked_risk
            FROM overlap_sides WHERE item_id = ANY(live.ids) AND end_reason IS NULL) sides
        GROUP BY id HAVING count(*) = 2),
    ARRAY(
        SELECT json_build_array(
            id, repo, owner, declared_by,
            CASE WHEN entry ->> 'after' IS NULL THEN entry ->> 'type' ELSE 'sequence' END, item_id, position)
        FROM ledger_entries
        WHERE org = %(org)s AND repo = scope AND standing AND (item_id IS NULL OR item_id = ANY(live.ids))
          AND created_at > now() - make_interval(days => %(days)s)))
FROM unnest(%(scopes)s::text[]) AS scope, LATERAL (
    SELECT ARRAY(
        SELECT id FROM items WHERE org = %(org)s AND repo = scope AND ended_at IS NULL AND expires_at > now()
        UNION ALL
        SELECT id FROM items
        WHERE scope = '' AND org = %(org)s AND has_services AND ended_at IS NULL AND expires_at > now()
    ) AS ids OFFSET 0) live
"""

_SHARED_AREAS = """
SELECT json_object_agg(id, shared_areas) FROM overlap_sides
WHERE id = ANY(%(ids)s::uuid[]) AND item_id < other_id HAVING count(*) > 0
"""


async def marks(conn: Connection, org: str) -> dict[str, str]:
    """Returns a mark for each scope that has anything to show."""
    return dict(await fetch(conn, _MARKS, {"org": org, "days": limits.LEDGER_DAYS}))


async def read(conn: Connection, org: str, scopes: Collection[str]) -> list[Inventory]:
    parameters = {"org": org, "scopes": list(scopes), "days": limits.LEDGER_DAYS}
    return await fetch_json(conn, _READ, parameters, Inventory) if scopes else []


async def shared_areas(conn: Connection, overlap_ids: Collection[str]) -> dict[str, list[SharedArea]]:
    found = await fetch_json(conn, _SHARED_AREAS, {"ids": as_array(overlap_ids)}, dict[str, list[SharedArea]])
    return found[0] if found else {}
