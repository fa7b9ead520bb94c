"""The names under which repositories are stored."""

from workreg_store.database import Connection, fetch

_LIVE = "SELECT DISTINCT org, repo FROM items WHERE ended_at IS NULL ORDER BY org, repo"

# The recursion steps through the index from one name to the next, so it does not read every ended item.
_ALL = """
WITH RECURSIVE ended AS (
    (SELECT org, repo FROM items WHERE ended_at IS NOT NULL ORDER BY org, repo LIMIT 1)
    UNION ALL
    SELECT following.* FROM ended, LATERAL (
        SELECT org, repo FROM items WHERE ended_at IS NOT NULL AND (org, repo) > (ended.org, ended.repo)
        ORDER BY org, repo LIMIT 1) following
)
SELECT org, repo FROM ended
UNION SELECT org, repo FROM items WHERE ended_at IS NULL
UNION SELECT org, repo FROM code_indexes WHERE committed
UNION SELECT org, repo FROM ledger_entries WHERE standing
"""


async def with_live_items(conn: Connection) -> list[tuple[str, str]]:
    """Returns pairs of an organisation and a repository."""
    return await fetch(conn, _LIVE, {})


async def stored(conn: Connection) -> list[tuple[str, str]]:
    """Returns pairs of an organisation and a repository."""
    return await fetch(conn, _ALL, {})
