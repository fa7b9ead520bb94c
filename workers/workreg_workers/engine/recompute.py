"""Bringing a repository's stored overlaps up to date with the items that have changed.

A recomputation leases the repository, matches in memory with no transaction open, and saves its results
in one statement. It is saved only if nobody else has written the repository's overlaps since the lease began.
"""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from itertools import groupby

import structlog

from workreg_contracts.errors import Code, WorkError
from workreg_rules import crowds
from workreg_rules.acknowledging import EarlierAcknowledgement
from workreg_rules.area_index import Holder
from workreg_rules.model import SERVICES, ItemRow, Sides
from workreg_rules.organisation import Organisation
from workreg_rules.overlap_changes import OverlapChanges
from workreg_store import items, overlaps, recomputes
from workreg_store.database import Connection, is_outage
from workreg_store.recomputes import Lease, Request
from workreg_workers import metrics
from workreg_workers.engine.planning import Plan
from workreg_workers.engine.search import Search
from workreg_workers.services import Services
from workreg_workers.threads import in_thread

log = structlog.get_logger()

# A batch is saved once it reaches any of these, so that no warning waits long for the others in it.
_MOST_ITEMS = 100
_MOST_PAIRS = 400
_MOST_SECONDS = 0.05

_PAIRS_INLINE = 60
_WAIT_SECONDS = 10


class _Overtaken(Exception):
    """Someone else wrote the overlaps while a batch was being worked out, so it was not saved."""


async def recompute(services: Services, org_id: str, repo: str) -> bool:
    """Serves one batch of the repository's requests. Returns whether this worker should serve another."""
    try:
        return await _serve_batch(services, org_id, repo, _MOST_ITEMS)
    except Exception as error:
        if is_outage(error):
            raise
    # Items are now served one at a time. Then one that always fails holds up none of the others, and other
    # writers have little time in which to void a save.
    for _ in range(_MOST_ITEMS):
        if not await _serve_batch(services, org_id, repo, 1):
            return False
    return True


async def wait_for(services: Services, org_id: str, repo: str, request_ids: Collection[int]) -> None:
    """Returns once these requests are served, by this worker or by another."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while request_ids:
        has_more = await recompute(services, org_id, repo)
        async with services.db.connection() as conn:
            waiting, failures = await recomputes.waiting(conn, request_ids)
        if not waiting:
            return
        if failures or time.monotonic() > deadline:
            raise WorkError(Code.UNAVAILABLE, "the overlaps could not be brought up to date")
        await asyncio.sleep(0 if has_more else 0.01)


async def _serve_batch(services: Services, org_id: str, repo: str, most_items: int) -> bool:
    async with services.db.connection() as conn:
        lease = await recomputes.lease(conn, org_id, repo, most_items)
    if not (lease and lease.requests):
        return False
    try:
        return await _serve(services, org_id, repo, lease)
    except _Overtaken:
        if most_items > 1:
            raise
        return True
    except Exception as error:
        is_the_items_fault = most_items == 1 and not is_outage(error)
        with suppress(WorkError):
            async with services.db.connection() as conn:
                if is_the_items_fault:
                    await recomputes.record_failure(conn, lease.requests[0].item_id)
                await recomputes.release(conn, org_id, repo)
        if not is_the_items_fault:
            raise
        log.warning("overlap.recompute_failed", item=lease.requests[0].item_id, exc_info=error)
        metrics.FAILED_NOTICES.labels("recompute").inc()
        return True


async def _serve(services: Services, org_id: str, repo: str, lease: Lease) -> bool:
    async with services.db.connection() as conn:
        org = await services.organisations.current(conn, org_id, lease.org_revision)
    search = await Search.begin(services, org, repo)
    places, search.index.lost_a_holder = search.index.lost_a_holder, set()
    try:
        return await _plan_and_save(services, org, repo, lease, search, crowds.thinned(search.index, places))
    except Exception:
        search.index.lost_a_holder |= places
        raise


async def _plan_and_save(
    services: Services, org: Organisation, repo: str, lease: Lease, search: Search, thinned: set[Holder]
) -> bool:
    """`thinned` has the items that left someone out of a crowd which has since thinned."""
    requests = {item_id: list(own) for item_id, own in groupby(lease.requests, lambda each: each.item_id)}
    holders = search.index.holders
    if any(holders[item_id].row.has_services for item_id in requests if item_id in holders):
        await search.include_services()

    absent = {}
    if absent_ids := requests.keys() - holders.keys():
        absent = await items.abandoning_expired(services.db, lambda conn: items.by_id(conn, absent_ids))
    plan, done = Plan(search, lease.partners, absent), list[Request]()
    deadline = time.monotonic() + _MOST_SECONDS
    for item_id, own in requests.items():
        await plan.add(item_id, own)
        done += own
        if len(plan.decisions) >= _MOST_PAIRS or time.monotonic() > deadline:
            break
        await asyncio.sleep(0)

    stored, rows = await items.abandoning_expired(services.db, partial(_read_for, plan))
    applying = partial(_changes_of, org, plan, stored, rows, lease.acknowledgements)
    changes = await in_thread(org.id, "", applying, only_if=len(plan.decisions) > _PAIRS_INLINE)
    changes.revisit = {
        holder.row.id for holder in thinned | plan.with_an_old_suggestion
    } - plan.compared_whole
    versions = {repo: lease.repo_version}
    if any(rows[each.item_id].has_services for each in done if each.item_id in rows):
        versions[SERVICES] = lease.services_version

    async with services.db.connection() as conn:
        is_saved, has_more = await recomputes.save(conn, repo, versions, done, changes)
    if not is_saved:
        raise _Overtaken
    services.nudge_relay()
    return has_more


async def _read_for(plan: Plan, conn: Connection) -> tuple[dict[tuple[str, str], Sides], dict[str, ItemRow]]:
    """Reads the stored overlaps that the plan touches, and those of their items that it lacks."""
    ids = [plan.partners.get(each.item_id, {}).get(each.other_id) for each in plan.decisions.values()]
    found = await overlaps.by_id(conn, list(filter(None, ids))) if any(ids) else []
    stored = {(sides[0].item_id, sides[0].other_id): sides for sides in found}
    return stored, plan.rows | await items.by_id(conn, {item_id for item_id, _ in stored} - plan.rows.keys())


def _changes_of(
    org: Organisation,
    plan: Plan,
    stored: dict[tuple[str, str], Sides],
    rows: dict[str, ItemRow],
    earlier: list[EarlierAcknowledgement],
) -> OverlapChanges:
    changes = OverlapChanges(org, rows, crowds=plan.crowds)
    for item_id, other_id, shared, cause in plan.decisions.values():
        changes.cause, before = cause, stored.get((item_id, other_id))
        if before and shared:
            changes.update(before, shared)
        elif before:
            changes.end(before)
        elif shared:
            changes.open(rows[item_id], rows[other_id], shared, earlier)
    return changes
