"""Noticing a restore or a promotion of the database, and beginning the next epoch."""

from typing import NamedTuple

from workreg_store.database import Connection, fetch

# Restoring a dump creates the table anew, under another object id or in another database. After a promotion,
# the new timeline is in the record of recovery until the first checkpoint has it.
_NOW = """
SELECT (SELECT oid FROM pg_database WHERE datname = current_database()) || ' ' || 'audit'::regclass::oid
           AS identity,
       system_identifier || ' ' || greatest(timeline_id, min_recovery_end_timeline) AS timeline,
       (SELECT count(*) FROM pg_indexes WHERE schemaname = current_schema())
           + (SELECT count(*) FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
              WHERE relnamespace = to_regnamespace(quote_ident(current_schema()))) AS parts
FROM pg_control_system(), pg_control_checkpoint(), pg_control_recovery()
"""

_COMPARE = f"""
SELECT count(*) FILTER (WHERE was.identity <> now.identity OR was.timeline <> now.timeline) > 0,
       count(*) FILTER (WHERE was.identity = now.identity OR COALESCE(was.parts, 0) <= now.parts) > 0,
       count(*) FILTER (WHERE was.identity = 'restored without copies') > 0
FROM database_identity was, ({_NOW}) now
"""

_REMEMBER = f"WITH forgotten AS (DELETE FROM database_identity) INSERT INTO database_identity {_NOW}"

# If a restore went unnoticed while NATS had no copies, those that it has now were made from the backup.
_MARK = """
WITH forgotten AS (DELETE FROM database_identity RETURNING *), ended AS (DELETE FROM epochs RETURNING *)
INSERT INTO database_identity SELECT CASE
    WHEN EXISTS (SELECT FROM ended WHERE server = server_identity() AND NOT had_copies)
        OR EXISTS (SELECT FROM forgotten WHERE identity = 'restored without copies')
    THEN 'restored without copies' ELSE 'restored' END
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

_HAS_BEGUN = "SELECT FROM epochs WHERE server = server_identity()"

# Workers may hold revisions and versions that the database has lost. The clock in microseconds is past them
# all, so no worker takes a later policy for the one that it has, or saves what it worked out before.
_BEGIN = """
WITH ended AS (DELETE FROM epochs), now AS (
    SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint AS number
), policies AS (
    UPDATE orgs SET revision = greatest(revision + 1, number) FROM now
), overlaps_of_scopes AS (
    UPDATE overlap_versions SET version = greatest(version + 1, number) FROM now
), announced AS (
    INSERT INTO outbox (org, type, item_id) SELECT id, 'resync', gen_random_uuid() FROM orgs
)
INSERT INTO epochs VALUES (clock_timestamp(), server_identity(), %(had_copies)s)
"""


class RestoreSigns(NamedTuple):
    """A database that `was_restored` may have lost writes. It is not `whole` while a dump is being loaded."""

    was_restored: bool
    is_whole: bool
    copies_are_of_the_backup: bool


async def compare(conn: Connection) -> RestoreSigns:
    """Compares the database with the one that `remember` last saw."""
    [record] = await fetch(conn, _COMPARE, {})
    return RestoreSigns(*record)


async def remember(conn: Connection) -> None:
    await conn.execute(_REMEMBER)


async def mark(conn: Connection) -> None:
    """Records a restore that cannot be noticed. Nothing is served until it has been completed."""
    await conn.execute(_MARK)


async def skip_cursors(conn: Connection) -> None:
    await conn.execute(_SKIP_CURSORS)


async def has_epoch(conn: Connection) -> bool:
    return bool(await fetch(conn, _HAS_BEGUN, {}))


async def begin_epoch(conn: Connection, *, had_copies: bool) -> None:
    """An epoch lasts from one start, recovery, promotion or restore of the database to the next.

    Hosts are told of each, since a start from a copy of the disk looks like any other.
    """
    await conn.execute(_BEGIN, {"had_copies": had_copies})
