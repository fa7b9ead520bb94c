"""Declaring, updating and ending items: one statement each, with its audit entry and outbox rows."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.tracing import traceparent
from workreg_contracts.views import ItemKind, ItemStatus
from workreg_rules.model import AreaList, ItemRow, Source, WholeItem
from workreg_store.database import Connection, as_json, fetch, uuid_array
from workreg_store.item_sql import COLUMNS, INSERT_AREAS, RECORD_CHANGE, lifetime


class Content(Struct, frozen=True, kw_only=True):
    """All of an item that an update can change. Only a claim has a `fixed_expiry`."""

    branch: str | None
    base_commit: str | None
    intent: str | None
    work_item_url: str | None
    status: ItemStatus
    declared: AreaList
    observed: AreaList
    declared_sensitive: int
    observed_sensitive: int
    service_locks: int
    fixed_expiry: datetime | None = None

    @classmethod
    def of(cls, item: WholeItem) -> "Content":
        plain = {name: getattr(item.row, name) for name in cls.__struct_fields__ if hasattr(item.row, name)}
        return cls(declared=item.declared, observed=item.observed, **plain)


class Identity(Struct, frozen=True, kw_only=True):
    """All of an item that is fixed when it is declared."""

    id: str
    org: str
    repo: str
    kind: ItemKind
    owner: str
    declared_by: str
    idempotency_key: str
    fingerprint: bytes
    agent_id: str | None
    agent_app: str | None
    parent_id: str | None
    parent_repo: str | None
    root_id: str


_DECLARE = f"""
WITH changed AS (
    INSERT INTO items (
        id, org, repo, kind, owner, declared_by, idempotency_key, fingerprint, agent_id, agent_app,
        parent_id, parent_repo, root_id, branch, base_commit, intent, work_item_url, status,
        declared_order, observed_order, declared_sensitive, observed_sensitive, service_locks,
        created_at, updated_at, expires_at, sweep_at)
    SELECT
        %(id)s, %(org)s, %(repo)s, i.kind, %(owner)s, %(declared_by)s, %(idempotency_key)s,
        %(fingerprint)s, %(agent_id)s, %(agent_app)s, %(parent_id)s, %(parent_repo)s, %(root_id)s,
        %(branch)s, %(base_commit)s, %(intent)s, %(work_item_url)s, %(status)s,
        %(declared_order)s::smallint[], %(observed_order)s::smallint[],
        %(declared_sensitive)s, %(observed_sensitive)s, %(service_locks)s::bigint,
        i.now, i.now, until, until
    FROM (SELECT %(kind)s::text AS kind, clock_timestamp() AS now) i,
         LATERAL (SELECT COALESCE(%(fixed_expiry)s, i.now + {lifetime("%(status)s")}) AS until) renewal
    WHERE {limits.LIVE_ITEMS_PER_PRINCIPAL} > (
        SELECT count(*) FROM items WHERE org = %(org)s AND declared_by = %(declared_by)s AND ended_at IS NULL)
    ON CONFLICT (org, declared_by, idempotency_key) DO NOTHING
    RETURNING *
), {INSERT_AREAS}, {RECORD_CHANGE}
SELECT {COLUMNS} FROM changed i
"""

# Holds of the row when it is written, not merely when it was read.
_WRITABLE = "i.id = %(id)s AND i.ended_at IS NULL AND i.expires_at > clock_timestamp()"

_RENEWED = f"COALESCE(%(fixed_expiry)s, clock_timestamp() + {lifetime('%(status)s')})"

_UPDATE = f"""
WITH changed AS (
    UPDATE items i SET
        seq = %(seq)s, version = version + 1, revision = revision + %(announce)s::int,
        updated_at = clock_timestamp(),
        expires_at = {_RENEWED}, sweep_at = least(sweep_at, {_RENEWED}),
        branch = %(branch)s, base_commit = %(base_commit)s, intent = %(intent)s,
        work_item_url = %(work_item_url)s, status = %(status)s, service_locks = %(service_locks)s::bigint,
        declared_order = COALESCE(%(declared_order)s::smallint[], declared_order),
        observed_order = COALESCE(%(observed_order)s::smallint[], observed_order),
        declared_sensitive = %(declared_sensitive)s, observed_sensitive = %(observed_sensitive)s
    WHERE {_WRITABLE} AND i.seq < %(seq)s AND i.revision = %(revision)s
    RETURNING *
), removed AS (
    DELETE FROM areas WHERE item_id = %(id)s AND EXISTS (SELECT FROM changed) AND (
        (source = 'declared' AND slot = ANY(%(declared_removed)s::smallint[]))
        OR (source = 'observed' AND slot = ANY(%(observed_removed)s::smallint[])))
), {INSERT_AREAS}, {RECORD_CHANGE}
SELECT {COLUMNS} FROM changed i
"""

_FINISH = f"""
WITH changed AS (
    UPDATE items i SET
        status = 'finished', seq = COALESCE(%(seq)s::bigint, seq), version = version + 1,
        updated_at = clock_timestamp(), ended_at = clock_timestamp()
    WHERE {_WRITABLE} AND i.seq < COALESCE(%(seq)s::bigint, i.seq + 1) AND i.revision = %(revision)s
    RETURNING *
), {RECORD_CHANGE}
SELECT {COLUMNS} FROM changed i
"""

# Locks in id order, as heartbeats do, and looks at the clock only once it holds the lock.
_ABANDON = f"""
WITH locked AS MATERIALIZED (
    SELECT id, expires_at, ended_at FROM items WHERE id = ANY(%(ids)s::uuid[]) ORDER BY id FOR NO KEY UPDATE
), changed AS (
    UPDATE items i SET
        status = 'abandoned', version = i.version + 1, updated_at = l.expires_at, ended_at = l.expires_at
    FROM locked l
    WHERE i.id = l.id AND l.ended_at IS NULL AND l.expires_at <= clock_timestamp()
    RETURNING i.*
), {RECORD_CHANGE}
SELECT count(*) FROM changed
"""

_SWEEP = """
WITH due AS MATERIALIZED (
    SELECT id, expires_at FROM items WHERE ended_at IS NULL AND sweep_at <= now()
    ORDER BY sweep_at LIMIT %(limit)s FOR NO KEY UPDATE SKIP LOCKED
), deferred AS (
    UPDATE items i SET sweep_at = due.expires_at FROM due WHERE i.id = due.id AND due.expires_at > now()
)
SELECT id, expires_at <= now() FROM due
"""

_LIVE_OF_PRINCIPAL = """
SELECT count(*), (array_agg(id::text) FILTER (WHERE expires_at <= clock_timestamp()))[:100] FROM items
WHERE org = %(org)s AND declared_by = %(principal)s AND ended_at IS NULL
"""


def _content_parameters(content: Content, before: Content | None, ttl: float) -> dict[str, Any]:
    """Only the areas that differ from `before` are written."""
    parameters = msgspec.structs.asdict(content) | {"ttl": ttl, "paused_ttl": limits.PAUSED_TTL_SECONDS}
    added = []
    sources: tuple[Source, ...] = ("declared", "observed")
    for source in sources:
        new: AreaList = getattr(content, source)
        old: AreaList = getattr(before, source) if before else AreaList()
        added += [
            msgspec.structs.asdict(area) | {"source": source, "slot": slot}
            for slot, area in new.slots.items()
            if slot not in old.slots
        ]
        parameters[f"{source}_removed"] = _slot_array([slot for slot in old.slots if slot not in new.slots])
        parameters[f"{source}_order"] = None if before and new.order == old.order else _slot_array(new.order)
    return parameters | {"added": as_json(added)}


def _slot_array(slots: Sequence[int]) -> str:
    return "{" + ",".join(map(str, slots)) + "}"


async def _write(conn: Connection, statement: str, parameters: dict[str, Any]) -> ItemRow | None:
    records = await fetch(conn, statement, parameters | {"trace": traceparent.get()})
    return ItemRow(*records[0]) if records else None


async def declare(conn: Connection, identity: Identity, content: Content, ttl: float) -> ItemRow | None:
    """Returns nothing if the key is taken, or the principal has too many live items."""
    parameters = msgspec.structs.asdict(identity) | _content_parameters(content, None, ttl)
    parameters |= {"event": "declared", "actor": identity.declared_by, "announce": True}
    return await _write(conn, _DECLARE, parameters)


async def update(
    conn: Connection, item: WholeItem, content: Content, *, seq: int, actor: str, ttl: float
) -> ItemRow | None:
    """Returns nothing if the item has expired or moved on since it was read."""
    before = Content.of(item)
    parameters = _content_parameters(content, before, ttl)
    parameters |= {"id": item.row.id, "revision": item.row.revision, "seq": seq}
    parameters |= {"event": "updated", "actor": actor, "announce": content != before}
    return await _write(conn, _UPDATE, parameters)


async def finish(conn: Connection, item: ItemRow, *, seq: int | None, actor: str) -> ItemRow | None:
    """Returns nothing if the item has expired or moved on since it was read."""
    parameters = {"id": item.id, "revision": item.revision, "seq": seq}
    return await _write(conn, _FINISH, parameters | {"event": "finished", "actor": actor, "announce": True})


async def abandon(conn: Connection, ids: Sequence[str]) -> None:
    """Abandons those of the items that are still expired once locked."""
    parameters = {"ids": uuid_array(ids), "event": "abandoned", "actor": None, "announce": True}
    await conn.execute(_ABANDON, parameters | {"trace": None})


async def has_room(conn: Connection, org: str, principal: str) -> bool:
    """Whether the principal may declare another item, now that some of its expired ones are abandoned."""
    [(live, expired)] = await fetch(conn, _LIVE_OF_PRINCIPAL, {"org": org, "principal": principal})
    if expired:
        await abandon(conn, expired)
    return bool(expired or live < limits.LIVE_ITEMS_PER_PRINCIPAL)


async def sweep(conn: Connection, limit: int) -> int:
    """Looks at up to `limit` items that may have expired, and returns how many it looked at."""
    due = await fetch(conn, _SWEEP, {"limit": limit})
    if expired := [item_id for item_id, is_expired in due if is_expired]:
        await abandon(conn, expired)
    return len(due)
