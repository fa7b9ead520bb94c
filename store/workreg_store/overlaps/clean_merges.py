"""The pairs of branches whose last verdict from git was clean."""

from collections.abc import Collection, Iterable

from workreg_contracts import limits
from workreg_rules.model import ItemRow
from workreg_rules.overlaps.git_conflicts import BranchPair
from workreg_store.database import Connection, as_json, fetch

# Two writers that insert in one order cannot deadlock.
_RECORD = """
INSERT INTO clean_merges (item_id, other_id, org, repo, pair)
SELECT DISTINCT (each ->> 0)::uuid, (each ->> 1)::uuid, %(org)s, each ->> 2, each ->> 3
FROM json_array_elements(%(merges)s::json) AS each ORDER BY 1, 2
ON CONFLICT DO NOTHING
"""

_AMONG = "SELECT repo, pair FROM clean_merges WHERE org = %(org)s AND pair = ANY(%(digests)s::text[])"

_FORGET = "DELETE FROM clean_merges WHERE org = %(org)s AND repo = %(repo)s AND pair = %(digest)s"

# An acknowledgement is given while both items are live, so none outlasts this.
_FORGET_OLD = """
DELETE FROM clean_merges WHERE merged_at <= now() - make_interval(days => %(days)s) AND 2 > (
    SELECT count(*) FROM items
    WHERE id IN (item_id, other_id) AND COALESCE(ended_at, now()) > now() - make_interval(days => %(days)s))
"""


async def record(conn: Connection, org: str, merged: Iterable[tuple[ItemRow, ItemRow]]) -> None:
    merges = [(*sorted(item.id for item in items), *BranchPair.of(*items)) for items in merged]
    await conn.execute(_RECORD, {"org": org, "merges": as_json(merges)})


async def among(conn: Connection, org: str, pairs: Collection[BranchPair]) -> set[BranchPair]:
    found = await fetch(conn, _AMONG, {"org": org, "digests": [pair.digest for pair in pairs]})
    return {BranchPair(*record) for record in found}.intersection(pairs)


async def forget(conn: Connection, org: str, pair: BranchPair) -> None:
    await conn.execute(_FORGET, {"org": org, **pair._asdict()})


async def forget_old(conn: Connection) -> None:
    await conn.execute(_FORGET_OLD, {"days": limits.ACKNOWLEDGEMENT_CARRY_DAYS})
