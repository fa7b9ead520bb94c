"""The locks under which overlaps are written. Any two items that overlap share one."""

from collections.abc import Iterable

from workreg_contracts.matching.hashing import HashedArea
from workreg_store.database import Connection, fetch, locking

_SERVICE_LOCKS = 63

_OF_REPO = "concat_ws(' ', 'repo', org, repo)"
_OF_SERVICES = f"""ARRAY(
    SELECT concat_ws(' ', 'service', org, n) FROM generate_series(0, {_SERVICE_LOCKS - 1}) n
    WHERE service_locks <> 0 AND service_locks >> n & 1 = 1 ORDER BY n)"""

_LOCK_ITEM = f"""
SELECT repo, service_locks, ({locking(f"{_OF_REPO} || {_OF_SERVICES}")}) FROM items i
WHERE id = %(id)s AND (NOT %(if_stale)s OR EXISTS (SELECT FROM recomputes WHERE item_id = %(id)s))
"""

_LOCK_REPOS = locking(
    f"ARRAY(SELECT {_OF_REPO} FROM unnest(%(repos)s::text[]) repo, CAST(%(org)s AS text) org ORDER BY repo)"
)


def service_locks(areas: Iterable[HashedArea]) -> int:
    """Service names share a fixed number of locks, so that no item needs thousands."""
    return sum({1 << area.hash[0] % _SERVICE_LOCKS for area in areas if area.shape == "service"})


async def lock_item(conn: Connection, item_id: str, *, if_stale: bool = False) -> tuple[str, int] | None:
    """Its repository's and then its services', in order. Returns what they were, if it took any."""
    records = await fetch(conn, _LOCK_ITEM, {"id": item_id, "if_stale": if_stale})
    return records[0][:2] if records else None


async def lock_repos(conn: Connection, org: str, repos: Iterable[str]) -> None:
    await conn.execute(_LOCK_REPOS, {"org": org, "repos": list(repos)})
