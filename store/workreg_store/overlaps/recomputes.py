"""Requests to recompute an item's overlaps. Each change of an item makes one, in its own transaction."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import psycopg
from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.views import Level, Risk
from workreg_rules.model import Cause, ItemRow, Slots
from workreg_rules.overlaps.acknowledging import EarlierAcknowledgement
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.database import Connection, as_array, as_json, fetch, fetch_json
from workreg_store.overlaps import overlaps

_REPOS_DUE = """
SELECT org, repo FROM recomputes WHERE due_at <= now() - make_interval(secs => %(overdue_seconds)s)
GROUP BY org, repo ORDER BY min(id)
"""

_LEASE = """
SELECT COALESCE(
    lease_batch(%(org)s, %(repo)s, %(most)s, %(most_ended)s, make_interval(days => %(days)s)), 'null')
"""

_RELEASE = "UPDATE overlap_versions SET leased_until = '-infinity' WHERE org = %(org)s AND scope = %(repo)s"

_SAVE = """
SELECT save_batch(
    %(org)s, %(repo)s, %(versions)s::json, %(done)s::bigint[],
    %(sides)s::json, %(ends)s::json, %(events)s::json, %(entries)s::jsonb, %(logged)s::json,
    %(crowds)s::json, %(thinned)s::uuid[], %(revisit)s::uuid[], %(left_by_a_partner)s::uuid[],
    %(revisit_slots)s::json)
"""

_REQUEST = """
INSERT INTO recomputes (org, repo, declared_by, item_id)
SELECT org, repo, declared_by, id FROM items WHERE id = ANY(%(ids)s::uuid[])
RETURNING id
"""

_OF_ITEM = "SELECT id FROM recomputes WHERE item_id = %(id)s"

_WAITING = "SELECT count(*), max(failed) FROM recomputes WHERE id = ANY(%(ids)s::bigint[])"

# Each failure doubles the wait, up to about a quarter of an hour.
_RECORD_FAILURE = """
UPDATE recomputes SET failed = failed + 1, due_at = now() + make_interval(secs => 2 ^ least(failed, 10))
WHERE item_id = %(id)s
"""


class RecomputeRequest(Struct, frozen=True, array_like=True):
    """`added_slots` is set if only those areas need be compared, as when the change did nothing but add them.

    With `only_crowds`, the item has not changed, but a crowd of which it left someone out has thinned.
    """

    id: int
    item_id: str
    background: bool
    added_slots: Slots | None
    trace: str | None
    at: datetime
    only_crowds: bool = False


def cause_of(requests: Sequence[RecomputeRequest]) -> Cause:
    """Takes one item's requests in their order."""
    changes = [each for each in requests if not each.background]
    return Cause(changes[-1].trace, changes[0].at) if changes else Cause()


class EndedItem(Struct, frozen=True, array_like=True):
    row: ItemRow
    requests: list[RecomputeRequest]


class OpenOverlap(Struct, frozen=True, array_like=True, gc=False):
    id: str
    level: Level
    risk: Risk


class Lease(Struct, frozen=True, array_like=True):
    """The requests to serve, and the versions of the stored overlaps from which their work starts.

    `partners` maps each item to those with which it has open overlaps, and those to the overlaps. The items
    in `ended` are handed over: their requests are the caller's to serve, and that needs no lease.
    """

    repo_version: int
    services_version: int
    org_revision: int
    requests: list[RecomputeRequest]
    partners: dict[str, dict[str, OpenOverlap]]
    acknowledgements: list[EarlierAcknowledgement]
    ended: list[EndedItem]


async def repos_due(conn: Connection, overdue_seconds: float = 0) -> list[tuple[str, str]]:
    """Returns each organisation and repository with a request that has been due for this long."""
    return await fetch(conn, _REPOS_DUE, {"overdue_seconds": overdue_seconds})


async def lease(conn: Connection, org: str, repo: str, most_items: int, most_ended: int) -> Lease | None:
    """Returns nothing while another worker has the repository's lease."""
    days = limits.ACKNOWLEDGEMENT_CARRY_DAYS
    parameters = {"org": org, "repo": repo, "most": most_items, "most_ended": most_ended, "days": days}
    found: list[Lease | None] = await fetch_json(conn, _LEASE, parameters, Lease | None)
    return found[0]


async def release(conn: Connection, org: str, repo: str) -> None:
    await conn.execute(_RELEASE, {"org": org, "repo": repo})


async def save(
    conn: Connection,
    repo: str,
    versions: Mapping[str, int],
    done: Sequence[RecomputeRequest],
    changes: OverlapChanges,
) -> bool | None:
    """Returns whether the repository has more requests that are due.

    It saves and returns nothing if a scope has another version by now, or an overlap to end has changed.
    """
    parameters = {
        **overlaps.parameters_of(changes),
        "repo": repo,
        "versions": as_json(versions),
        "done": as_array([request.id for request in done]),
        "crowds": as_json(changes.crowds),
        "thinned": as_array(changes.thinned),
        "revisit": as_array(changes.revisit),
        "left_by_a_partner": as_array(changes.left_by_a_partner),
        "revisit_slots": as_json(changes.revisit_slots),
    }
    try:
        [(has_more,)] = await fetch(conn, _SAVE, parameters)
    except (psycopg.errors.SerializationFailure, psycopg.errors.DeadlockDetected):
        if versions:
            await release(conn, changes.org.id, repo)
        return None
    return None if has_more is None else bool(has_more)


async def request(conn: Connection, item_ids: Collection[str]) -> list[int]:
    """Asks for these items to be recomputed, and returns the ids of the requests."""
    return [id_ for (id_,) in await fetch(conn, _REQUEST, {"ids": as_array(item_ids)})]


async def of_item(conn: Connection, item_id: str) -> list[int]:
    return [id_ for (id_,) in await fetch(conn, _OF_ITEM, {"id": item_id})]


async def waiting(conn: Connection, request_ids: Collection[int]) -> tuple[int, int]:
    """Returns how many of the requests still wait, and how often the worst of them has failed."""
    [(count, failures)] = await fetch(conn, _WAITING, {"ids": as_array(request_ids)})
    return count, failures or 0


async def record_failure(conn: Connection, item_id: str) -> None:
    await conn.execute(_RECORD_FAILURE, {"id": item_id})
