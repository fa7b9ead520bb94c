"""Reading items. No function here returns an expired item as live."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.views import LIVE, ItemStatus
from workreg_rules.model import AreaList, ItemBrief, ItemRow, WholeItem
from workreg_store import life
from workreg_store.database import Connection, Database, as_uuid, fetch, uuid_array
from workreg_store.item_sql import BRIEF, COLUMNS, IN_SIGHT, SEEMS_LIVE, named

T = TypeVar("T")
Row = TypeVar("Row", bound=ItemBrief)

_WIDTH = len(ItemRow.__struct_fields__)
_AREA_COLUMNS = ", ".join(
    f"array_agg({name})"
    for name in ("source", "slot", "shape", "kind", "value", "hash", "spot", "base", "lines")
)

WHOLE_COLUMNS = f"{COLUMNS}, i.declared_order, i.observed_order, a.*"
WITH_AREAS = f"items i, LATERAL (SELECT {_AREA_COLUMNS} FROM areas WHERE item_id = i.id) a"

_briefs = msgspec.json.Decoder(list[ItemBrief])


class Expired(Exception):
    """A read met items past their time. See `abandoning_expired`."""

    def __init__(self, ids: list[str]) -> None:
        self.ids = ids


async def abandoning_expired(db: Database, read: Callable[[Connection], Awaitable[T]]) -> T:
    """Runs `read` until it meets no expired item, recording each abandonment in between.

    An expired row may have a heartbeat on it that has not yet committed. Locking it and looking
    again is the only way to be sure that what we call abandoned never revives.
    """
    async with db.connection() as conn:
        while True:
            try:
                return await read(conn)
            except Expired as expired:
                await life.abandon(conn, expired.ids)


def _rows(records: Iterable[Sequence[Any]]) -> list[ItemRow]:
    return _unexpired([ItemRow(*record) for record in records])


def _unexpired(rows: list[Row]) -> list[Row]:
    if expired := [row.id for row in rows if row.expired]:
        raise Expired(expired)
    return rows


def whole_items(records: list[tuple[Any, ...]]) -> list[WholeItem]:
    """From records of `WHOLE_COLUMNS`."""
    found = []
    for row, record in zip(_rows(record[:_WIDTH] for record in records), records, strict=True):
        declared_order, observed_order, sources, slots, *fields = record[_WIDTH:]
        lists = {"declared": AreaList({}, declared_order), "observed": AreaList({}, observed_order)}
        for source, slot, area in zip(sources, slots, map(HashedArea, *fields), strict=True) if slots else ():
            lists[source].slots[slot] = area
        found.append(WholeItem(row, **lists))
    return found


_NAMED = "WHERE i.id = " + named("%(org)s", "%(principal)s", "%(uuid)s::uuid", "%(ref)s")
_BY_IDS = "WHERE i.id = ANY(%(ids)s::uuid[])"


async def find(conn: Connection, org: str, principal: str, ref: str) -> ItemRow | None:
    """The item with this id, or the one that the principal declared with this key."""
    parameters = {"org": org, "principal": principal, "uuid": as_uuid(ref), "ref": ref}
    return next(iter(_rows(await fetch(conn, f"SELECT {COLUMNS} FROM items i {_NAMED}", parameters))), None)


async def find_whole(
    conn: Connection, org: str, principal: str, ref: str, *, key_only: bool = False
) -> WholeItem | None:
    """As `find`, with the areas from the same snapshot."""
    parameters = {"org": org, "principal": principal, "uuid": None if key_only else as_uuid(ref), "ref": ref}
    return next(
        iter(
            whole_items(await fetch(conn, f"SELECT {WHOLE_COLUMNS} FROM {WITH_AREAS} {_NAMED}", parameters))
        ),
        None,
    )


async def by_id(conn: Connection, ids: Collection[str]) -> dict[str, ItemRow]:
    if not ids:
        return {}
    records = await fetch(conn, f"SELECT {COLUMNS} FROM items i {_BY_IDS}", {"ids": uuid_array(list(ids))})
    return {row.id: row for row in _rows(records)}


def briefs_among(ids: str) -> str:
    """A query for one JSON value, which costs the worker half of what rows do. `read_briefs` reads it."""
    return f"SELECT json_agg(json_build_array({BRIEF}))::text FROM items i WHERE i.id = ANY({ids})"


def read_briefs(found: str | None) -> dict[str, ItemBrief]:
    return {brief.id: brief for brief in _unexpired(_briefs.decode(found or "[]"))}


async def briefs(conn: Connection, ids: Collection[str]) -> dict[str, ItemBrief]:
    if not ids:
        return {}
    [(found,)] = await fetch(conn, briefs_among("%(ids)s::uuid[]"), {"ids": uuid_array(list(ids))})
    return read_briefs(found)


async def whole_by_id(conn: Connection, ids: Collection[str]) -> dict[str, WholeItem]:
    records = await fetch(
        conn, f"SELECT {WHOLE_COLUMNS} FROM {WITH_AREAS} {_BY_IDS}", {"ids": uuid_array(list(ids))}
    )
    return {item.row.id: item for item in whole_items(records)}


async def on_branch(conn: Connection, org: str, repo: str, branch: str) -> list[ItemRow]:
    statement = f"""
        SELECT {COLUMNS} FROM items i
        WHERE org = %(org)s AND repo = %(repo)s AND branch = %(branch)s AND ended_at IS NULL"""
    return _rows(await fetch(conn, statement, {"org": org, "repo": repo, "branch": branch}))


class Sight(Struct, frozen=True):
    """Which items a caller may see: its own, and those within all of the other limits."""

    principal: str
    owner: str
    only_owners: list[str] | None
    only_repos: list[str] | None
    hidden_repos: list[str]


async def live_by_repo(conn: Connection, org: str, sight: Sight, limit: int) -> list[tuple[str, int]]:
    statement = f"""
        SELECT repo, count(*) FROM items WHERE org = %(org)s AND {SEEMS_LIVE} AND {IN_SIGHT}
        GROUP BY repo ORDER BY count(*) DESC, repo LIMIT %(limit)s"""
    return await fetch(conn, statement, msgspec.structs.asdict(sight) | {"org": org, "limit": limit})


class Filter(Struct, frozen=True):
    statuses: Sequence[ItemStatus]
    repo: str | None
    owners: list[str] | None
    branch: str | None
    before: tuple[datetime, str] | None


async def page(conn: Connection, org: str, sight: Sight, wanted: Filter, limit: int) -> list[ItemRow]:
    """Newest first."""
    conditions = [
        "org = %(org)s",
        """(status = ANY(%(statuses)s)
            OR ('abandoned' = ANY(%(statuses)s) AND ended_at IS NULL AND expires_at <= clock_timestamp()))""",
        IN_SIGHT,
    ]
    optional = {
        "repo = %(repo)s": wanted.repo,
        "owner = ANY(%(owners)s::text[])": wanted.owners,
        "branch = %(branch)s": wanted.branch,
        "(created_at, id) < (%(before_time)s, %(before_id)s::uuid)": wanted.before,
    }
    conditions += [condition for condition, value in optional.items() if value is not None]
    # Live and ended items have separate indexes, so that a long history costs the live ones nothing.
    parts = ["ended_at IS NULL"]
    if not set(wanted.statuses) <= set(LIVE):
        parts.append("ended_at IS NOT NULL")
    newest = "ORDER BY created_at DESC, id DESC LIMIT %(limit)s"
    union = " UNION ALL ".join(
        f"(SELECT * FROM items WHERE {' AND '.join([part, *conditions])} {newest})" for part in parts
    )
    before_time, before_id = wanted.before or (None, None)
    parameters = msgspec.structs.asdict(sight) | msgspec.structs.asdict(wanted)
    parameters |= {
        "org": org,
        "statuses": list(wanted.statuses),
        "before_time": before_time,
        "before_id": before_id,
        "limit": limit,
    }
    return _rows(await fetch(conn, f"SELECT {COLUMNS} FROM ({union}) i {newest}", parameters))
