"""Who has asked for other people's item events."""

from collections.abc import Collection
from datetime import datetime

from workreg_contracts import limits
from workreg_store.database import Connection, fetch

EVERY_REPO = ""

_RENEW = """
INSERT INTO watches (org, repo, principal, expires_at)
SELECT %(org)s, %(repo)s, %(principal)s, clock_timestamp() + make_interval(secs => %(seconds)s)
WHERE %(most)s > (
    SELECT count(*) FROM watches
    WHERE org = %(org)s AND principal = %(principal)s AND repo <> %(repo)s AND expires_at > now())
ON CONFLICT (org, repo, principal) DO UPDATE SET expires_at = excluded.expires_at
RETURNING expires_at
"""

_WATCHERS = """
SELECT repo, array_agg(principal) FROM watches
WHERE org = %(org)s AND repo = ANY(%(repos)s) AND expires_at > now() GROUP BY repo
"""


async def renew(conn: Connection, org: str, principal: str, repo: str) -> datetime | None:
    """Returns nothing if the principal already has as many watches as it may."""
    bounds = {"seconds": limits.WATCH_SECONDS, "most": limits.WATCHES_PER_PRINCIPAL}
    records = await fetch(conn, _RENEW, {"org": org, "principal": principal, "repo": repo, **bounds})
    return records[0][0] if records else None


async def watchers(conn: Connection, org: str, repos: Collection[str]) -> dict[str, list[str]]:
    """Returns the watchers of each repository. Those who watch them all are under `EVERY_REPO`."""
    return dict(await fetch(conn, _WATCHERS, {"org": org, "repos": [EVERY_REPO, *repos]}))


async def forget_expired(conn: Connection) -> None:
    await conn.execute("DELETE FROM watches WHERE expires_at <= now()")
