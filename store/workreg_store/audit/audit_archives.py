"""Choosing the audit's entries that are old enough to archive, and deleting them afterwards."""

from typing import NamedTuple

from workreg_store.database import Connection, fetch

_NEWEST = "SELECT COALESCE(max(position), 0) FROM audit WHERE org = %(org)s AND position IS NOT NULL"

# Entries are taken only from the start, so that what is left has no gaps.
_OLDEST = """
SELECT min(position), max(position), count(*) FROM (
    SELECT position, bool_and(at < now() - make_interval(days => %(days)s)) OVER (ORDER BY position) AS is_old
    FROM (SELECT position, at FROM audit WHERE org = %(org)s AND position <= %(newest)s
          ORDER BY position LIMIT %(limit)s) first) oldest
WHERE is_old HAVING count(*) > 0
"""

_MARK = """
INSERT INTO audit_logs (org, archived) VALUES (%(org)s, %(last)s)
ON CONFLICT (org) DO UPDATE SET archived = excluded.archived
"""

_DELETE = "DELETE FROM audit WHERE org = %(org)s AND position BETWEEN %(first)s AND %(last)s"

_ARCHIVED = "SELECT COALESCE(max(archived), 0) FROM audit_logs WHERE org = %(org)s"


class Span(NamedTuple):
    """`first` and `last` are positions."""

    first: int
    last: int
    entries: int


async def newest(conn: Connection, org: str) -> int:
    [(position,)] = await fetch(conn, _NEWEST, {"org": org})
    return int(position)


async def oldest(conn: Connection, org: str, days: int, newest: int, limit: int) -> Span | None:
    records = await fetch(conn, _OLDEST, {"org": org, "days": days, "newest": newest, "limit": limit})
    return Span(*records[0]) if records else None


async def drop(conn: Connection, org: str, span: Span) -> None:
    parameters = {"org": org, "first": span.first, "last": span.last}
    await conn.execute(_MARK, parameters)
    await conn.execute(_DELETE, parameters)


async def archived(conn: Connection, org: str) -> int:
    """Returns the position of the last entry that has been archived, or 0."""
    [(position,)] = await fetch(conn, _ARCHIVED, {"org": org})
    return int(position)
