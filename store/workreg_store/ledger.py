"""The ledger's entries. They are written under their repository's ledger lock."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from workreg_contracts import limits
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.tracing import traceparent
from workreg_rules.model import EntryRow
from workreg_store import database
from workreg_store.database import Connection, as_json, fetch, uuid_array

_entry = msgspec.json.Decoder(Entry)

_SELECT = """
SELECT id, repo, owner, declared_by, fingerprint, imported_from, closed::text[], entry::text
FROM ledger_entries e
"""

# A claim whose item was finished in the ordinary way is closed too.
_STANDING_NEAR = f"""{_SELECT}
WHERE org = %(org)s AND repo = %(repo)s AND standing
  AND (context_id = %(context)s OR keys && %(keys)s::text[])
  AND (item_id IS NULL OR (SELECT status <> 'finished' FROM items WHERE id = e.item_id))
ORDER BY position
"""

_ACTIVE = f"""{_SELECT}
WHERE org = %(org)s {{in_repo}} AND standing
  AND created_at > now() - interval '{limits.LEDGER_DAYS} days'
  AND (item_id IS NULL OR (SELECT ended_at IS NULL FROM items WHERE id = e.item_id))
ORDER BY position
"""

_ADD = """
WITH closed AS (
    UPDATE ledger_entries SET standing = false WHERE id = ANY(%(closed)s::uuid[])
), announced AS (
    INSERT INTO outbox (org, type, item_id, trace) VALUES (%(org)s, 'ledger.' || %(type)s, %(id)s, %(trace)s)
)
INSERT INTO ledger_entries (
    id, org, repo, owner, declared_by, idempotency_key, fingerprint, imported_from, context_id, keys,
    item_id, standing, closed, entry, created_at)
VALUES (
    %(id)s, %(org)s, %(repo)s, %(owner)s, %(declared_by)s, %(key)s, %(fingerprint)s, %(imported_from)s,
    %(context_id)s, %(keys)s, %(item_id)s, %(standing)s, %(closed)s::uuid[], %(entry)s::json, %(created_at)s)
"""

_IMPORTED_SINCE = """
SELECT FROM ledger_entries
WHERE org = %(org)s AND created_at > %(time)s AND repo = %(repo)s AND context_id = %(context)s
  AND imported_from IS NOT NULL
LIMIT 1
"""


async def _rows(conn: Connection, statement: str, parameters: dict[str, Any]) -> list[EntryRow]:
    records = await fetch(conn, statement, parameters)
    return [replace(EntryRow(*record), entry=_entry.decode(record[-1])) for record in records]


async def lock(conn: Connection, org: str, repo: str, principal: str, key: str) -> datetime:
    """Returns the time, by the database's clock."""
    await database.lock(conn, [f"ledger key {org} {principal} {key}", f"ledger {org} {repo}"])
    [(now,)] = await fetch(conn, "SELECT clock_timestamp()", {})
    assert isinstance(now, datetime)
    return now


async def by_id(conn: Connection, ids: Collection[str]) -> list[EntryRow]:
    statement = f"{_SELECT} WHERE id = ANY(%(ids)s::uuid[]) ORDER BY position"
    return await _rows(conn, statement, {"ids": uuid_array(list(ids))}) if ids else []


async def posted(conn: Connection, org: str, principal: str, key: str, url: str | None) -> EntryRow | None:
    """The entry that this key made, or that was imported from this comment."""
    statement = f"""{_SELECT} WHERE org = %(org)s
        AND ((declared_by = %(principal)s AND idempotency_key = %(key)s) OR imported_from = %(url)s)"""
    parameters = {"org": org, "principal": principal, "key": key, "url": url}
    return next(iter(await _rows(conn, statement, parameters)), None)


async def standing_near(
    conn: Connection, org: str, repo: str, context: str, keys: Sequence[str]
) -> list[EntryRow]:
    """What stands in a context, or has one of these keys. Expired claims are among it."""
    return await _rows(
        conn, _STANDING_NEAR, {"org": org, "repo": repo, "context": context, "keys": list(keys)}
    )


async def active(conn: Connection, org: str, repo: str | None) -> list[EntryRow]:
    """Oldest first. A claim's item may have expired, so read that too."""
    statement = _ACTIVE.format(in_repo="" if repo is None else "AND repo = %(repo)s")
    return await _rows(conn, statement, {"org": org, "repo": repo})


async def has_import_since(conn: Connection, org: str, repo: str, context: str, time: datetime) -> bool:
    return bool(
        await fetch(conn, _IMPORTED_SINCE, {"org": org, "repo": repo, "context": context, "time": time})
    )


async def add(
    conn: Connection, org: str, row: EntryRow, *, key: str, keys: Sequence[str], standing: bool
) -> None:
    """Also closes what it closes, and announces it."""
    of_entry = {name: getattr(row.entry, name) for name in ("type", "context_id", "item_id", "created_at")}
    parameters = (
        msgspec.structs.asdict(row)
        | of_entry
        | {"entry": as_json(row.entry), "closed": uuid_array(row.closed)}
    )
    parameters["trace"] = traceparent.get()
    await conn.execute(_ADD, parameters | {"org": org, "key": key, "keys": list(keys), "standing": standing})
