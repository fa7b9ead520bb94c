"""Reading items. No function here returns an expired item as live."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.views import ItemStatus
from workreg_rules.model import AreaList, ItemRow, Source, WholeItem
from workreg_rules.visibility import Viewer
from workreg_store.database import Connection, Database, as_array, as_json, as_uuid, fetch, fetch_json
from workreg_store.items import life

T = TypeVar("T")

_FIND = """
SELECT item_json(i) FROM items i WHERE id = (SELECT item_named(%(org)s, %(principal)s, %(id)s, %(key)s))
"""

_FIND_WHOLE = (
    "SELECT whole_items(ARRAY[item_named(%(org)s, %(principal)s, %(id)s, %(key)s)], %(known)s::jsonb)"
)

_BY_ID = "SELECT item_json(i) FROM items i WHERE id = ANY(%(ids)s::uuid[])"

_WHOLE_BY_ID = "SELECT whole_items(%(ids)s::uuid[], %(known)s::jsonb)"

_ON_BRANCH = """
SELECT item_json(i) FROM items i
WHERE org = %(org)s AND repo = %(repo)s AND ended_at IS NULL
  AND (branch = %(branch)s
       OR owner = %(person)s AND kind = 'branch' AND split_part(branch, ':', -1) = %(branch)s)
"""

_MOST_NOT_COMPARED = """
SELECT max(greatest(0, declared_sensitive + observed_sensitive - hashed)), max(rolled_up)
FROM items i, LATERAL (
    SELECT count(*) FILTER (WHERE shape = 'secret') AS hashed, count(*) FILTER (WHERE rolled_up) AS rolled_up
    FROM areas WHERE item_id = i.id) counted
WHERE id = ANY(%(ids)s::uuid[])
"""

# This names no item, so it need not lock one to be sure that it has expired.
_COUNT_BY_REPO = """
SELECT repo, count(*) FROM items
WHERE org = %(org)s AND ended_at IS NULL AND expires_at > now()
  AND is_visible(owner, declared_by, repo, %(viewer)s::jsonb)
GROUP BY repo ORDER BY count(*) DESC, repo LIMIT %(limit)s
"""

# Live and ended items have separate indexes, so that a long history costs the live ones nothing.
# The planner drops each condition whose parameter is null.
_PAGE = """
WITH wanted AS NOT MATERIALIZED (
    SELECT id, created_at, ended_at FROM items
    WHERE org = %(org)s AND is_visible(owner, declared_by, repo, %(viewer)s::jsonb)
      AND (status = ANY(%(statuses)s::text[])
           OR ('abandoned' = ANY(%(statuses)s::text[]) AND ended_at IS NULL AND expires_at <= now()))
      AND (%(repo)s::text IS NULL OR repo = %(repo)s)
      AND (%(owners)s::text[] IS NULL OR owner = ANY(%(owners)s))
      AND (%(branch)s::text IS NULL OR branch = %(branch)s)
      AND (%(before_id)s::uuid IS NULL OR (created_at, id) < (%(before_time)s, %(before_id)s::uuid))
), newest AS (
    (SELECT * FROM wanted WHERE ended_at IS NULL ORDER BY created_at DESC, id DESC LIMIT %(limit)s)
    UNION ALL
    (SELECT * FROM wanted WHERE ended_at IS NOT NULL AND %(statuses)s::text[] && '{finished,abandoned}'
     ORDER BY created_at DESC, id DESC LIMIT %(limit)s)
    ORDER BY created_at DESC, id DESC LIMIT %(limit)s
)
SELECT item_json(i) FROM items i WHERE id = ANY(ARRAY(SELECT id FROM newest))
ORDER BY created_at DESC, id DESC
"""


class Expired(Exception):
    """A read met items that are past their time. See `abandoning_expired`."""

    def __init__(self, ids: list[str]) -> None:
        self.ids = ids


class ItemFilter(Struct, frozen=True):
    statuses: list[ItemStatus]
    repo: str | None
    owners: list[str] | None
    branch: str | None
    before_time: datetime | None
    before_id: str | None


class StoredItem(Struct, array_like=True):
    """What `whole_item_json` returns. `areas` may lack the named areas that the reader already had."""

    row: ItemRow
    epoch: datetime
    declared_order: list[int]
    observed_order: list[int]
    unlisted_order: list[int]
    areas: list[tuple[Source, int, HashedArea]]

    def completed_by(self, known: WholeItem | None) -> WholeItem:
        known = known or WholeItem(self.row)
        return WholeItem(
            self.row,
            self._list("declared", self.declared_order, known.declared),
            self._list("observed", self.observed_order, known.observed),
            self._list("unlisted", self.unlisted_order, known.unlisted),
            self.epoch,
        )

    def _list(self, source: Source, order: list[int], known: AreaList) -> AreaList:
        read = {slot: area for of_source, slot, area in self.areas if of_source == source}
        if not read and order == known.order and len(order) == len(known.slots):
            return known
        slots = known.slots | read
        for slot in known.slots.keys() - read.keys() - set(order):
            del slots[slot]
        return AreaList(slots, order)


async def abandoning_expired(db: Database, read: Callable[[Connection], Awaitable[T]]) -> T:
    """Runs `read` until it meets no expired item, and records each abandonment in between.

    An expired row may have a heartbeat on it that has not yet committed. Locking it and looking again is the
    only way to be sure that an item which we call abandoned never revives.
    """
    async with db.connection() as conn:
        return await abandoning_expired_on(conn, read)


async def abandoning_expired_on(conn: Connection, read: Callable[[Connection], Awaitable[T]]) -> T:
    while True:
        try:
            return await read(conn)
        except Expired as expired:
            await life.abandon(conn, expired.ids)


def raise_if_expired(rows: Sequence[ItemRow]) -> None:
    if expired := [row.id for row in rows if row.expired]:
        raise Expired(expired)


async def _rows(conn: Connection, statement: str, parameters: Mapping[str, Any]) -> list[ItemRow]:
    rows = await fetch_json(conn, statement, parameters, ItemRow)
    raise_if_expired(rows)
    return rows


async def find(conn: Connection, org: str, principal: str, ref: str) -> ItemRow | None:
    """Returns the item with this id, or else the one that the principal declared with this key."""
    rows = await _rows(conn, _FIND, {"org": org, "principal": principal, "id": as_uuid(ref), "key": ref})
    return rows[0] if rows else None


async def find_whole(
    conn: Connection,
    org: str,
    principal: str,
    ref: str,
    known: WholeItem | None = None,
    *,
    is_key: bool = False,
) -> WholeItem | None:
    """As `find`, but with the areas. Those of `known`, an earlier reading, are not read again."""
    parameters = {"org": org, "principal": principal, "id": None if is_key else as_uuid(ref), "key": ref}
    found = await _whole(conn, _FIND_WHOLE, parameters, {known.row.id: known} if known else {})
    return next(iter(found.values()), None)


async def by_id(conn: Connection, ids: Collection[str]) -> dict[str, ItemRow]:
    return {row.id: row for row in await _rows(conn, _BY_ID, {"ids": as_array(ids)})} if ids else {}


async def whole_by_id(
    conn: Connection, ids: Collection[str], known: Mapping[str, WholeItem] | None = None
) -> dict[str, WholeItem]:
    """The areas of the earlier readings in `known` are not read again."""
    if not ids:
        return {}
    earlier = {id_: known[id_] for id_ in ids if id_ in known} if known else {}
    return await _whole(conn, _WHOLE_BY_ID, {"ids": as_array(ids)}, earlier)


async def _whole(
    conn: Connection, statement: str, parameters: dict[str, Any], earlier: Mapping[str, WholeItem]
) -> dict[str, WholeItem]:
    revisions = {id_: (item.row.revision, item.epoch) for id_, item in earlier.items()}
    readings = await fetch_json(conn, statement, parameters | {"known": as_json(revisions)}, StoredItem)
    raise_if_expired([reading.row for reading in readings])
    return {each.row.id: each.completed_by(earlier.get(each.row.id)) for each in readings}


async def on_branch(conn: Connection, org: str, repo: str, branch: str, person: str | None) -> list[ItemRow]:
    """A branch of that name in the person's own fork counts too."""
    return await _rows(conn, _ON_BRANCH, {"org": org, "repo": repo, "branch": branch, "person": person})


async def most_not_compared(conn: Connection, ids: Collection[str]) -> tuple[int, int]:
    """Returns the most sensitive areas without a hash, and the most rolled-up ones, that any item has."""
    [(dropped, rolled_up)] = await fetch(conn, _MOST_NOT_COMPARED, {"ids": as_array(ids)})
    return dropped or 0, rolled_up or 0


async def count_by_repo(conn: Connection, org: str, viewer: Viewer, limit: int) -> list[tuple[str, int]]:
    """Counts the live items that the viewer may see, and lists the busiest repository first."""
    return await fetch(conn, _COUNT_BY_REPO, {"org": org, "viewer": as_json(viewer), "limit": limit})


async def page(conn: Connection, org: str, viewer: Viewer, wanted: ItemFilter, limit: int) -> list[ItemRow]:
    """Returns the newest items that pass the filter and that the viewer may see."""
    return await _rows(conn, _PAGE, {"org": org, "viewer": as_json(viewer), "limit": limit, **asdict(wanted)})


async def repos_in_use(conn: Connection) -> list[tuple[str, str]]:
    """Returns each organisation and repository that has live items."""
    return await fetch(conn, "SELECT DISTINCT org, repo FROM items WHERE ended_at IS NULL ORDER BY 1, 2", {})
