"""An epoch lasts from one start, recovery, promotion or restore of the database to the next."""

from workreg_store.database import Connection, fetch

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
)
INSERT INTO epochs VALUES (clock_timestamp(), server_identity(), %(had_copies)s)
"""


async def has_begun(conn: Connection) -> bool:
    return bool(await fetch(conn, _HAS_BEGUN, {}))


async def begin(conn: Connection, *, had_copies: bool) -> None:
    await conn.execute(_BEGIN, {"had_copies": had_copies})
