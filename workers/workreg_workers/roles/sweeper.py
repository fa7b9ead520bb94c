"""The `sweeper` role: expiry, repair and retention, each in bounded batches."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from workreg_store import (
    acknowledgements,
    code_index,
    life,
    recomputes,
    reconciling,
    retention,
    tokens,
    watches,
)
from workreg_workers.engine.recompute import recompute
from workreg_workers.role import Role
from workreg_workers.services import Services

log = structlog.get_logger()

_BATCH = 200
_RECOMPUTE_BATCH = 25
_USES_BATCH = 5_000

Chore = Callable[[Services], Awaitable[bool]]


def role(services: Services) -> Role:
    return Role(loop=partial(_run, services))


async def _run(services: Services) -> None:
    chores: dict[Chore, float] = {expire: 0.5, repair: 1, top_up: 0.5, reconcile: 1, delete_old: 30}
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
        looked_at = await life.sweep(conn, _BATCH)
    if looked_at:
        services.nudge_relay()
    return looked_at == _BATCH


async def repair(services: Services) -> bool:
    """Recomputes items whose notice was lost, or is stuck behind others."""
    return await _recompute_due(services, top_up=False) == _RECOMPUTE_BATCH


async def top_up(services: Services) -> bool:
    """One batch a turn, so that these never crowd out work that someone is waiting for."""
    await _recompute_due(services, top_up=True)
    return False


async def _recompute_due(services: Services, *, top_up: bool) -> int:
    async with services.db.connection() as conn:
        due = await recomputes.claim_due(conn, top_up=top_up, limit=_RECOMPUTE_BATCH)
    for item_id in dict.fromkeys(due):
        try:
            await recompute(services, item_id)
        except Exception as error:
            log.warning("sweeper.recompute_failed", item=item_id, exc_info=error)
            async with services.db.connection() as conn:  # in an outage this fails too, and counts nothing
                await recomputes.record_failure(conn, item_id)
    return len(due)


async def reconcile(services: Services) -> bool:
    """Catches what workers wrote under an organisation's old file in the second after it changed."""
    async with services.db.transaction() as conn:
        org_id = await reconciling.claim_changed_org(conn)
        if org_id is None:
            return False
        org = await services.organisations.current(conn, org_id)
        aliases = org.definition.repo_aliases
        await reconciling.reconcile(
            conn,
            org_id,
            aliases,
            keep_secrets=org.policy.keeps_secret_hashes,
            keep_lines=org.policy.keeps_lines,
        )
        await reconciling.top_up_all(conn, org_id)
    return True


async def delete_old(services: Services) -> bool:
    async with services.db.connection() as conn:
        await watches.forget_expired(conn)
        await recomputes.forget_orphans(conn)
        await tokens.forget_expired(conn)
        await acknowledgements.forget_old(conn)
        deleted = await retention.delete_batch(conn, days=services.settings.retention_days, limit=_BATCH)
        more_uses = await code_index.delete_unused(conn, _USES_BATCH)
    return deleted == _BATCH or more_uses
