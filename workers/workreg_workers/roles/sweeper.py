"""The `sweeper` role: expiry, repair and retention, each in bounded batches."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from workreg_contracts.errors import WorkError
from workreg_contracts.paths.repos import respelled
from workreg_store import reconciling
from workreg_store.access import sign_ins, tokens
from workreg_store.events import deliveries, outbox, overlap_events, watches
from workreg_store.items import changes, code_index, life, purging, repo_names, retention
from workreg_store.overlaps import acknowledgements, recomputes
from workreg_store.report import report_records
from workreg_workers import counting, service_mapping
from workreg_workers.bus import access_copies
from workreg_workers.engine.recompute import recompute_and_end
from workreg_workers.purge import purge_sensitive_paths
from workreg_workers.role import Role
from workreg_workers.services import Services

log = structlog.get_logger()

_BATCH = 200
_ROWS_BATCH = 5_000
_CHANGES_COUNTED = 10_000
_OVERDUE_SECONDS = 5

Chore = Callable[[Services], Awaitable[bool]]


def role(services: Services) -> Role:
    return Role(loop=partial(_run, services))


async def _run(services: Services) -> None:
    chores: dict[Chore, float] = {
        expire: 0.5,
        repair: 3,
        reconcile: 1,
        release_held: 2,
        purge: 2,
        copy_access: 10,
        count_overlaps: 30,
        respell: 30,
        delete_old: 30,
    }
    await asyncio.gather(*(_repeat(services, chore, seconds) for chore, seconds in chores.items()))


async def _repeat(services: Services, chore: Chore, seconds: float) -> None:
    """A chore returns true if it should run again at once."""
    while True:
        try:
            if await chore(services):
                continue
        except Exception as error:
            log.warning("sweeper.retrying", chore=chore.__name__, exc_info=error)
        await asyncio.sleep(seconds)


async def expire(services: Services) -> bool:
    async with services.db.connection() as conn:
        looked_at, abandoned = await life.sweep(conn, _BATCH)
    if abandoned:
        services.nudge_overlap()
    return looked_at == _BATCH


async def repair(services: Services) -> bool:
    """Recomputes the repositories that no overlap worker has got round to."""
    async with services.db.connection() as conn:
        overdue = await recomputes.repos_due(conn, _OVERDUE_SECONDS)
    return any([await recompute_and_end(services, org, repo) for org, repo in overdue[:_BATCH]])


async def reconcile(services: Services) -> bool:
    """Catches what workers wrote under an organisation's old file in the second after it changed."""
    async with services.db.connection() as conn:
        if not await reconciling.any_org_has_changed(conn):
            return False
    async with services.db.transaction(seconds=None) as conn:
        org_id = await reconciling.claim_changed_org(conn)
        if org_id is None:
            return False
        org = await services.organisations.current(conn, org_id)
        aliases = {old: org.renamed(old) for old in org.definition.repo_aliases if org.renamed(old) != old}
        await reconciling.reconcile(
            conn,
            org_id,
            aliases,
            keep_secrets=org.policy.keeps_secret_hashes,
            keep_lines=org.policy.keeps_lines,
        )
        await service_mapping.remap(conn, org, services.area_lists)
        await reconciling.revisit_all(conn, org_id)
        await reconciling.announce_dropped(conn, org_id)
    services.nudge_overlap()
    return True


async def release_held(services: Services) -> bool:
    """Sends on the notices that were held while an organisation had the registry off."""
    async with services.db.connection() as conn:
        await outbox.release_held(conn)
    return False


async def purge(services: Services) -> bool:
    """Purges again after `org apply` has, since workers can store a path for a second after it is added."""
    async with services.db.connection() as conn:
        org_id = await purging.org_to_purge(conn)
    if org_id is None:
        return False
    async with services.db.connection(seconds=None) as conn:
        org = await services.organisations.current(conn, org_id)
        await purge_sensitive_paths(conn, org, services.keyring)
        await purging.record_purge(conn, org_id, org.definition.sensitive_paths)
    return True


async def copy_access(services: Services) -> bool:
    """Keeps the copy in NATS complete, also after JetStream has lost it."""
    async with services.db.connection(seconds=None) as conn:
        await access_copies.update(services.bus, conn, services.settings)
    return False


async def count_overlaps(services: Services) -> bool:
    """Keeps the report's summaries so close to the present that a report has little left to count."""
    async with services.db.connection() as conn:
        behind = await report_records.orgs_behind(conn)
    has_more = False
    for org_id in behind:
        try:
            org = await services.organisations.recent(org_id)
        except WorkError:  # Its policy cannot be read, which must not hold up the other organisations.
            continue
        async with services.db.connection(seconds=60) as conn:
            has_more |= await counting.count_batch(conn, org, _CHANGES_COUNTED)
    return has_more


async def respell(services: Services) -> bool:
    """Moves what an earlier release stored under a name that is now spelled in another way."""
    async with services.db.connection() as conn:
        outdated = [(org, repo) for org, repo in await repo_names.stored(conn) if respelled(repo) != repo]
    for org_id, repo in outdated:
        async with services.db.transaction(seconds=None) as conn:
            org = await services.organisations.current(conn, org_id)
            await reconciling.rename(conn, org_id, {repo: org.renamed(repo)})
        services.nudge_overlap()
    return False


async def delete_old(services: Services) -> bool:
    async with services.db.connection() as conn:
        await watches.forget_expired(conn)
        await tokens.forget_expired(conn)
        await sign_ins.forget_old(conn)
        await acknowledgements.forget_old(conn)
        deleted = await retention.delete_batch(conn, days=services.settings.retention_days, limit=_BATCH)
        more_uses = await code_index.delete_unused(conn, _ROWS_BATCH)
        more_changes = await changes.forget_old(conn, _ROWS_BATCH) == _ROWS_BATCH
        more_events = await overlap_events.forget_old(conn, _ROWS_BATCH)
        await deliveries.forget_finished(conn)
    return deleted == _BATCH or more_uses or more_changes or more_events
