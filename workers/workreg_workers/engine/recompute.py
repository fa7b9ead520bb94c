"""Bringing a repository's stored overlaps up to date with the items that have changed.

A recomputation leases the repository, matches in memory with no transaction open, and saves its results
in one statement. It is saved only if nobody else has written the repository's overlaps since the lease began.
"""

import asyncio
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from functools import partial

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
from workreg_store.recomputes import Lease, Request, Saving
from workreg_workers import metrics
from workreg_workers.engine.batches import next_items
from workreg_workers.engine.planning import Plan
from workreg_workers.engine.search import Search
from workreg_workers.engine.sending import DirectSender
from workreg_workers.services import Services
from workreg_workers.threads import in_thread

log = structlog.get_logger()

# A batch is saved once it reaches any of these, so that no warning waits long for the others in it.
_MOST_ITEMS = 100
_MOST_PAIRS = 100
_MOST_SECONDS = 0.015

_PAIRS_INLINE = 60
_WORK_OF_AN_END = 0.25
_WAIT_SECONDS = 10


class _Overtaken(Exception):
    """Someone else wrote the overlaps while a batch was being worked out, so it was not saved."""


async def recompute(services: Services, org_id: str, repo: str, sender: DirectSender | None = None) -> bool:
    """Serves one batch of the repository's requests. Returns whether this worker should serve another.

    Without a `sender`, the events are left to a relay.
    """
    try:
        return await _serve_batch(services, org_id, repo, _MOST_ITEMS, sender)
    except Exception as error:
        if is_outage(error):
            raise
    # Items are now served one at a time. Then one that always fails holds up none of the others, and other
    # writers have little time in which to void a save.
    for _ in range(_MOST_ITEMS):
        if not await _serve_batch(services, org_id, repo, 1, None):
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


async def _serve_batch(
    services: Services, org_id: str, repo: str, most_items: int, sender: DirectSender | None
) -> bool:
    async with services.db.connection() as conn:
        lease = await recomputes.lease(conn, org_id, repo, most_items)
    if not (lease and lease.requests):
        return False
    try:
        return await _serve(services, org_id, repo, lease, sender)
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


async def _serve(
    services: Services, org_id: str, repo: str, lease: Lease, sender: DirectSender | None
) -> bool:
    async with services.db.connection() as conn:
        org = await services.organisations.current(conn, org_id, lease.org_revision)
    search = await Search.begin(services, org, repo)
    places, search.index.lost_a_holder = search.index.lost_a_holder, set()
    may_send = sender and org.enabled and services.bus.is_connected
    try:
        changes, done = await _plan(services, org, lease, search, crowds.thinned(search.index, places))
        batch = str(uuid.uuid4()) if may_send and changes.events else None
        saving = await _save(services, repo, lease, done, changes, batch)
    except Exception:
        search.index.lost_a_holder |= places
        raise
    is_busy = crowds.is_busy(search.index)
    # If the policy has changed meanwhile, the notices go through a relay and are shown as it is then.
    if sender and batch and saving.org_revision == org.revision:
        await sender.send(batch, changes, saving.at, may_gather=is_busy)
    # In a busy repository, the events of items wait for a relay's next poll. Warnings never do.
    if not (is_busy and may_send) or (changes.logged and org.subscribers):
        services.nudge_relay()
    return saving.has_more


async def _plan(
    services: Services, org: Organisation, lease: Lease, search: Search, thinned: set[Holder]
) -> tuple[OverlapChanges, list[Request]]:
    """`thinned` has the items that left someone out of a crowd which has since thinned."""
    holders = search.index.holders
    requests = next_items(lease, holders)
    if any(holders[item_id].row.has_services for item_id in requests if item_id in holders):
        await search.include_services()

    absent = {}
    if absent_ids := [item_id for item_id in requests if item_id not in holders]:
        absent = await items.abandoning_expired(services.db, lambda conn: items.by_id(conn, absent_ids))
    plan, done = Plan(search, lease.partners, absent), list[Request]()
    deadline = time.monotonic() + _MOST_SECONDS
    for item_id, own in requests.items():
        if await plan.add(item_id, own):
            done += own
        if len(plan.decisions) >= _MOST_PAIRS or time.monotonic() > deadline:
            break
        await asyncio.sleep(0)

    stored, rows = await items.abandoning_expired(services.db, partial(_read_for, plan))
    changes = OverlapChanges(org, rows, crowds=plan.crowds)
    applying = partial(_apply, changes, plan, stored, lease.acknowledgements)
    work = sum(1 if each.shared else _WORK_OF_AN_END for each in plan.decisions.values())
    await in_thread(org.id, "", applying, only_if=work > _PAIRS_INLINE)
    changes.revisit = {
        holder.row.id for holder in thinned | plan.with_an_old_suggestion
    } - plan.compared_whole
    return changes, done


async def _save(
    services: Services,
    repo: str,
    lease: Lease,
    done: list[Request],
    changes: OverlapChanges,
    batch: str | None,
) -> Saving:
    versions, rows = {repo: lease.repo_version}, changes.items
    if any(rows[each.item_id].has_services for each in lease.requests if each.item_id in rows):
        versions[SERVICES] = lease.services_version

    async with services.db.connection() as conn:
        saving = await recomputes.save(conn, repo, versions, done, changes, batch)
    if not saving.is_saved:
        raise _Overtaken
    return saving


async def _read_for(plan: Plan, conn: Connection) -> tuple[dict[tuple[str, str], Sides], dict[str, ItemRow]]:
    """Reads the stored overlaps that the plan touches, and those of their items that it lacks."""
    to_update, to_end = list[str](), list[str]()
    for each in plan.decisions.values():
        if overlap := plan.partners.get(each.item_id, {}).get(each.other_id):
            (to_update if each.shared else to_end).append(overlap.id)
    found = await overlaps.by_id(conn, to_update) if to_update else []
    found += await overlaps.to_end(conn, to_end) if to_end else []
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
        if before and shared:
            changes.update(before, shared)
        elif before:
            changes.end(before)
        elif shared:
            changes.open(changes.items[item_id], changes.items[other_id], shared, earlier)
