"""Noticing that the database was restored from a backup, and keeping its cursors from being used twice."""

from workreg_store.database import Connection, fetch, lock

# Restoring a dump creates the table anew, under another object id or in another database.
_IDENTITY = (
    "(SELECT oid FROM pg_database WHERE datname = current_database()) || ' ' || 'audit'::regclass::oid"
)

_HAS_MOVED = f"SELECT FROM database_identity WHERE identity <> {_IDENTITY}"

_SETTLE = f"""
WITH forgotten AS (DELETE FROM database_identity) INSERT INTO database_identity VALUES ({_IDENTITY})
"""

# The clock in microseconds is past every position that the lost entries can have had. Subscribers are told
# that their cursor has expired, and get the remaining overlap events again under new ones.
_SKIP_CURSORS = """
WITH skip AS (
    SELECT id AS org, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint AS position FROM orgs
), audits AS (
    INSERT INTO audit_logs (org, skipped) SELECT org, position FROM skip
    ON CONFLICT (org) DO UPDATE SET skipped = excluded.skipped
), unplaced AS (
    UPDATE overlap_events SET position = NULL WHERE position IS NOT NULL
)
INSERT INTO overlap_event_logs (org, forgotten, placed) SELECT org, position, position FROM skip
ON CONFLICT (org) DO UPDATE SET forgotten = excluded.forgotten, placed = excluded.placed
"""


async def has_moved(conn: Connection) -> bool:
    """Returns whether the tables are not those that `settle` last saw. It holds a lock until the commit."""
    await lock(conn, ["restore"])
    return bool(await fetch(conn, _HAS_MOVED, {}))


async def settle(conn: Connection) -> None:
    await conn.execute(_SETTLE)


async def skip_cursors(conn: Connection) -> None:
    await conn.execute(_SKIP_CURSORS)
