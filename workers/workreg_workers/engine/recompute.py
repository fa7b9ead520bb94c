"""Bringing a repository's stored overlaps up to date with the items that have changed.

A recomputation leases the repository, matches in memory with no transaction open, and saves its results
in one statement. It is saved only if nobody else has written the repository's overlaps since the lease began.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial

from workreg_contracts import reasons
from workreg_contracts.errors import Code, WorkError
from workreg_rules.items.area_index import Holder
from workreg_rules.model import SERVICES, ItemRow, Sides
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps import crowds, git_conflicts
from workreg_rules.overlaps.acknowledging import EarlierAcknowledgement
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.database import Connection, is_outage
from workreg_store.items import items
from workreg_store.overlaps import overlaps, recomputes
from workreg_store.overlaps.recomputes import EndedItem, Lease, RecomputeRequest
from workreg_workers.engine.ending import end_overlaps
from workreg_workers.engine.planning import Plan
from workreg_workers.engine.saving import Overtaken, record_failure, save
from workreg_workers.engine.search import Search
from workreg_workers.runtime.threads import MATCHES_INLINE, in_thread
from workreg_workers.services import Services

# A change is small if it has no more than this many areas and overlaps to go through.
_SMALL = 10
_LONGEST_DELAY = timedelta(milliseconds=250)
# A batch is saved once it reaches any of these, so that no warning waits long for the others in it.
_MOST_ITEMS = 100
_MOST_PAIRS = 100
_MOST_SECONDS = 0.015

_PAIRS_INLINE = 60
_MOST_ENDED = 20
_WAIT_SECONDS = 10

TakeEnded = Callable[[list[EndedItem]], None]


async def recompute(services: Services, org_id: str, repo: str, take_ended: TakeEnded | None) -> bool:
    """Serves one batch of the repository's requests. Returns whether this worker should serve another.

    `take_ended` is given items that have ended, and must have their overlaps ended.
    """
    try:
        return await _serve_batch(services, org_id, repo, _MOST_ITEMS, take_ended)
    except Exception as error:
        if is_outage(error):
            raise
    # Items are now served one at a time. Then one that always fails holds up none of the others, and other
    # writers have little time in which to void a save.
    for _ in range(_MOST_ITEMS):
        if not await _serve_batch(services, org_id, repo, 1, None):
            return False
    return True


async def recompute_and_end(services: Services, org_id: str, repo: str) -> bool:
    """As `recompute`, but it also ends the overlaps of the items that have ended."""
    ended: list[EndedItem] = []
    has_more = await recompute(services, org_id, repo, ended.extend)
    return await end_overlaps(services, repo, ended) if ended else has_more


async def wait_for(services: Services, org_id: str, repo: str, request_ids: Collection[int]) -> None:
    """Returns once these requests are served, by this worker or by another."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while request_ids:
        has_more = await recompute_and_end(services, org_id, repo)
        async with services.db.connection() as conn:
            waiting, failures = await recomputes.waiting(conn, request_ids)
        if not waiting:
            return
        if failures or time.monotonic() > deadline:
            raise WorkError(Code.UNAVAILABLE, "the overlaps could not be brought up to date")
        await asyncio.sleep(0 if has_more else 0.01)


async def _serve_batch(
    services: Services, org_id: str, repo: str, most_items: int, take_ended: TakeEnded | None
) -> bool:
    async with services.db.connection() as conn:
        lease = await recomputes.lease(conn, org_id, repo, most_items, _MOST_ENDED if take_ended else 0)
    if not (lease and (lease.requests or lease.ended)):
        return False
    try:
        async with services.db.connection() as conn:
            org = await services.organisations.current(conn, org_id, lease.org_revision)
        if take_ended and lease.ended:
            take_ended(lease.ended)
        return bool(lease.requests) and await _serve(services, org, repo, lease)
    except Overtaken:
        if most_items > 1:
            raise
        return True
    except Exception as error:
        is_the_items_fault = most_items == 1 and not is_outage(error)
        with suppress(WorkError):
            if is_the_items_fault:
                await record_failure(services, lease.requests[0].item_id, error)
            async with services.db.connection() as conn:
                await recomputes.release(conn, org_id, repo)
        if not is_the_items_fault:
            raise
        return True


async def _serve(services: Services, org: Organisation, repo: str, lease: Lease) -> bool:
    search = await Search.begin(services, org, repo)
    with crowds.thinned(search.index) as thinned:
        changes, done = await _plan(services, org, lease, search, thinned)
        versions, rows = {repo: lease.repo_version}, changes.items
        if any(rows[each.item_id].has_services for each in lease.requests if each.item_id in rows):
            versions[SERVICES] = lease.services_version
        return await save(services, repo, search.index, changes, done, versions)


async def _plan(
    services: Services, org: Organisation, lease: Lease, search: Search, thinned: set[str]
) -> tuple[OverlapChanges, list[RecomputeRequest]]:
    """`thinned` has the items that left someone out of a crowd which has since thinned."""
    holders = search.index.holders
    requests = next_items(lease, holders)
    if any(holders[item_id].row.has_services for item_id in requests if item_id in holders):
        await search.include_services()

    plan, done = Plan(search, lease.partners), list[RecomputeRequest]()
    deadline = time.monotonic() + _MOST_SECONDS
    for item_id, own in requests.items():
        await plan.add(item_id, own)
        done += own
        if len(plan.decisions) >= _MOST_PAIRS or time.monotonic() > deadline:
            break
        await asyncio.sleep(0)

    stored, rows = await items.abandoning_expired(services.db, partial(_read_for, plan))
    changes = OverlapChanges(org, rows, crowds=plan.crowds)
    applying = partial(_apply, changes, plan, stored, lease.acknowledgements)
    places = sum(len(each.shared.places) for each in plan.decisions.values() if each.shared)
    is_long = len(plan.decisions) > _PAIRS_INLINE or places > MATCHES_INLINE
    await in_thread(org.id, "", applying, only_if=is_long)
    changes.thinned = thinned - plan.compared_whole
    changes.revisit = {holder.row.id for holder in plan.with_an_old_suggestion} - plan.compared_whole
    for side in changes.weakened:
        if side.item_id not in plan.compared_whole and (holder := search.holder(side.item_id)):
            plan.revisit(holder, crowds.stood_for(holder, side, rows[side.other_id]))
    changes.revisit_slots = {
        each.row.id: each.item.slots_of(own) for each, own in plan.areas_to_revisit.items()
    }
    return changes, done


async def _read_for(plan: Plan, conn: Connection) -> tuple[dict[tuple[str, str], Sides], dict[str, ItemRow]]:
    """Reads the stored overlaps that the plan touches, and those of their items that it lacks."""
    touched = [plan.partners.get(each.item_id, {}).get(each.other_id) for each in plan.decisions.values()]
    found = await overlaps.by_id(conn, [each.id for each in touched if each]) if any(touched) else []
    stored = {(sides[0].item_id, sides[0].other_id): sides for sides in found}
    return stored, plan.rows | await items.by_id(conn, {item_id for item_id, _ in stored} - plan.rows.keys())


def _apply(
    changes: OverlapChanges,
    plan: Plan,
    stored: dict[tuple[str, str], Sides],
    earlier: list[EarlierAcknowledgement],
) -> None:
    for item_id, other_id, shared, cause in plan.decisions.values():
        changes.cause, before = cause, stored.get((item_id, other_id))
        if before and not shared and before[0].reason == reasons.GIT_CONFLICT and not before[0].end_reason:
            both = changes.items[item_id], changes.items[other_id]
            shared = git_conflicts.shared(changes.org, *both) if all(row.live for row in both) else None
        if before and shared:
            changes.update(before, shared)
        elif before:
            if not before[0].end_reason:  # The other item has ended, and its ends were saved first.
                changes.end(before)
        elif shared:
            changes.open(changes.items[item_id], changes.items[other_id], shared, earlier)


def next_items(lease: Lease, holders: Mapping[str, Holder]) -> dict[str, list[RecomputeRequest]]:
    """Returns requests by item. Large changes are left for the next batch, unless one has waited too long."""
    requests: dict[str, list[RecomputeRequest]] = {}
    for request in lease.requests:
        requests.setdefault(request.item_id, []).append(request)
    small = {
        item_id: own
        for item_id, own in requests.items()
        if not all(each.background for each in own) and _size(lease, own, holders.get(item_id)) <= _SMALL
    }
    overdue = max(each.at for each in lease.requests) - _LONGEST_DELAY
    has_waited = any(each.at < overdue for each in lease.requests if each.item_id not in small)
    return small if small and not has_waited else requests


def _size(lease: Lease, requests: list[RecomputeRequest], holder: Holder | None) -> int:
    if holder and all(each.added_slots is not None for each in requests):
        return sum(len(slots) for each in requests for slots in (each.added_slots or {}).values())
    return len(lease.partners.get(requests[0].item_id, ())) + (holder.item.area_count if holder else 0)
