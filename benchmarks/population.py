"""Filling a registry with live items whose areas are those of real branches."""

import asyncio
import random
from collections.abc import Sequence
from pathlib import Path

import psycopg
from replay import read

from workreg import Client

BUSIEST, TEMPLATE = "bench/busiest", "bench/template"
IN_THE_BUSIEST, IN_EACH_OTHER = 500, 50
_LONGEST_BRANCH = 46  # the 99th percentile of real ones; longer sides are the default branch

_NEW_ID = "md5({0}::text || n)::uuid"
_COPIES = "generate_series(%(first)s::int, %(last)s::int) n"
_ITEM_COLUMNS = """org, kind, owner, declared_by, fingerprint, created_at, updated_at, expires_at, sweep_at,
    declared_order, observed_order, declared_sensitive, observed_sensitive"""
_COPY_ITEMS = f"""
INSERT INTO items (id, root_id, repo, idempotency_key, status, ended_at, {_ITEM_COLUMNS})
SELECT {_NEW_ID.format("id")}, {_NEW_ID.format("id")}, {{repo}}, idempotency_key || n, {{life}},
       {_ITEM_COLUMNS}
FROM items, {_COPIES} WHERE repo = 'github.com/{TEMPLATE}'
"""
_COPY_AREAS = f"""
INSERT INTO areas (item_id, source, slot, org, shape, kind, value, hash, index_key)
SELECT {_NEW_ID.format("item_id")}, source, slot, a.org, shape, a.kind, value, hash, index_key
FROM areas a JOIN items i ON i.id = item_id, {_COPIES} WHERE repo = 'github.com/{TEMPLATE}' AND {{which}}
"""
_COPY_OVERLAPS = f"""
INSERT INTO overlap_sides (id, item_id, other_id, level, risk, shared_count, shared_areas, version, digest)
SELECT {", ".join(map(_NEW_ID.format, ("s.id", "item_id", "other_id")))},
       level, risk, shared_count, shared_areas, s.version, digest
FROM overlap_sides s JOIN items i ON i.id = item_id, {_COPIES}
WHERE repo = 'github.com/{TEMPLATE}' AND risk <> 'low'
"""


class Branches:
    """The paths that real branches changed, and so with the real skew towards hot files."""

    def __init__(self, files: Sequence[Path]) -> None:
        sides = {tuple(side.paths) for file in files for pair in read(file) for side in (pair.a, pair.b)}
        self._all = sorted(side for side in sides if 0 < len(side) <= _LONGEST_BRANCH)
        self.chance = random.Random(1)

    def branch(self) -> list[str]:
        return list(self.chance.choice(self._all))

    def some_paths(self, count: int) -> list[str]:
        """Those of as many branches as it takes."""
        found: dict[str, None] = {}
        while len(found) < count:
            found |= dict.fromkeys(self.chance.choice(self._all))
        return list(found)[:count]


def other_repo(number: int) -> str:
    return f"{TEMPLATE}-{number}"


async def declare_originals(hosts: Sequence[Client], branches: Branches) -> None:
    """One repository of each size is declared for real. The others are copies, made in the database."""
    room = asyncio.Semaphore(8)

    async def declare(number: int, repo: str) -> None:
        async with room:
            await hosts[number % len(hosts)].declare(
                repo, branch=f"b{number}", intent="an ordinary change", observed_areas=branches.branch()
            )

    repos = [BUSIEST] * IN_THE_BUSIEST + [TEMPLATE] * IN_EACH_OTHER
    await asyncio.gather(*(declare(number, repo) for number, repo in enumerate(repos)))


def copy_up_to(database_url: str, live: int, ended: int) -> int:
    """Returns how many other repositories there are. A hundred of them share the ended items."""
    count = (live - IN_THE_BUSIEST) // IN_EACH_OTHER - 1
    with psycopg.connect(database_url, autocommit=True) as db:
        copies = {"first": 1, "last": count}
        db.execute(_COPY_ITEMS.format(repo="repo || '-' || n", life="status, ended_at"), copies)
        db.execute(_COPY_AREAS.format(which="true"), copies)
        db.execute(_COPY_OVERLAPS, copies)
        copies = {"first": count + 1, "last": count + ended // IN_EACH_OTHER}
        repo = f"CASE WHEN mod(n, 100) = 0 THEN 'github.com/{BUSIEST}' ELSE repo || '-' || mod(n, 100) END"
        db.execute(_COPY_ITEMS.format(repo=repo, life="'finished', now()"), copies)
        db.execute(_COPY_AREAS.format(which="slot = 0"), copies)
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")
    return count
