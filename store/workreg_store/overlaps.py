"""Stored overlaps. Whoever writes them raises the version of their scope; see `recomputes.save`."""

from collections.abc import Collection

import msgspec

from workreg_rules.model import Sides
from workreg_rules.overlap_changes import OverlapChanges
from workreg_rules.visibility import Viewer
from workreg_store.database import Connection, as_array, as_json, as_uuid, fetch, fetch_json

_OPEN_OF_ITEMS = """
SELECT overlap_json(s) FROM overlap_sides s WHERE item_id = ANY(%(ids)s::uuid[]) AND end_reason IS NULL
"""

_PARTNERS = """
SELECT item_id, json_object_agg(other_id, id) FROM overlap_sides
WHERE item_id = ANY(%(ids)s::uuid[]) AND end_reason IS NULL GROUP BY item_id
"""

_BY_ID = "SELECT overlap_json(s) FROM overlap_sides s WHERE id = ANY(%(ids)s::uuid[]) AND item_id < other_id"

# An overlap with a finished item is over at once, though its end is recorded a moment later.
_PAGE = """
WITH own AS MATERIALIZED (
    SELECT id FROM items
        WHERE %(item_id)s::uuid IS NULL AND org = %(org)s AND owner = %(owner)s AND ended_at IS NULL
    UNION SELECT id FROM items
        WHERE %(item_id)s::uuid IS NULL AND org = %(org)s AND declared_by = %(principal)s AND ended_at IS NULL
    UNION SELECT id FROM items WHERE id = %(item_id)s::uuid AND ended_at IS NULL
)
SELECT overlap_json(s) FROM overlap_sides s
WHERE item_id = ANY(ARRAY(SELECT id FROM own WHERE id >= %(after_item)s::uuid)) AND end_reason IS NULL
  AND (item_id, id) > (%(after_item)s::uuid, %(after_id)s::uuid)
  AND (SELECT ended_at IS NULL FROM items WHERE id = s.other_id)
ORDER BY item_id, id LIMIT %(limit)s
"""

_RISKIEST_IN_REPO = """
WITH seen AS MATERIALIZED (
    SELECT id FROM items WHERE org = %(org)s AND repo = %(repo)s AND ended_at IS NULL AND expires_at > now()
        AND is_visible(owner, declared_by, repo, %(viewer)s::jsonb)
), riskiest AS (
    SELECT id, item_id, count(*) OVER () AS total FROM overlap_sides
    WHERE item_id = ANY(ARRAY(SELECT id FROM seen)) AND end_reason IS NULL AND item_id < other_id
      AND (other_id IN (SELECT id FROM seen)) IS TRUE
    ORDER BY array_position(ARRAY['high', 'medium', 'low'], risk), shared_count DESC, id LIMIT %(limit)s
)
SELECT json_build_array(overlap_json(s), total) FROM riskiest JOIN overlap_sides s USING (id, item_id)
"""

# Scopes are locked in descending order, as `save_recomputation` locks them.
_LOCK_SCOPES = """
INSERT INTO overlap_versions AS v (org, scope, version)
SELECT %(org)s, scope, 1 FROM unnest(%(scopes)s::text[]) AS scope GROUP BY scope ORDER BY scope DESC
ON CONFLICT (org, scope) DO UPDATE SET version = v.version + 1
"""

_WRITE = "SELECT write_overlaps(%(org)s, %(sides)s::json, %(events)s::json, %(entries)s::json)"

_FIRST = "00000000-0000-0000-0000-000000000000"


async def open_of(conn: Connection, item_ids: Collection[str]) -> list[Sides]:
    """Returns the open overlaps of these items, each with that item's side first."""
    return await fetch_json(conn, _OPEN_OF_ITEMS, {"ids": as_array(item_ids)}, Sides)


async def partners(conn: Connection, item_ids: Collection[str]) -> dict[str, dict[str, str]]:
    """Maps each item that has open overlaps to the other items in them, and those to the overlaps' ids."""
    records = await fetch(conn, _PARTNERS, {"ids": as_array(item_ids)})
    return {item_id: msgspec.json.decode(others) for item_id, others in records}


async def by_id(conn: Connection, ids: Collection[str]) -> list[Sides]:
    """Returns each overlap twice, once with each side first."""
    valid = list(filter(as_uuid, ids))
    found = await fetch_json(conn, _BY_ID, {"ids": as_array(valid)}, Sides) if valid else []
    return found + [(theirs, mine) for mine, theirs in found]


async def page(
    conn: Connection,
    *,
    org: str,
    principal: str,
    owner: str,
    item_id: str | None,
    after: tuple[str, str] | None,
    limit: int,
) -> list[Sides]:
    """Returns the open overlaps of one item, or of all that a caller owns, by item id and overlap id."""
    after_item, after_id = after or (_FIRST, _FIRST)
    parameters = {"org": org, "principal": principal, "owner": owner, "item_id": item_id, "limit": limit}
    return await fetch_json(conn, _PAGE, parameters | {"after_item": after_item, "after_id": after_id}, Sides)


async def riskiest_in_repo(
    conn: Connection, org: str, repo: str, viewer: Viewer, limit: int
) -> tuple[list[Sides], int]:
    """Returns open overlaps of which the viewer may see both items, and how many there are in all."""
    parameters = {"org": org, "repo": repo, "viewer": as_json(viewer), "limit": limit}
    found = await fetch_json(conn, _RISKIEST_IN_REPO, parameters, tuple[Sides, int])
    return [sides for sides, _ in found], found[0][1] if found else 0


async def lock_scopes(conn: Connection, org: str, scopes: Collection[str]) -> None:
    """Keeps other writers out until the transaction ends, and voids the recomputations that are under way."""
    await conn.execute(_LOCK_SCOPES, {"org": org, "scopes": list(scopes)})


async def write(conn: Connection, changes: OverlapChanges) -> None:
    """Stores the changes with their events and audit entries. Call `lock_scopes` before reading for them."""
    rows = {"sides": changes.sides, "events": changes.events, "entries": changes.audit}
    await conn.execute(_WRITE, {"org": changes.org.id} | {name: as_json(each) for name, each in rows.items()})
