"""Stored overlaps. They are written only under the locks of one of their items."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from workreg_contracts.views import SharedArea
from workreg_rules.model import Side, Sides
from workreg_store.database import Connection, Write, as_json, as_uuid, fetch, uuid_array
from workreg_store.item_sql import IN_SIGHT, SEEMS_LIVE
from workreg_store.items import Sight

_shared_areas = msgspec.json.Decoder(list[SharedArea])
_WIDTH = len(Side.__struct_fields__)
_BOTH_SIDES = ", ".join(
    f"{table}.{name}" + ("::text" if name == "shared_areas" else "")
    for table in ("mine", "theirs")
    for name in Side.__struct_fields__
)
_THEIRS = (
    "LATERAL (SELECT * FROM overlap_sides WHERE id = mine.id AND item_id = mine.other_id OFFSET 0) theirs"
)

_OPEN_OF_ITEMS = f"""
SELECT {_BOTH_SIDES} FROM overlap_sides mine, {_THEIRS}
WHERE mine.item_id = ANY(%(ids)s::uuid[]) AND mine.end_reason IS NULL
"""

_BY_ID = f"SELECT {_BOTH_SIDES} FROM overlap_sides mine, {_THEIRS} WHERE mine.id = ANY(%(ids)s::uuid[])"

# An overlap with a finished item is over at once, though its end is recorded a moment later.
_PAGE = f"""
WITH own AS MATERIALIZED (
    SELECT id FROM items
        WHERE %(item_id)s::uuid IS NULL AND org = %(org)s AND owner = %(owner)s AND ended_at IS NULL
    UNION SELECT id FROM items
        WHERE %(item_id)s::uuid IS NULL AND org = %(org)s AND declared_by = %(principal)s AND ended_at IS NULL
    UNION SELECT id FROM items WHERE id = %(item_id)s::uuid AND ended_at IS NULL
), page AS (
    SELECT * FROM overlap_sides s
    WHERE item_id = ANY(ARRAY(SELECT id FROM own WHERE id >= %(after_item)s::uuid)) AND end_reason IS NULL
      AND (item_id, id) > (%(after_item)s::uuid, %(after_id)s::uuid)
      AND (SELECT ended_at IS NULL FROM items WHERE id = s.other_id)
    ORDER BY item_id, id LIMIT %(limit)s
)
SELECT {_BOTH_SIDES} FROM page mine, {_THEIRS} ORDER BY mine.item_id, mine.id
"""

_RISKIEST_IN_REPO = f"""
WITH seen AS MATERIALIZED (
    SELECT id FROM items WHERE org = %(org)s AND repo = %(repo)s AND {SEEMS_LIVE} AND {IN_SIGHT}
), riskiest AS (
    SELECT id, item_id, count(*) OVER () AS total FROM overlap_sides
    WHERE item_id = ANY(ARRAY(SELECT id FROM seen)) AND end_reason IS NULL AND item_id < other_id
      AND (other_id IN (SELECT id FROM seen)) IS TRUE
    ORDER BY array_position(ARRAY['high', 'medium', 'low'], risk), shared_count DESC, id LIMIT %(limit)s
)
SELECT {_BOTH_SIDES}, total FROM riskiest JOIN overlap_sides mine USING (id, item_id), {_THEIRS}
"""

_SAVE = """
INSERT INTO overlap_sides
    (id, item_id, other_id, level, risk, shared_count, shared_areas, acked_risk, end_reason, version, digest)
SELECT id, item_id, other_id, level, risk, shared_count, shared_areas, acked_risk, end_reason, version,
       decode(digest, 'base64')
FROM json_to_recordset(%(sides)s::json) AS s(
    id uuid, item_id uuid, other_id uuid, level text, risk text, shared_count int, shared_areas json,
    acked_risk text, end_reason text, version bigint, digest text)
ON CONFLICT (id, item_id) DO UPDATE SET
    level = excluded.level, risk = excluded.risk, shared_count = excluded.shared_count,
    shared_areas = excluded.shared_areas, acked_risk = excluded.acked_risk, end_reason = excluded.end_reason,
    version = excluded.version, digest = excluded.digest
"""

_SET_CROWDED = """
WITH changed AS (
    UPDATE items SET crowded_areas = %(count)s, version = version + 1
    WHERE id = %(id)s AND ended_at IS NULL RETURNING org, id
)
INSERT INTO outbox (org, type, item_id) SELECT org, 'work.item.updated', id FROM changed
"""

_FIRST = "00000000-0000-0000-0000-000000000000"


def _sides(records: list[tuple[Any, ...]]) -> list[Sides]:
    def side(values: tuple[Any, ...]) -> Side:
        fields = dict(zip(Side.__struct_fields__, values, strict=True))
        fields["shared_areas"] = _shared_areas.decode(fields["shared_areas"])
        return Side(**fields)

    return [(side(record[:_WIDTH]), side(record[_WIDTH:])) for record in records]


async def open_of(conn: Connection, item_ids: Sequence[str]) -> list[Sides]:
    """The open overlaps of these items, with that item's side first."""
    return _sides(await fetch(conn, _OPEN_OF_ITEMS, {"ids": uuid_array(item_ids)}))


async def by_id(conn: Connection, ids: Collection[str]) -> list[Sides]:
    """Each overlap twice, once from each side."""
    return _sides(await fetch(conn, _BY_ID, {"ids": uuid_array([id_ for id_ in ids if as_uuid(id_)])}))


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
    """The open overlaps of one item, or of all that a caller owns, in order of item id and overlap id."""
    after_item, after_id = after or (_FIRST, _FIRST)
    parameters = {"org": org, "principal": principal, "owner": owner, "item_id": item_id, "limit": limit}
    return _sides(await fetch(conn, _PAGE, parameters | {"after_item": after_item, "after_id": after_id}))


async def riskiest_in_repo(
    conn: Connection, org: str, repo: str, sight: Sight, limit: int
) -> tuple[list[Sides], int]:
    """Open overlaps with both items in sight, once each; and how many there are in all."""
    parameters = msgspec.structs.asdict(sight) | {"org": org, "repo": repo, "limit": limit}
    records = await fetch(conn, _RISKIEST_IN_REPO, parameters)
    return _sides([record[:-1] for record in records]), records[0][-1] if records else 0


def saving(sides: Sequence[Side]) -> Write:
    return _SAVE, {"sides": as_json(sides)}


async def set_crowded_areas(conn: Connection, item_id: str, count: int) -> None:
    await conn.execute(_SET_CROWDED, {"id": item_id, "count": count})
