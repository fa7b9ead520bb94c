"""Saving a batch of changes to overlaps, or putting off an item for which that keeps failing."""

from collections.abc import Mapping, Sequence

import structlog

from workreg_rules.items.area_index import AreaIndex
from workreg_rules.overlaps import crowds
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.overlaps import recomputes
from workreg_store.overlaps.recomputes import RecomputeRequest
from workreg_workers.runtime import metrics
from workreg_workers.services import Services

log = structlog.get_logger()


class Overtaken(Exception):
    """Someone else wrote the overlaps while a batch was being worked out, so it was not saved."""


async def save(
    services: Services,
    repo: str,
    index: AreaIndex,
    changes: OverlapChanges,
    done: Sequence[RecomputeRequest],
    versions: Mapping[str, int],
) -> bool:
    """Returns whether the repository has more requests."""
    async with services.db.connection() as conn:
        has_more = await recomputes.save(conn, repo, versions, done, changes)
    if has_more is None:
        raise Overtaken
    if changes.events or changes.logged:
        services.wake_sender["overlap_events"](changes.org.id)
    # In a busy repository the events of items gather until the relay's next look, since batches cost less.
    if not crowds.is_busy(index):
        services.wake_sender["item_events"](changes.org.id)
    return has_more


async def record_failure(services: Services, item_id: str, error: Exception) -> None:
    log.warning("overlap.recompute_failed", item=item_id, exc_info=error)
    metrics.FAILURES.labels("recompute").inc()
    async with services.db.connection() as conn:
        await recomputes.record_failure(conn, item_id)
